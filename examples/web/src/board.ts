// The board: draws a scene, and turns clicks and keys into one of its moves.
import { html } from './dom.js';
import type { Board, Gesture, Rated, Scene, Side } from './protocol.js';
import { t } from './words.js';

export interface Picture {
  board: Board;
  scene: Scene;
  sides: [string, string];
  /** Whether a person may move now. */
  active: boolean;
  /** Best first. */
  scores: Rated[];
  hint: string;
  maze: boolean;
}

export interface BoardEvents {
  /** The moves that the clicks could mean. */
  choose(moves: Gesture[]): void;
  refuse(why: string): void;
  /** Runs the task once the board shows every earlier move. */
  whenReady(task: () => void): void;
}

export function ownerOf(piece: string): Side | null {
  if (/[A-Z]/.test(piece)) return 0;
  return /[a-z]/.test(piece) ? 1 : null;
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

export class BoardView {
  private picture: Picture | undefined;
  private cells: HTMLButtonElement[] = [];
  private selected: number | null = null;

  constructor(
    private readonly grid: HTMLElement,
    private readonly events: BoardEvents,
  ) {}

  show(picture: Picture): void {
    const before = this.picture;
    this.picture = picture;
    if (JSON.stringify(before?.board) !== JSON.stringify(picture.board)) this.build(picture.board);
    if (before?.scene !== picture.scene) this.selected = null;
    this.grid.className = `board ${picture.board.style}${picture.maze ? ' maze' : ''}`;
    this.grid.dataset.mover = String(picture.scene.mover);
    this.cells.forEach((cell, number) => {
      this.paint(picture, cell, number);
    });
  }

  /** Plays the move whose piece goes so many rows down and columns right. */
  step(down: number, right: number): void {
    if (!this.picture?.active) return;
    const width = this.picture.board.columns.length;
    const moves = this.picture.scene.moves.filter(
      ({ from, cells: [to = -1] }) =>
        from !== null &&
        Math.floor(to / width) - Math.floor(from / width) === down &&
        (to % width) - (from % width) === right,
    );
    if (moves.length > 0) this.events.choose(moves);
  }

  private build({ rows, columns, style }: Board): void {
    const label = (text: string) => html('span', { class: 'label', 'aria-hidden': 'true' }, text);
    const slant = style === 'hexagons' ? (rows.length - 1) / 2 : 0;
    this.grid.style.setProperty('--wide', String(columns.length + slant + 1.2));
    this.grid.style.setProperty('--high', String(rows.length + 1.2));
    this.cells = [];
    const lines = rows.map((name, row) => {
      const cells = columns.map((_, column) => {
        const number = this.cells.length;
        const cell = html('button', {
          role: 'gridcell',
          type: 'button',
          tabindex: number === 0 ? 0 : -1,
        });
        cell.dataset.dark = String((row + column) % 2);
        cell.onclick = () => {
          this.focus(number);
          this.events.whenReady(() => {
            // Another board may have come in the meantime.
            if (cell.isConnected) this.click(number);
          });
        };
        cell.onkeydown = (event) => {
          const [down, right] = arrows[event.key] ?? [];
          if (down === undefined || right === undefined) return;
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
      const line = html('div', { role: 'row' }, label(name), ...cells);
      line.style.setProperty('--row', String(row));
      return line;
    });
    const head = html(
      'div',
      { class: 'head', 'aria-hidden': 'true' },
      label(''),
      ...columns.map(label),
    );
    this.grid.replaceChildren(head, ...lines);
  }

  private focus(number: number): void {
    this.cells.forEach((cell, other) => (cell.tabIndex = other === number ? 0 : -1));
    this.cells[number]?.focus();
  }

  private movesTo({ scene }: Picture, number: number): Gesture[] {
    return scene.moves.filter(
      ({ from, cells }) =>
        cells.includes(number) && (this.selected === null || from === this.selected),
    );
  }

  private paint(picture: Picture, cell: HTMLElement, number: number): void {
    const { board, scene, sides, active, scores, hint } = picture;
    const piece = scene.grid.charAt(number);
    const owner = ownerOf(piece);
    const moves = this.movesTo(picture, number);
    const score = scores.find(({ name }) => moves.some((move) => move.name === name));
    const hinted = scene.moves.find(({ name }) => name === hint);
    const letter = owner === null || board.plain.includes(piece) ? '' : piece.toUpperCase();
    const told = {
      legal: active && moves.length > 0,
      movable: active && scene.moves.some(({ from }) => from === number),
      last: scene.last?.cells.includes(number),
      forbidden: scene.forbidden.some(({ cell: other }) => other === number),
      winning: scene.result?.line.includes(number),
      hint: hinted?.cells.includes(number) === true || hinted?.from === number,
    };
    const marks = (Object.keys(told) as (keyof typeof told)[]).filter((mark) => told[mark]);
    cell.className = marks.join(' ');
    cell.classList.toggle('wall', piece === '#');
    cell.classList.toggle('left', scene.last?.from === number);
    cell.setAttribute('aria-selected', String(this.selected === number));

    let content = t(piece === '#' ? 'wall' : 'empty');
    if (owner !== null) content = `${sides[owner]} ${letter}`.trim();
    const label = [board.names[number], content, ...marks.map((mark) => t(mark).toLowerCase())];
    if (score)
      label.push(
        `${t('score')} ${score.text.replace('=', '')}${score.exact ? `, ${t('exact')}` : ''}`,
      );
    cell.setAttribute('aria-label', label.join(', '));

    // The parts stay, so that a change of colour can be animated.
    const disc = cell.children[0] ?? cell.appendChild(html('span'));
    const note = cell.children[1] ?? cell.appendChild(html('span'));
    disc.className = owner === null ? 'spot' : `piece side${owner}`;
    disc.textContent = letter;
    note.className = 'score';
    note.classList.toggle('exact', score?.exact === true);
    note.classList.toggle('best', score !== undefined && score.text === scores[0]?.text);
    note.classList.toggle('faint', score !== undefined && scores.indexOf(score) >= 12);
    note.textContent = score?.text ?? '';
  }

  private click(number: number): void {
    const picture = this.picture;
    if (!picture?.active) return;
    const { board, scene } = picture;
    const width = board.columns.length;
    const moves =
      board.style === 'drop'
        ? scene.moves.filter(({ cells }) => cells.some((cell) => cell % width === number % width))
        : this.movesTo(picture, number);
    const movable = scene.moves.some(({ from }) => from === number);
    if (moves.length > 0 && (!movable || this.selected !== null)) {
      this.events.choose(moves);
    } else if (movable) {
      this.selected = this.selected === number ? null : number;
      this.show(picture);
    } else {
      const refusal = scene.forbidden.find(({ cell }) => cell === number);
      this.events.refuse(refusal?.why ?? t('illegal', board.names[number] ?? ''));
    }
  }
}
