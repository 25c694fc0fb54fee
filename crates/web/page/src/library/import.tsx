import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Imported } from '../protocol';
import { api } from '../server/http';
import { listen } from '../server/socket';
import { navigate } from '../state/route';
import { closeDialog } from '../ui/dialog';
import { attempt } from '../ui/notices';
import { count } from '../ui/words';
import { Problems } from './game-row';

/** The fraction done while an import runs, and then what it did. */
const state = signal<number | Imported>();

listen('importing', ({ fraction }) => {
  if (typeof state.value === 'number') state.value = fraction;
});

export async function importFile(file: Blob): Promise<void> {
  closeDialog();
  navigate('/library');
  state.value = 0;
  if (!(await attempt(api.import(file).then(report => (state.value = report))))) state.value = undefined;
}

export function ImportStatus(): VNode {
  const now = state.value;
  return (
    <div class="import-status" role="status">
      {typeof now === 'number' && (
        <label>
          Importing… <progress value={now} />
        </label>
      )}
      {typeof now === 'object' && (
        <>
          <p>
            Added {count(now.added, 'game')}.{now.duplicates > 0 && ` Skipped ${count(now.duplicates, 'duplicate')}.`}
            {now.failed > 0 && ` Could not read ${count(now.failed, 'game')}:`}
          </p>
          <Problems errors={now.errors} />
        </>
      )}
    </div>
  );
}
