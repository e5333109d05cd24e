// Why a click on the board is refused, where the game itself gives no reason.
import type { Hand } from './hand.js';
import { sidesOf } from './names.js';
import { isGivenUp, isHuman, type View } from './view.js';
import { inGameWords, t } from './words.js';

/** Empty if a person may move on the board now. */
export function whyNotNow(view: View): string {
  const { state, scene } = view;
  if (scene.result || (state.tab === 'play' && isGivenUp(view))) return t('gameOver');
  if (scene.roll !== null) return t('diceNext');
  if (!isHuman(view)) return t(state.paused ? 'isPaused' : 'notYourTurn');
  return scene.moves.some(({ ways }) => ways.length > 0) ? '' : t('useButtons');
}

export function whyNotThere(view: View, hand: Hand, cell: number): string {
  const { state, scene, layout } = view;
  const cells = hand.cells;
  const nameOf = (number: number) => inGameWords(state.entry, cells[number]?.name ?? '');
  const list = (numbers: Iterable<number>) => {
    const names = [...numbers].map(nameOf);
    return names.slice(0, 6).join(', ') + (names.length > 6 ? '…' : '');
  };
  const [tile, name] = [cells[cell], nameOf(cell)];
  const mustTake = scene.moves.every(({ takes }) => takes);
  if (!tile?.exists) return t('noCell');
  if (hand.routes.has(cell)) return t('whichPiece', name);
  if (hand.sources.size === 0) {
    if (tile.pieces > 0) return t('taken', name);
    if (!mustTake) return t('notAllowed', name);
    return t(layout.style === 'discs' ? 'flipsNothing' : 'takesNothing', name);
  }
  if (
    hand.selected !== null &&
    (tile.seat !== scene.mover || tile.pieces === 0 || hand.steps.length > 0)
  )
    return t(mustTake ? 'mustTakeTo' : 'cannotGo', nameOf(hand.selected), list(hand.routes.keys()));
  if (mustTake) return t('mustTake', list(hand.sources));
  if (tile.pieces === 0) return t('outOfReach', name);
  if (tile.seat === scene.mover) return t('cannotMove', name, list(hand.sources));
  return t('notYours', name, sidesOf(view)[scene.mover] ?? '');
}
