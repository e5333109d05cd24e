// Draws the board, and lets the keyboard cross it.
import { html, refresh } from './dom.js';
import type { Hand } from './hand.js';
import { sidesOf } from './names.js';
import type { Rated, Tile } from './protocol.js';
import type { View } from './view.js';
import { inGameWords, t } from './words.js';

export interface Picture {
  view: View;
  hand: Hand;
  /** Whether a person may move on it now. */
  active: boolean;
  /** Best first. */
  scores: Rated[];
  hint: string;
}

const arrows: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-99, 0],
  PageDown: [99, 0],
  Home: [0, -99],
  End: [0, 99],
};

/** Below this width in pixels, a cell has no room for a score, and shows its move's rank. */
const roomForScore = 31;
const tallestPile = 5;

/** The side of a person who plays alone is at the bottom. */
function isTurned({ state, layout }: View): boolean {
  const person = ['ho', 'oh'].indexOf(state.players);
  return layout.nearest !== null && !state.entry.maze && layout.nearest !== Math.max(person, 0);
}

/** As in draughts, where only the dark squares are played on. */
function isChequered({ layout, scene }: View): boolean {
  const width = layout.columns.length;
  const shades = scene.cells.map(
    ({ exists }, cell) => (Math.floor(cell / width) + (cell % width) + Number(exists)) % 2,
  );
  return new Set(shades).size === 1;
}

export class BoardView {
  /** Whether the arrows are moves, and so do not cross the board. */
  steers = false;
  private cells: HTMLButtonElement[] = [];

  constructor(readonly grid: HTMLElement) {}

  /** The cell that an element belongs to. */
  numberOf(element: EventTarget | null): number | undefined {
    const number = this.cells.findIndex((cell) => cell === element);
    return number < 0 ? undefined : number;
  }

  show(picture: Picture): void {
    const { view, hand } = picture;
    const { state, layout, scene } = view;
    const turned = isTurned(view);
    refresh(this.grid, [layout, turned], () => this.build(view, turned));
    this.grid.hidden = scene.cells.length === 0;
    this.grid.className = `board ${layout.style}`;
    this.grid.classList.toggle('maze', state.entry.maze === true);
    this.grid.classList.toggle('chequered', isChequered(view));
    this.grid.classList.toggle('bare', !layout.columns.some(Boolean));
    this.grid.classList.toggle('holding', hand.selected !== null);
    this.grid.classList.toggle('steered', this.steers);
    this.grid.style.setProperty('--mover', `var(--seat${scene.mover})`);
    const isSmall = picture.scores.length > 0 && (this.cells[0]?.offsetWidth ?? 0) < roomForScore;
    const hinted = scene.moves.find(({ name }) => name === picture.hint)?.ways ?? [];
    const hints = hinted.every(([from]) => from === -1) ? hinted.flat() : (hinted[0] ?? []);
    const sides = sidesOf(view);
    hand.cells.forEach((tile, number) => {
      this.paint(picture, tile, number, { isSmall, hints, sides });
    });
  }

  focus(number = this.cells.findIndex(({ tabIndex }) => tabIndex === 0)): void {
    this.cells.forEach((cell, other) => (cell.tabIndex = other === number ? 0 : -1));
    this.cells[number]?.focus({ preventScroll: true });
  }

  private build({ layout: { rows, columns, style } }: View, turned: boolean): Node[] {
    const label = (text: string) => html('span', { class: 'label', 'aria-hidden': 'true' }, text);
    const inOrder = <Item>(items: Item[]) => (turned ? [...items].reverse() : items);
    const slant = style === 'hexagons' ? (rows.length - 1) / 2 : 0;
    const margin = columns.some(Boolean) ? 1.2 : 0.4;
    this.grid.style.setProperty('--wide', String(columns.length + slant + margin));
    this.grid.style.setProperty(
      '--high',
      String(rows.length * (style === 'points' ? 5.8 : 1) + margin),
    );
    this.cells = [];
    const lines = rows.map((name, row) => {
      const cells = columns.map((_, column) => {
        const cell = html('button', {
          role: 'gridcell',
          type: 'button',
          tabindex: this.cells.length === 0 ? 0 : -1,
        });
        cell.dataset.dark = String((row + column) % 2);
        cell.onkeydown = (event) => {
          const [down, right] = arrows[event.key]?.map((step) => (turned ? -step : step)) ?? [];
          if (down === undefined || right === undefined || this.steers) return;
          const clamp = (value: number, size: number) => Math.min(Math.max(value, 0), size - 1);
          this.focus(
            clamp(row + down, rows.length) * columns.length + clamp(column + right, columns.length),
          );
          event.preventDefault();
          event.stopPropagation();
        };
        this.cells.push(cell);
        return cell;
      });
      const line = html('div', { role: 'row' }, label(name), ...inOrder(cells));
      line.style.setProperty('--row', String(turned ? rows.length - 1 - row : row));
      return line;
    });
    const head = html(
      'div',
      { class: 'head', 'aria-hidden': 'true' },
      label(''),
      ...inOrder(columns).map(label),
    );
    return [head, ...inOrder(lines)];
  }

