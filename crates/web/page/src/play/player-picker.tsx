import type { VNode } from 'preact';
import type { Player, Side } from '../protocol';
import { Select } from '../ui/fields';
import { sideName } from '../ui/words';

const LEVELS = Array.from({ length: 27 }, (_, index) => 400 + 100 * index);

interface Props {
  side: Side;
  player: Player;
  disabled?: boolean;
  onChange: (player: Player) => void;
}

/** Who moves for a side: a human, or the engine at some level. */
export function PlayerPicker({ side, player, disabled, onChange }: Props): VNode {
  const elo = player.kind === 'engine' ? player.elo : null;
  const levels = [...new Set([...LEVELS, ...(elo ? [elo] : [])])].sort((a, b) => a - b);
  const options: [string, string][] = [
    ['human', 'Human'],
    ...levels.map((level): [string, string] => [String(level), `Kaligono ${level}`]),
    ['full', 'Kaligono Max'],
  ];
  const choose = (value: string): void =>
    onChange(value === 'human' ? { kind: 'human' } : { kind: 'engine', elo: value === 'full' ? null : Number(value) });
  const value = player.kind === 'human' ? 'human' : String(elo ?? 'full');
  return (
    <Select label={`${sideName[side]} player`} options={options} value={value} disabled={disabled} onChange={choose} />
  );
}
