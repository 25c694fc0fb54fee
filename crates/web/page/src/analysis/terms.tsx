import type { VNode } from 'preact';
import { position } from '../state/study';
import { capitalised } from '../ui/words';

const pawns = (centipawns: number): string => (centipawns / 100).toFixed(2);
const lead = (centipawns: number): string => (centipawns > 0 ? '+' : '') + pawns(centipawns);

/** The classical evaluation, term by term. */
export function Terms(): VNode {
  const terms = position.value?.terms ?? [];
  const total = terms.reduce((sum, { white, black }) => sum + white - black, 0);
  return (
    <details class="card terms">
      <summary>Behind the score</summary>
      <table>
        <thead>
          <tr>
            <th>Term</th>
            <th>White</th>
            <th>Black</th>
            <th>Lead</th>
          </tr>
        </thead>
        <tbody>
          {terms.map(({ name, white, black }) => (
            <tr key={name}>
              <th scope="row">{capitalised(name)}</th>
              <td>{pawns(white)}</td>
              <td>{pawns(black)}</td>
              <td>{lead(white - black)}</td>
            </tr>
          ))}
          <tr>
            <th scope="row" colSpan={3}>
              Total
            </th>
            <td>{lead(total)}</td>
          </tr>
        </tbody>
      </table>
      <p class="fine">The classical terms, in pawns. They judge the position as it stands, without looking ahead.</p>
    </details>
  );
}
