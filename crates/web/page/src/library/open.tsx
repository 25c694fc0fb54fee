// Bringing a PGN or FEN to the analysis board: pasted, dropped or picked.

import { useSignal } from '@preact/signals';
import { FolderOpen, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import type { FileContents } from '../protocol';
import { api } from '../server/http';
import { navigate, path } from '../state/route';
import { Button } from '../ui/button';
import { closeDialog, Dialog, dialog, FormDialog, openDialog } from '../ui/dialog';
import { pickFile } from '../ui/files';
import { isForField } from '../ui/keys';
import { attempt } from '../ui/notices';
import { count } from '../ui/words';
import { GameRow, Problems } from './game-row';
import { importFile } from './import';

async function openFile(file: Blob, game?: number): Promise<void> {
  const contents = await api.open(file, game);
  if (contents) return openDialog(<ChooseGameDialog file={file} contents={contents} />);
  closeDialog();
  navigate('/analyse');
}

/** Takes whatever is pasted or dropped on the page. In the library, that is an import. */
export function acceptFiles(): void {
  const accept = (event: Event, data: DataTransfer | null): void => {
    const text = isForField(event) || dialog.value ? undefined : data?.getData('text/plain').trim();
    const file = data?.files[0] ?? (text ? new Blob([text]) : undefined);
    if (!file) return;
    event.preventDefault();
    if (path.value !== '/library') attempt(openFile(file));
    else importFile(file);
  };
  addEventListener('paste', event => accept(event, event.clipboardData));
  addEventListener('drop', event => accept(event, event.dataTransfer));
  addEventListener('dragover', event => event.preventDefault());
}

export function OpenDialog(): VNode {
  const text = useSignal('');
  const openPicked = (file: File): void => {
    closeDialog();
    attempt(openFile(file));
  };
  return (
    <FormDialog
      title="Open a game or position"
      action="Open the text"
      onSubmit={() => openFile(new Blob([text.value]))}
    >
      <label class="field">
        <span>PGN or FEN</span>
        <textarea rows={8} required spellcheck={false} onInput={event => (text.value = event.currentTarget.value)} />
      </label>
      <Button icon={FolderOpen} label="Choose a file instead" onClick={() => pickFile(openPicked)} />
    </FormDialog>
  );
}

function ChooseGameDialog({ file, contents }: { file: Blob; contents: FileContents }): VNode {
  const { games, errors, more } = contents;
  const choose = (number: number): void => {
    closeDialog();
    attempt(openFile(file, number));
  };
  return (
    <Dialog title="Choose a game" wide>
      <div class="row">
        <p>
          {more
            ? `These are the first ${count(games.length, 'game')}. The library can search them all.`
            : count(games.length, 'game')}
        </p>
        <Button icon={Upload} label="Add all to the library" onClick={() => importFile(file)} />
      </div>
      <Problems errors={errors} />
      <ul class="games">
        {games.map(({ number, heading, moves }) => (
          <GameRow key={number} heading={heading} moves={moves} onOpen={() => choose(number)} />
        ))}
      </ul>
    </Dialog>
  );
}
