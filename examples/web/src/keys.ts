// The keys that work anywhere on the page.
import type { Analysis } from './analysis.js';
import { html, offer, part, select } from './dom.js';
import { remember } from './memory.js';
import type { Mover } from './mover.js';
import type { Session } from './session.js';
import { t } from './words.js';

/** From up-left to down-right, as at the console. */
export function showKeys(): void {
  const layouts: [string, string][] = [
    ['QWEA DZXC', 'QWERTY'],
    ['AZEQ DWXC', 'AZERTY'],
    ['QWEA DYXC', 'QWERTZ'],
    ['7894 6123', t('keypad')],
  ];
  const { language } = navigator;
  let usual = /^fr(-(FR|BE))?$/i.test(language) ? 1 : 0;
  if (/^(de|cs|hu|sk)\b|-CH$/i.test(language)) usual = 2;
  offer(
    select('keys'),
    layouts,
    select('keys').value || (remember('keys') ?? layouts[usual]?.[0] ?? ''),
  );
  const caps = select('keys').value.split('');
  part('keycaps').replaceChildren(...caps.map((key) => html('kbd', {}, key.trim())));
}

export function watchKeys(session: Session, mover: Mover, analysis: Analysis): void {
  select('keys').onchange = () => {
    remember('keys', select('keys').value);
    showKeys();
  };
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    const state = (session.wanted ?? session.view)?.state;
    if (!state || !(target instanceof Element) || target.closest('dialog')) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const place = key.trim().length === 1 ? select('keys').value.indexOf(key.toUpperCase()) : -1;
    const arrow =
      key.startsWith('Arrow') && !target.closest('select') ? key.slice(5).toLowerCase() : '';
    if (state.entry.maze && place >= 0) mover.step(Math.floor(place / 3) - 1, (place % 3) - 1);
    else if (state.tab === 'analyse' && arrow === 'left') analysis.stepBack();
    else if (state.tab === 'analyse' && arrow === 'right') analysis.stepOn();
    else if (state.tab !== 'analyse' && arrow && mover.board.steers) mover.steer(arrow);
    else if (key === 'Escape') mover.letGo();
    else return;
    // A list that has the focus would take a letter for a choice.
    event.preventDefault();
  });
}
