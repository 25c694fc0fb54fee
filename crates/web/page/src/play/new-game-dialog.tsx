import { useSignal } from '@preact/signals';
import { ArrowLeftRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { EditorDialog } from '../board/editor-dialog';
import type { NewGame, Player, Side, Start } from '../protocol';
import { act, gameCursor } from '../state/game';
import { suggestedLevel, usualOpponent } from '../state/level';
import { remembered } from '../state/preferences';
import { navigate } from '../state/route';
import { IconButton } from '../ui/button';
import { FormDialog, openDialog } from '../ui/dialog';
import { Choice, NumberField, TextField } from '../ui/fields';
import { sideName } from '../ui/words';
import { forgetVacatedSeats } from './actions';
import { PlayerPicker } from './player-picker';

const STARTS = { usual: 'Usual', chess960: 'Chess960', fen: 'FEN', editor: 'Editor' };
const RANDOM_CHESS960 = '960';

const pace = remembered('pace', { timed: false, minutes: 10, increment: 5, thinkSeconds: 2 });

/** With `from`, the game goes on from that place, where the human has the side `human`. */
export function NewGameDialog({ from, human = 'white' }: { from?: Start; human?: Side }): VNode {
  const players = useSignal<Record<Side, Player>>({
    white: usualOpponent(),
    black: usualOpponent(),
    [human]: { kind: 'human' },
  });
  const kind = useSignal<keyof typeof STARTS>('usual');
  const number = useSignal('');
  const fen = useSignal('');

  const begin = async (start: Start): Promise<void> => {
    const { timed, minutes, increment, thinkSeconds } = pace.value;
    const terms: NewGame = { start, ...players.value, clock: timed ? `${minutes}+${increment}` : null, thinkSeconds };
    await act({ type: 'start', ...terms });
    forgetVacatedSeats();
    gameCursor.orientation.value = terms.white.kind === 'engine' && terms.black.kind === 'human' ? 'black' : 'white';
    navigate('/');
  };
  const submit = async (): Promise<void> => {
    if (from) return begin(from);
    if (kind.value === 'editor')
      return openDialog(<EditorDialog action="Start the game" onSubmit={text => begin({ text })} />);
    return begin({ text: { usual: '', chess960: number.value.trim() || RANDOM_CHESS960, fen: fen.value }[kind.value] });
  };

  const seat = (side: Side): VNode => (
    <div class="field">
      <span>{sideName[side]}</span>
      <PlayerPicker
        side={side}
        player={players.value[side]}
        onChange={player => (players.value = { ...players.value, [side]: player })}
      />
    </div>
  );
  const swap = (): void => {
    players.value = { white: players.value.black, black: players.value.white };
  };
  return (
    <FormDialog
      title={from ? 'Play from here' : 'New game'}
      action={kind.value === 'editor' ? 'Set up the pieces' : 'Start the game'}
      onSubmit={submit}
    >
      <div class="seats">
        {seat('white')}
        <IconButton icon={ArrowLeftRight} label="Swap sides" onClick={swap} />
        {seat('black')}
      </div>
      {suggestedLevel.value && (
        <p class="fine">Suggested for you: level {suggestedLevel.value}. It follows your results.</p>
      )}
      <PaceFields />
      {!from && (
        <Choice label="Start position" options={STARTS} value={kind.value} onChange={value => (kind.value = value)} />
      )}
      {kind.value === 'chess960' && (
        <TextField
          label="Number, from 0 to 959"
          hint="Random"
          value={number.value}
          onChange={text => (number.value = text)}
        />
      )}
      {kind.value === 'fen' && (
        <TextField
          label="Position"
          hint="Paste a FEN"
          required
          value={fen.value}
          onChange={text => (fen.value = text)}
        />
      )}
    </FormDialog>
  );
}

function PaceFields(): VNode {
  const { timed, minutes, increment, thinkSeconds } = pace.value;
  const change = (part: Partial<typeof pace.value>): void => {
    pace.value = { ...pace.value, ...part };
  };
  return (
    <>
      <Choice
        label="Time"
        options={{ free: 'No clocks', timed: 'Clocks' }}
        value={timed ? 'timed' : 'free'}
        onChange={value => change({ timed: value === 'timed' })}
      />
      {timed ? (
        <div class="pair">
          <NumberField
            label="Minutes each"
            min={0.05}
            max={600}
            fractional
            value={minutes}
            onChange={minutes => change({ minutes })}
          />
          <NumberField
            label="Seconds added a move"
            min={0}
            max={600}
            value={increment}
            onChange={increment => change({ increment })}
          />
        </div>
      ) : (
        <NumberField
          label="Seconds the engine may think"
          min={0.01}
          max={3600}
          fractional
          value={thinkSeconds}
          onChange={thinkSeconds => change({ thinkSeconds })}
        />
      )}
    </>
  );
}
