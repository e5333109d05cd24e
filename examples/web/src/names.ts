// What the page calls the seats, a game, and its result.
import type { Tags } from './protocol.js';
import type { View } from './view.js';
import { inLanguage, isKey, t } from './words.js';

const colours = ['red', 'blue', 'green', 'yellow', 'purple', 'cyan', 'orange', 'white'] as const;

/** Which colours the pieces have: see board.css. */
export function lookOf({ state, layout, scene }: View): string {
  if (!layout.zeroSum || scene.cells.length === 0 || state.entry.maze) return 'seats';
  return layout.style === 'drop' ? 'drop' : 'sides';
}

export function sidesOf(view: View): string[] {
  const { state, layout } = view;
  if (state.entry.sides) return state.entry.sides.map(inLanguage);
  if (layout.seats === 1) return [t('player')];
  if (lookOf(view) === 'seats') return colours.slice(0, layout.seats).map((colour) => t(colour));
  return layout.style === 'drop' ? [t('red'), t('yellow')] : [t('black'), t('white')];
}

/** `1-0, by resignation`, from a record's `1-0 +64 resignation`. */
export function resultOf({ result }: Tags): string {
  const [score = '', ...rest] = result.split(' ');
  return [score, ...rest.map((word) => (isKey(word) ? t(word) : word))].join(', ');
}

export function titleOf(tags: Tags): string {
  const names = tags.first || tags.second ? `${tags.first || '?'} – ${tags.second || '?'}` : '';
  return [names, tags.event, tags.date].filter(Boolean).join(', ');
}

/** With two figures after the point, or none for a large number. */
export function numberText(value: number, signed = false): string {
  return value.toLocaleString(document.documentElement.lang, {
    maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0,
    signDisplay: signed ? 'exceptZero' : 'auto',
  });
}
