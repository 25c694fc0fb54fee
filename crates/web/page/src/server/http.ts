import type { Attempt, FileContents, GameList, Imported, Practice, Search, Verdict } from '../protocol';
import { key } from './key';

/** The server's limit. A browser would send it all before it heard the refusal. */
const MAX_UPLOAD_MIB = 512;

/** The server refused a request, and the message says why. */
export class Refusal extends Error {
  constructor(
    reason: string,
    readonly status: number,
  ) {
    super(reason);
  }
}

async function call(method: string, path: string, body?: Blob): Promise<Response> {
  if (body && body.size > MAX_UPLOAD_MIB * 2 ** 20) throw new Error(`the file is larger than ${MAX_UPLOAD_MIB} MiB`);
  const response = await fetch(`/api/${path}`, { method, body, headers: { Authorization: `Bearer ${key()}` } });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

async function json<T>(method: string, path: string, body?: Blob): Promise<T> {
  return (await call(method, path, body)).json();
}

function query(fields: Record<string, string | number | boolean>): URLSearchParams {
  return new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)]));
}

export const api = {
  ping: (): Promise<null> => json('GET', 'ping'),
  /** Puts the file's only game, or the one named, on the analysis board. If there is a choice, returns it instead. */
  open: (file: Blob, game?: number): Promise<FileContents | null> =>
    json('POST', `open?${query(game ? { game } : {})}`, file),
  import: (file: Blob): Promise<Imported> => json('POST', 'import', file),
  export: async (): Promise<Blob> => (await call('GET', 'export')).blob(),
  search: (search: Search): Promise<GameList> => json('GET', `games?${query(search)}`),
  delete: (game: number): Promise<null> => json('DELETE', `games/${game}`),
  restore: (game: number): Promise<null> => json('POST', `games/${game}/restore`),
  level: (): Promise<number> => json('GET', 'level'),
  practice: (player: string): Promise<Practice> => json('GET', `drills?${query({ player })}`),
  growDeck: (player: string): Promise<null> => json('POST', `drills?${query({ player })}`),
  attempt: (card: number, attempt: Attempt): Promise<Verdict | null> =>
    json('POST', `drills/${card}?${query(attempt)}`),
};
