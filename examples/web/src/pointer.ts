// Clicks, drags and swipes on the board, by mouse or by finger.
import type { BoardView } from './board.js';

export interface PointerEvents {
  /** `byPointer`, and not by a key. */
  click(cell: number, byPointer: boolean): void;
  /** A piece is lifted. Its drop is a click. */
  lift(cell: number): void;
  swipe(direction: string): void;
}

/** In pixels. */
const [leastDrag, leastSwipe] = [8, 24];

export function watchPointer(board: BoardView, events: PointerEvents): void {
  const { grid } = board;
  let press: { x: number; y: number; cell: HTMLElement; ghost?: HTMLElement } | undefined;
  let swallowsClick = false;

  const release = () => {
    press?.ghost?.remove();
    press = undefined;
  };

  grid.addEventListener('pointerdown', ({ clientX: x, clientY: y, target, button }) => {
    release();
    swallowsClick = false;
    if (button === 0 && target instanceof HTMLElement) press = { x, y, cell: target };
  });

  addEventListener('pointermove', ({ clientX, clientY }) => {
    if (!press?.cell.classList.contains('movable')) return;
    const [number, piece] = [board.numberOf(press.cell), press.cell.querySelector('.piece')];
    const isFar = Math.hypot(clientX - press.x, clientY - press.y) >= leastDrag;
    if (!press.ghost && isFar && piece instanceof HTMLElement && number !== undefined) {
      press.ghost = grid.appendChild(piece.cloneNode(true) as HTMLElement);
      press.ghost.classList.add('ghost');
      events.lift(number);
    }
    press.ghost?.style.setProperty('translate', `${clientX}px ${clientY}px`);
  });

  addEventListener('pointerup', ({ clientX, clientY }) => {
    if (!press) return;
    const [right, down] = [clientX - press.x, clientY - press.y];
    const under = document.elementFromPoint(clientX, clientY);
    const number = board.numberOf(under);
    if (press.ghost) {
      swallowsClick = true;
      if (number !== undefined && under !== press.cell) events.click(number, true);
    } else if (board.steers && Math.hypot(right, down) >= leastSwipe) {
      swallowsClick = true;
      if (Math.abs(right) > Math.abs(down)) events.swipe(right > 0 ? 'right' : 'left');
      else events.swipe(down > 0 ? 'down' : 'up');
    }
    release();
  });
  addEventListener('pointercancel', release);

  grid.addEventListener('click', ({ target, detail }) => {
    const number = board.numberOf(target);
    if (number === undefined || (swallowsClick && detail > 0)) return;
    board.focus(number);
    events.click(number, detail > 0);
  });
}
