// Sounds, made from fading tones so that no recording is needed.

import { preferences } from '../state/preferences';

type Tone = [hertz: number, startSeconds: number, seconds: number];

const SOUNDS = {
  move: [
    [210, 0, 0.08],
    [620, 0, 0.03],
  ],
  capture: [
    [820, 0, 0.03],
    [160, 0.035, 0.12],
  ],
  check: [
    [210, 0, 0.08],
    [740, 0.02, 0.2],
  ],
  end: [
    [392, 0.15, 0.4],
    [523, 0.3, 0.6],
  ],
} satisfies Record<string, Tone[]>;

let context: AudioContext | undefined;

export function playSound(name: keyof typeof SOUNDS): void {
  // Browsers hold sounds back until the first click, and would then play them all at once.
  if (!preferences.sound.peek() || !navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext();
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { frequency, type: 'triangle' });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
