import { GraduationCap, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Practice } from '../protocol';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { attempt } from '../ui/notices';
import { capitalised, count } from '../ui/words';
import { growDeck, growing, player } from './practice';

const SHOWN_WEAKNESSES = 8;

export function DeckSummary({ practice }: { practice: Practice }): VNode {
  const { cards, due, solved, weaknesses, unreviewed } = practice;
  return (
    <section class="card deck stack" aria-label="Summary">
      <dl class="pair">
        {Object.entries({ Positions: cards, Due: due, Solved: solved }).map(([name, number]) => (
          <div key={name}>
            <dt class="fine">{name}</dt>
            <dd>{number}</dd>
          </div>
        ))}
      </dl>
      {weaknesses.length > 0 && <h3>Commonest mistakes</h3>}
      <ul class="stack">
        {weaknesses.slice(0, SHOWN_WEAKNESSES).map(([kind, times]) => (
          <li key={kind} style={{ '--share': `${(100 * times) / (weaknesses[0]?.[1] ?? 1)}%` }}>
            {capitalised(kind)} <b>{times}</b>
          </li>
        ))}
      </ul>
      {growing.value ? (
        <Button
          icon={Square}
          label={`Stop (${count(unreviewed, 'game')} to go)`}
          onClick={() => (growing.value = false)}
        />
      ) : (
        unreviewed > 0 && (
          <Button
            icon={GraduationCap}
            label={`Review ${count(unreviewed, 'game')}`}
            onClick={() => attempt(growDeck())}
          />
        )
      )}
      <TextField
        label="Whose mistakes"
        hint="Yours, or a player’s name"
        value={player.value}
        onChange={name => (player.value = name)}
      />
    </section>
  );
}
