import { Crosshair } from 'lucide-preact';
import type { VNode } from 'preact';
import type { AnalysisView, LineView } from '../protocol';
import { preferences } from '../state/preferences';
import { analysis, editStudy, position, showThreat, studyCursor } from '../state/study';
import { IconButton } from '../ui/button';
import { Select, Switch } from '../ui/fields';
import { useKeys } from '../ui/keys';
import { attempt } from '../ui/notices';
import { count } from '../ui/words';
import { PlayableLine } from './playable-line';

const LINE_COUNTS = [1, 2, 3, 4, 5].map((lines): [string, string] => [String(lines), count(lines, 'line')]);
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });

export function EnginePanel(): VNode {
  const { engine, lines } = preferences;
  const found = analysis.value;
  // A side in check cannot pass, so there is no asking what would happen if it did.
  const canPass = engine.value && !studyCursor.current.value?.diagram.check;
  const toggleThreat = (): void => {
    showThreat.value = canPass && !showThreat.value;
  };
  useKeys({ x: toggleThreat, l: () => (engine.value = !engine.value) });

  return (
    <section class={showThreat.value ? 'engine threat' : 'engine'} aria-label="Engine">
      <div class="panel-head">
        <Switch label="Engine" value={engine.value} onChange={on => (engine.value = on)} />
        <output class="score" aria-live="off">
          {found?.lines[0]?.score}
        </output>
        <p class="fine">
          {!engine.value && 'The engine is off'}
          {found &&
            `${found.threat ? 'Threat, depth' : 'Depth'} ${found.depth}\n${compact.format(found.speed)} nodes/s`}
        </p>
        <IconButton
          icon={Crosshair}
          label="Show the threat"
          disabled={!canPass}
          pressed={showThreat.value}
          onClick={toggleThreat}
        />
        <Select
          label="Number of lines"
          options={LINE_COUNTS}
          value={String(lines.value)}
          onChange={value => (lines.value = Number(value))}
        />
      </div>
      {engine.value && (
        <div style={{ '--lines': lines.value }} class="findings">
          {found && <Chances wdl={found.wdl} />}
          {[position.value?.ending, found?.tablebase].map(verdict => verdict && <p class="verdict">{verdict}</p>)}
          {found?.lines.map(line => (
            <EngineLine line={line} playable={!found.threat} />
          ))}
        </div>
      )}
    </section>
  );
}

function Chances({ wdl }: Pick<AnalysisView, 'wdl'>): VNode {
  return (
    <p class="chances">
      {['White', 'Draw', 'Black'].map((name, index) => (
        <span key={name}>
          {name} <b>{Math.round((wdl[index] ?? 0) / 10)}%</b>
        </span>
      ))}
    </p>
  );
}

function EngineLine({ line, playable }: { line: LineView; playable: boolean }): VNode {
  const play = (moves: string[]): Promise<boolean> => attempt(editStudy({ type: 'play', moves }));
  return (
    <div class="engine-line">
      <b class={line.centipawns < 0 ? 'black' : 'white'}>{line.score}</b>
      <PlayableLine moves={line.moves.slice(0, 12)} onPlay={playable ? play : undefined} />
    </div>
  );
}
