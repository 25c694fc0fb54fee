// The secret that the server asks for. It is kept in local storage, which unlike a cookie belongs to this port alone.

const STORED_AS = 'key';

export function key(): string {
  return localStorage.getItem(STORED_AS) ?? '';
}

/** Takes the key, or a ticket for it, from the launch address, and leaves neither in the address bar. */
export async function adoptKey(): Promise<void> {
  // Pasting the launch address into an open tab changes only the fragment.
  addEventListener('hashchange', () => location.reload());
  const [, kind, value] = location.hash.match(/^#(key|ticket)=([0-9a-f]+)$/) ?? [];
  if (!value) return;
  history.replaceState(null, '', location.pathname);

  // A wrong key must not push out the right one, so it is tried first.
  const headers = { Authorization: `Bearer ${value}` };
  const response = await (kind === 'key'
    ? fetch('/api/ping', { headers })
    : fetch('/ticket', { method: 'POST', headers }));
  if (response.ok) localStorage.setItem(STORED_AS, kind === 'key' ? value : await response.text());
}
