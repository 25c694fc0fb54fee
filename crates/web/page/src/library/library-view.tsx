import { signal } from '@preact/signals';
import { ChevronLeft, ChevronRight, Download, Play, Trash2, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { GameList, ListedGame, Search } from '../protocol';
import { api } from '../server/http';
import { connection, listen } from '../server/socket';
import { act, game } from '../state/game';
import { navigate } from '../state/route';
import { openStudy } from '../state/study';
import { Button, IconButton } from '../ui/button';
import { Select, TextField } from '../ui/fields';
import { download, pickFile } from '../ui/files';
import { attempt, notify, reasonFor } from '../ui/notices';
import { count, players } from '../ui/words';
import { GameRow } from './game-row';
import { ImportStatus, importFile } from './import';

const PAGE_SIZE = 50;
const RESULTS: [string, string][] = [
  ['', 'Any'],
  ['1-0', 'White won'],
  ['0-1', 'Black won'],
  ['1/2-1/2', 'Drawn'],
  ['*', 'Unfinished'],
];

const search = signal<Search>({
  player: '',
  opening: '',
  result: '',
  from: '',
  until: '',
  offset: 0,
  limit: PAGE_SIZE,
});
const found = signal<GameList>();
const problem = signal('');
let latestSearch = 0;

async function refresh(): Promise<void> {
  const mine = ++latestSearch;
  const answer = await api.search(search.value).catch(reasonFor);
  if (mine !== latestSearch) return;
  problem.value = typeof answer === 'string' ? answer : '';
  if (typeof answer !== 'string') found.value = answer;
}

export function LibraryView(): VNode {
  useEffect(() => {
    refresh();
    return listen('libraryChanged', refresh);
  }, [search.value, connection.value]);

  const list = found.value;
  const exportAll = async (): Promise<void> => download('kaligono-games.pgn', await api.export());
  return (
    <section class="library" aria-label="Library">
      <div class="row">
        <h2>{list ? count(list.total, 'game') : 'Games'}</h2>
        <Button icon={Download} label="Export all" onClick={() => attempt(exportAll())} />
        <Button icon={Upload} label="Import PGN" look="primary" onClick={() => pickFile(importFile)} />
      </div>
      <ImportStatus />
      <Filters />
      <p class="error" role="alert">
        {problem}
      </p>
      {list?.games.length === 0 && (
        <p class="card empty">
          No games found. Every game that you play is kept here, and you can drop a PGN file on this page.
        </p>
      )}
      <ul class="games card">
        {list?.games.map(game => (
          <StoredGame key={game.id} stored={game} />
        ))}
      </ul>
      {list && <Pager total={list.total} />}
    </section>
  );
}

function Filters(): VNode {
  const { player, opening, result, from, until } = search.value;
  const filter = (part: Partial<Search>): void => {
    search.value = { ...search.value, ...part, offset: 0 };
  };
  return (
    <search class="filters">
      <TextField label="Player" hint="Name" value={player} onChange={player => filter({ player })} />
      <TextField label="Opening" hint="Name or ECO code" value={opening} onChange={opening => filter({ opening })} />
      <div class="field">
        <span>Result</span>
        <Select label="Result" options={RESULTS} value={result} onChange={result => filter({ result })} />
      </div>
      <TextField label="From" hint="2024-05-17" value={from} onChange={from => filter({ from })} />
      <TextField label="Until" hint="2025" value={until} onChange={until => filter({ until })} />
    </search>
  );
}

function StoredGame({ stored }: { stored: ListedGame }): VNode {
  const { id, heading, opening, moves, resumable } = stored;
  const resume = (): Promise<void> => act({ type: 'resume', game: id }).then(() => navigate('/'));
  const remove = async (): Promise<void> => {
    await api.delete(id);
    notify({ text: `Deleted ${players(heading)}.`, undo: () => api.restore(id) });
  };
  return (
    <GameRow
      heading={heading}
      opening={opening}
      moves={moves}
      onOpen={() => attempt(openStudy({ type: 'open', game: id }))}
    >
      {resumable && !game.value?.spectating && (
        <IconButton icon={Play} label="Resume" onClick={() => attempt(resume())} />
      )}
      <IconButton icon={Trash2} label={`Delete ${players(heading)}`} onClick={() => attempt(remove())} />
    </GameRow>
  );
}

function Pager({ total }: { total: number }): VNode | null {
  const { offset } = search.value;
  if (offset === 0 && total <= PAGE_SIZE) return null;
  const turn = (pages: number): void => {
    search.value = { ...search.value, offset: offset + pages * PAGE_SIZE };
    scrollTo(0, 0);
  };
  return (
    <div class="pager">
      <Button icon={ChevronLeft} label="Newer" disabled={offset === 0} onClick={() => turn(-1)} />
      <span>
        Page {offset / PAGE_SIZE + 1} of {Math.ceil(total / PAGE_SIZE).toLocaleString('en')}
      </span>
      <Button icon={ChevronRight} label="Older" disabled={offset + PAGE_SIZE >= total} onClick={() => turn(1)} />
    </div>
  );
}