  private paint(
    { view, hand, active, scores }: Picture,
    tile: Tile,
    number: number,
    { isSmall, hints, sides }: { isSmall: boolean; hints: number[]; sides: string[] },
  ): void {
    const cell = this.cells[number];
    if (!cell) return;
    const { state, layout, scene } = view;
    const isPoints = layout.style === 'points';
    const moves = hand.moves.get(number);
    const rank = isPoints ? -1 : scores.findIndex(({ name }) => moves?.has(name));
    const score = scores[rank];
    const told = {
      legal: active && moves !== undefined,
      movable: active && hand.sources.has(number),
      last: hand.steps.length === 0 && scene.last.reached.includes(number),
      forbidden: scene.forbidden.includes(number),
      winning: scene.result?.line.includes(number),
      hint: hints.includes(number),
    };
    const marks = (Object.keys(told) as (keyof typeof told)[]).filter((mark) => told[mark]);
    cell.className = marks.join(' ');
    cell.classList.toggle('wall', !tile.exists);
    cell.classList.toggle(
      'left',
      (hand.steps.length > 0 ? hand.steps : scene.last.left).includes(number),
    );
    cell.setAttribute('aria-selected', String(hand.selected === number));
    cell.dataset.shade = String(tile.shade);
    const name = inGameWords(state.entry, tile.name);
    cell.dataset.name = name;

    const owner = tile.pieces > 0 && layout.seats > 1 ? sides[tile.seat] : undefined;
    const pile = tile.pieces > 0 ? [tile.pieces > 1 && tile.pieces, owner ?? t('piece')] : [];
    const content =
      [...pile, tile.label].filter(Boolean).join(' ') || t(tile.exists ? 'empty' : 'wall');
    const label = [name, content, ...marks.map((mark) => t(mark).toLowerCase())];
    if (score)
      label.push(
        `${t('score')} ${score.text.replace('=', '')}${score.exact ? `, ${t('exact')}` : ''}`,
      );
    cell.setAttribute('aria-label', label.join(', '));

    // The parts stay, so that a change of colour can be animated.
    const count = isPoints ? Math.min(Math.max(tile.pieces, 1), tallestPile) : 1;
    while (cell.children.length > count + 1) cell.firstElementChild?.remove();
    while (cell.children.length < count + 1) cell.prepend(html('span'));
    const seatNumber =
      layout.seats > 2 && tile.pieces > 0 && tile.seat >= 0 ? String(tile.seat + 1) : '';
    const text = tile.pieces > count ? String(tile.pieces) : tile.label || seatNumber;
    [...cell.children].slice(0, count).forEach((piece, place) => {
      piece.className = tile.pieces === 0 ? 'spot' : `piece seat${tile.seat}`;
      piece.textContent = place === count - 1 ? text : '';
    });
    cell.style.setProperty('--letters', String(Math.max(text.length, 2)));
    const note = cell.lastElementChild;
    if (!note) return;
    note.className = 'score';
    note.classList.toggle('exact', score?.exact === true);
    note.classList.toggle('best', score !== undefined && score.text === scores[0]?.text);
    note.classList.toggle('faint', rank >= 12);
    if (isSmall) note.textContent = score && rank < 9 ? String(rank + 1) : '';
    else note.textContent = score?.text ?? '';
  }
}
