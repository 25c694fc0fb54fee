import { signal } from '@preact/signals';

export type Path = '/' | '/analyse' | '/drills' | '/library';

export const path = signal(location.pathname);

export function navigate(to: Path): void {
  if (to !== path.value) history.pushState(null, '', to);
  path.value = to;
}

addEventListener('popstate', () => (path.value = location.pathname));
