import type { VNode } from 'preact';
import { PlayableLine } from '../analysis/playable-line';
import type { Fault, LineMove, TreeNode } from '../protocol';
import { editStudy } from '../state/study';
import { attempt } from '../ui/notices';
import { capitalised } from '../ui/words';

const SHOWN_PLIES = 8;

/** Why a move is marked. Given its `node` on the analysis board, the lines can be played. */
export function Remark({ fault, node }: { fault: Fault; node?: TreeNode }): VNode {
  const line = (name: string, moves: LineMove[], from?: number | null): VNode | false =>
    moves.length > 0 && (
      <div class="named-line">
        <span>{name}</span>
        <PlayableLine
          moves={moves.slice(0, SHOWN_PLIES)}
          onPlay={node && (moves => attempt(editStudy({ type: 'play', moves }, from ?? undefined)))}
        />
      </div>
    );
  return (
    <div class="remark">
      <p>
        <b class={`fault ${fault.label}`}>{capitalised(fault.label)}.</b> {fault.reason}
      </p>
      {line('Better', fault.better, node?.parent)}
      {line('Answer', fault.refutation, node?.id)}
    </div>
  );
}
