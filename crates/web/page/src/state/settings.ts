import { signal } from '@preact/signals';
import type { EngineSettings } from '../protocol';
import { listen } from '../server/socket';

export const engineSettings = signal<EngineSettings>();

listen('settings', ({ type: _, ...settings }) => (engineSettings.value = settings));
