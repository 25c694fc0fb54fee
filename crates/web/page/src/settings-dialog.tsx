import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { EngineSettings } from './protocol';
import { request } from './server/socket';
import { preferences } from './state/preferences';
import { engineSettings } from './state/settings';
import { FormDialog } from './ui/dialog';
import { Choice, NumberField, Switch, TextField } from './ui/fields';

export function SettingsDialog(): VNode {
  const draft = useSignal(engineSettings.value);
  const { theme, sound, arrows } = preferences;
  const save = async (): Promise<void> => {
    if (draft.value && draft.value !== engineSettings.value) await request({ to: 'settings', ...draft.value });
  };
  return (
    <FormDialog title="Settings" action="Save" onSubmit={save}>
      <Choice
        label="Theme"
        options={{ system: 'System', light: 'Light', dark: 'Dark' }}
        value={theme.value}
        onChange={value => (theme.value = value)}
      />
      <Switch label="Sounds" value={sound.value} onChange={value => (sound.value = value)} />
      <Switch label="Arrows for the best moves" value={arrows.value} onChange={value => (arrows.value = value)} />
      {draft.value && <EngineFields settings={draft.value} onChange={settings => (draft.value = settings)} />}
      <p class="fine">
        Kaligono is free software under the GPL. The board is Lichess’s Chessground, the pieces are by Colin M. L.
        Burnett, the icons are Lucide’s, and the opening names come from David J. Barnes’s pgn-extract.
      </p>
    </FormDialog>
  );
}

function EngineFields(props: { settings: EngineSettings; onChange: (settings: EngineSettings) => void }): VNode {
  const { threads, hash, ownBook, bookFile, syzygyPath } = props.settings;
  const change = (part: Partial<EngineSettings>): void => props.onChange({ ...props.settings, ...part });
  return (
    <>
      <h3>Engine</h3>
      <div class="pair">
        <NumberField label="Threads" min={1} max={1024} value={threads} onChange={threads => change({ threads })} />
        <NumberField label="Hash (MiB)" min={1} max={2 ** 20} value={hash} onChange={hash => change({ hash })} />
      </div>
      <Switch label="Play from an opening book" value={ownBook} onChange={ownBook => change({ ownBook })} />
      <TextField label="Book file (Polyglot)" value={bookFile} onChange={bookFile => change({ bookFile })} />
      <TextField label="Tablebase folder (Syzygy)" value={syzygyPath} onChange={syzygyPath => change({ syzygyPath })} />
    </>
  );
}
