import type { ComponentChildren, VNode } from 'preact';
import type { Heading } from '../protocol';
import { capitalised, count, players, resultSign } from '../ui/words';

interface Props {
  heading: Heading;
  opening?: string;
  moves: number;
  onOpen: () => void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function GameRow({ heading, opening, moves, onOpen, children }: Props): VNode {
  return (
    <li>
      <button type="button" class="game" onClick={onOpen}>
        <span class="result">{resultSign(heading.result) || '…'}</span>
        <b>{players(heading)}</b>
        <span class="fine">{[opening, heading.event, count(moves, 'move')].filter(Boolean).join(' · ')}</span>
        <span class="fine date">{heading.date}</span>
      </button>
      {children}
    </li>
  );
}

/** Why some games of a file could not be read. */
export function Problems({ errors }: { errors: string[] }): VNode | null {
  const items = (some: string[]): VNode[] => some.map(error => <li key={error}>{capitalised(error)}</li>);
  if (errors.length === 0) return null;
  return (
    <div class="error">
      <ul>{items(errors.slice(0, 3))}</ul>
      {errors.length > 3 && (
        <details>
          <summary>More</summary>
          <ul>{items(errors.slice(3))}</ul>
        </details>
      )}
    </div>
  );
}
