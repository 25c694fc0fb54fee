import type { Heading, Side } from '../protocol';

export const sideName: Record<Side, string> = { white: 'White', black: 'Black' };

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

export function players({ white, black }: Heading): string {
  return white || black ? `${white || 'White'} – ${black || 'Black'}` : 'Analysis';
}

/** The number in front of a move: `12.` for White, and `12…` for Black. */
export function moveNumber(number: number, side: Side): string {
  return side === 'white' ? `${number}.` : `${number}…`;
}

export function resultSign(result: string): string {
  return result.replaceAll('1/2', '½').replace('-', '–');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
