// The analysis board, and what the server has said about the position that this tab shows.

import { batch, computed, signal } from '@preact/signals';
import type { AnalysisView, Edit, PositionView, StudyRequest, StudyView } from '../protocol';
import { listen, request } from '../server/socket';
import { Cursor } from './cursor';
import { gameCursor } from './game';
import { preferences } from './preferences';
import { navigate } from './route';

export const study = signal<StudyView>();
export const studyCursor = new Cursor();
/** Whether the engine looks for the opponent's threat, rather than the best move. */
export const showThreat = signal(false);

const latestPosition = signal<PositionView>();
export const latestAnalysis = signal<AnalysisView>();

const isCurrent = (about?: { fen: string }): boolean => about?.fen === studyCursor.current.value?.diagram.fen;

/** What the review has against each move, by node. */
export const faults = computed(() => new Map(study.value?.review?.points.map(({ node, fault }) => [node, fault])));
export const position = computed(() => (isCurrent(latestPosition.value) ? latestPosition.value : undefined));
export const analysis = computed(() => {
  const latest = latestAnalysis.value;
  return preferences.engine.value && isCurrent(latest) && latest?.threat === showThreat.value ? latest : undefined;
});

/** Puts another game on the analysis board, and goes there. */
export async function openStudy(opening: StudyRequest): Promise<void> {
  await request({ to: 'study', ...opening });
  navigate('/analyse');
}

export function reviewStudy(): Promise<void> {
  return request({ to: 'study', type: 'review' });
}

/** Takes the game being played to the analysis board, seen from the same side. */
export function analyseGame(): Promise<void> {
  studyCursor.orientation.value = gameCursor.orientation.value;
  return openStudy({ type: 'openPlayed' });
}

export function editStudy(
  edit: Edit,
  node = studyCursor.current.value?.id ?? 0,
  serial = study.value?.serial ?? 0,
): Promise<void> {
  return request({ to: 'study', type: 'edit', serial, node, edit });
}

listen('study', view =>
  batch(() => {
    study.value = view;
    studyCursor.load(view.nodes.map(node => ({ ...node, glyphs: faults.value.get(node.id)?.glyph ?? node.glyphs })));
    studyCursor.go(view.focus);
  }),
);
listen('position', view => (latestPosition.value = view));
listen('analysis', view => (latestAnalysis.value = view));

// A threat belongs to one position.
computed(() => studyCursor.current.value?.diagram.fen).subscribe(() => (showThreat.value = false));
