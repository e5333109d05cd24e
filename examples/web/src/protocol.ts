// What the page asks of a game's module, and what it is told. include/damier/web/ has the other end.

export type Side = 0 | 1;

/** A game as text: its rules as a record has them, its start unless that is the usual one, and its moves. */
export interface GameText {
  rules: string;
  start: string;
  moves: string;
}

/** Cells are numbered row by row, from the top left. */
export interface Board {
  style: 'squares' | 'discs' | 'stones' | 'drop' | 'hexagons';
  rows: string[];
  columns: string[];
  names: string[];
  /** The pieces that show no letter. */
  plain: string;
}

/** A move, by the cell that its piece leaves, if any, and those that it goes to. A pass has none. */
export interface Gesture {
  name: string;
  from: number | null;
  cells: number[];
}

export interface Scene {
  /** A character for each cell: `.`, `#`, a capital for the first side, or a small letter. */
  grid: string;
  mover: Side;
  moves: Gesture[];
  last: Gesture | null;
  forbidden: { cell: number; why: string }[];
  result: { winner: Side | null; line: number[] } | null;
}

export interface Ply {
  name: string;
  player: Side;
  passes: boolean;
}

export interface Shown {
  rules: string;
  formats: string[];
  board: Board;
  line: Ply[];
  scene: Scene;
}

export interface Rated {
  name: string;
  text: string;
  exact: boolean;
  depth: number;
  line: string;
}

export interface Judged {
  /** The first side's, after the move. */
  lead: number;
  decided: boolean;
  mark: string;
  best: string;
}

export interface DepthRow {
  algorithm: string;
  depth: number;
  score: string;
  nodes: number;
  seconds: number;
}

export interface FiledGame extends GameText {
  number: number;
  title: string;
  warning: string;
}

interface File {
  rules: string;
  name: string;
  file: Uint8Array;
}

export interface Commands {
  show: { asks: GameText & { ply: number; language: string }; step: never; done: Shown };
  think: { asks: GameText & { level: number }; step: never; done: string };
  analyse: { asks: GameText; step: Rated[]; done: null };
  review: { asks: GameText & { from: number }; step: Judged; done: null };
  depth: { asks: GameText; step: DepthRow; done: null };
  save: { asks: GameText & { format: string }; step: never; done: string };
  keep: { asks: File; step: never; done: null };
  open: { asks: File; step: never; done: { games: FiledGame[]; faults: string[] } };
}

export type Fields = Record<string, string | number | Uint8Array>;
export type Reply = { step: unknown } | { done: unknown } | { error: string };

/** What a worker is sent: the module to start, if it has none yet, and a request for it. */
export interface Order {
  script: string;
  code: WebAssembly.Module;
  fields: Fields;
}
