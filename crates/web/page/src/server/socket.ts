import { signal } from '@preact/signals';
import type { Envelope, Request, Update } from '../protocol';
import { api, Refusal } from './http';
import { key } from './key';

const RETRY_MS = 500;
const NOT_RUNNING = 'Kaligono is not running';

type Listener = (update: Update) => void;

export const connection = signal<'opening' | 'open' | 'lost' | 'locked'>('opening');

const listeners = new Set<Listener>();
const unanswered = new Map<number, (error: string | null) => void>();
let socket: WebSocket | undefined;
let lastId = 0;

/** Calls `handle` with every update of one type, until the function returned is called. */
export function listen<T extends Update['type']>(
  type: T,
  handle: (update: Extract<Update, { type: T }>) => void,
): () => void {
  const listener: Listener = update => update.type === type && handle(update as Extract<Update, { type: T }>);
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Settles once the updates that the request caused have arrived, or fails with the server's reason. */
export function request(request: Request): Promise<void> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error(NOT_RUNNING);
    const envelope: Envelope = { id: ++lastId, request };
    unanswered.set(envelope.id, error => (error === null ? resolve() : reject(new Error(error))));
    socket.send(JSON.stringify(envelope));
  });
}

function answer(id: number, error: string | null): void {
  unanswered.get(id)?.(error);
  unanswered.delete(id);
}

listen('reply', ({ id, error }) => answer(id, error));

/** Connects, and does so again whenever the server goes away. */
export function connect(): void {
  socket = new WebSocket(`ws://${location.host}/api/socket`, ['kaligono', key() || 'none']);
  socket.onopen = () => (connection.value = 'open');
  socket.onmessage = event => {
    const update: Update = JSON.parse(event.data);
    for (const listener of listeners) listener(update);
  };
  socket.onclose = () => {
    for (const id of unanswered.keys()) answer(id, NOT_RUNNING);
    reconnect();
  };
}

/** A WebSocket does not say why it failed, so a plain request finds out. */
async function reconnect(): Promise<void> {
  try {
    await api.ping();
    setTimeout(connect, RETRY_MS / 10);
  } catch (error) {
    connection.value = error instanceof Refusal && error.status === 401 ? 'locked' : 'lost';
    setTimeout(reconnect, RETRY_MS);
  }
}
