import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ClocksView, Side } from '../protocol';
import { connection } from '../server/socket';
import { sideName } from '../ui/words';

const LOW_MS = 10_000;

/** Counts down from the server's reading, which arrived at the time `asOf`. Only the server can end the game. */
export function Clock({ side, clocks, asOf }: { side: Side; clocks: ClocksView; asOf: number }): VNode {
  const running = clocks.running === side && connection.value === 'open';
  const now = useSignal(performance.now());
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => (now.value = performance.now()), 100);
    return () => clearInterval(timer);
  }, [running]);

  const left = Math.max(0, clocks[side] - (running ? Math.max(0, now.value - asOf) : 0));
  return (
    <span
      class="clock"
      role="timer"
      aria-label={`${sideName[side]}’s clock`}
      data-running={running}
      data-low={left < LOW_MS}
    >
      {reading(left)}
    </span>
  );
}

function reading(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = milliseconds < LOW_MS ? `.${Math.floor(milliseconds / 100) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}
