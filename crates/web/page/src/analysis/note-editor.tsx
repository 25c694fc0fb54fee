import { ArrowUp, ChevronsUp, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Edit, TreeNode } from '../protocol';
import { editStudy, studyCursor } from '../state/study';
import { IconButton } from '../ui/button';
import { attempt, notify } from '../ui/notices';
import { CommentField } from './comment-field';

/** The comment on a move, and what else can be done to it. */
export function NoteEditor({ node }: { node: TreeNode }): VNode {
  const edit = (edit: Edit): Promise<boolean> => attempt(editStudy(edit, node.id));
  const remove = async (): Promise<void> => {
    if (await edit({ type: 'delete' })) {
      notify({ text: `Deleted from ${node.san} on.`, undo: () => editStudy({ type: 'undoDelete' }) });
    }
  };
  const onMainLine = studyCursor.mainLine.value.includes(node);
  return (
    <div class="note-editor">
      <CommentField node={node} />
      <IconButton
        icon={ArrowUp}
        label="Promote the variation"
        disabled={onMainLine}
        onClick={() => edit({ type: 'promote' })}
      />
      <IconButton
        icon={ChevronsUp}
        label="Make it the main line"
        disabled={onMainLine}
        onClick={() => edit({ type: 'makeMainLine' })}
      />
      <IconButton icon={Trash2} label="Delete from this move" disabled={node.parent === null} onClick={remove} />
    </div>
  );
}
