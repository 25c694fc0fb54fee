import { useSignal } from '@preact/signals';
import { Check, Copy, Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { download } from '../ui/files';
import { attempt } from '../ui/notices';

export function ShareDialog({ fen, pgn }: { fen: string; pgn: string }): VNode {
  return (
    <Dialog title="Copy or download">
      <Shared format="FEN" text={fen} rows={2} file="position.fen" />
      <Shared format="PGN" text={pgn} rows={9} file="game.pgn" />
    </Dialog>
  );
}

function Shared({ format, text, rows, file }: { format: string; text: string; rows: number; file: string }): VNode {
  const copied = useSignal(false);
  const copy = async (): Promise<void> => {
    copied.value = await attempt(navigator.clipboard.writeText(text));
  };
  return (
    <>
      <label class="field">
        <span>{format}</span>
        <textarea readOnly rows={rows} value={text} />
      </label>
      <div class="pair">
        <Button icon={copied.value ? Check : Copy} label={copied.value ? 'Copied' : `Copy ${format}`} onClick={copy} />
        <Button icon={Download} label={`Download ${format}`} onClick={() => download(file, text)} />
      </div>
    </>
  );
}
