// A move while it is being made on the board: the piece in hand, and the steps taken so far.
import type { Gesture, Scene, Tile, Way } from './protocol.js';

export class Hand {
  /** For each cell that a click can reach, the steps that would then have been taken. */
  readonly routes = new Map<number, Way[]>();
  /** The cells whose piece can take the next step. */
  readonly sources = new Set<number>();
  /** The moves that these steps complete. */
  readonly whole: Gesture[] = [];
  /** The best move that a click on each cell leads to is among these. */
  readonly moves = new Map<number, Set<string>>();
  readonly selected: number | null;

  constructor(
    readonly scene: Scene,
    readonly steps: Way = [],
    selected: number | null = null,
  ) {
    const open = scene.moves.flatMap((move) =>
      move.ways
        .filter((way) => steps.every((cell, at) => cell === way[at]))
        .map((way) => ({ move, way })),
    );
    for (const { move, way } of open) {
      const from = way[steps.length];
      if (from === undefined && !this.whole.includes(move)) this.whole.push(move);
      if (from !== undefined && from >= 0) this.sources.add(from);
    }
    const [only = null] = this.sources;
    this.selected = steps.length > 0 && this.sources.size === 1 ? only : selected;
    const known = new Set<string>();
    for (const { move, way } of open) {
      if (this.selected !== null && way[steps.length] !== this.selected) continue;
      // One click may take a piece through several steps.
      for (let end = steps.length + 2; end <= way.length; end += 2) {
        const [route, to = -1] = [way.slice(0, end), way[end - 1]];
        this.moves.set(to, (this.moves.get(to) ?? new Set<string>()).add(move.name));
        if (known.size < known.add(route.join()).size)
          this.routes.set(to, [...(this.routes.get(to) ?? []), route]);
        if (way[end] !== to) break;
      }
    }
  }

  /** The board after the steps so far. */
  get cells(): Tile[] {
    const cells = [...this.scene.cells];
    const { mover } = this.scene;
    this.steps.forEach((number, at) => {
      const tile = cells[number];
      if (!tile) return;
      const own = tile.seat === mover ? tile.pieces : 0;
      const label = at % 2 === 0 ? '' : (this.scene.cells[this.steps[0] ?? -1]?.label ?? '');
      cells[number] = { ...tile, seat: mover, pieces: own + (at % 2 === 0 ? -1 : 1), label };
    });
    return cells;
  }

  select(cell: number | null): Hand {
    return new Hand(this.scene, this.steps, cell);
  }

  /** The hand after a click; or the moves that the click could mean; or nothing, if it is refused. */
  click(cell: number): Hand | Gesture[] | undefined {
    const all = this.routes.get(cell) ?? [];
    if (this.sources.has(cell) && (this.selected === null || all.length === 0))
      return this.select(this.selected === cell ? null : cell);
    const shortest = Math.min(...all.map(({ length }) => length));
    const hands = all
      .filter(({ length }) => length === shortest)
      .map((route) => new Hand(this.scene, route));
    const [first] = hands;
    if (!first) return undefined;
    if (hands.every(({ routes }) => routes.size === 0))
      return [...new Set(hands.flatMap(({ whole }) => whole))];
    return hands.length === 1 || this.selected !== null ? first : undefined;
  }
}
