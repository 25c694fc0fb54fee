// What this browser remembers of its user's taste.

import { effect, type Signal, signal } from '@preact/signals';

/** A signal that outlives the page. If the shape of its value changes, so must its name. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const stored = localStorage.getItem(name);
  const value = signal<T>(stored === null ? initial : JSON.parse(stored));
  value.subscribe(current => localStorage.setItem(name, JSON.stringify(current)));
  return value;
}

export const preferences = {
  theme: remembered<'system' | 'light' | 'dark'>('theme', 'system'),
  sound: remembered('sound', false),
  arrows: remembered('arrows', true),
  engine: remembered('engine', true),
  lines: remembered('lines', 3),
};

effect(() => {
  document.documentElement.dataset.theme = preferences.theme.value;
});
