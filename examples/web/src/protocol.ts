// What the page asks of a game's module, and what it is told. include/damier/web/ has the other end.

/** A game as text: its rules as a record has them, its start unless that is the usual one, and its moves. */
export interface GameText {
  rules: string;
  start: string;
  moves: string;
}

export const tagNames = ['first', 'second', 'event', 'date', 'result'] as const;

/** What a file says of a game beside its moves. The result is as a record has it. */
export type Tags = Record<(typeof tagNames)[number], string>;

/** What stays the same throughout a game. Cells are numbered row by row, from the top left. */
export interface Layout {
  style: 'squares' | 'discs' | 'stones' | 'drop' | 'hexagons' | 'points' | 'tiles';
  /** Their labels, which may be blank. A game without a board has none. */
  rows: string[];
  columns: string[];
  seats: number;
  /** Two players, one of whom wins what the other loses. */
  zeroSum: boolean;
  /** Each digit of a roll is a die; or it changes the board; or only its name tells of it. */
  rolls: 'dice' | 'drops' | 'named' | null;
  /** The seat whose pieces start at the bottom. */
  nearest: number | null;
}

/** A seat of -1 is nobody. */
export interface Tile {
  name: string;
  seat: number;
  pieces: number;
  label: string;
  shade: number;
  exists: boolean;
}

export interface Counter {
  name: string;
  value: number;
  seat: number;
}

/** For each step of a move, the cell that a piece leaves, or -1, and the one that it goes to. */
export type Way = number[];

export interface Gesture {
  name: string;
  /** A move that has none gets a button. */
  ways: Way[];
  takes: boolean;
  passes: boolean;
}

export interface Result {
  payoffs: number[];
  margin: boolean;
  repeated: boolean;
  line: number[];
}

export interface Scene {
  cells: Tile[];
  /** For a game without cells. */
  drawing: string;
  counters: Counter[];
  mover: number;
  moves: Gesture[];
  /** What the dice will show, if they are next. */
  roll: string | null;
  last: { left: number[]; reached: number[] };
  forbidden: number[];
  result: Result | null;
}

export interface Ply {
  name: string;
  seat: number;
  kind: 'move' | 'pass' | 'roll';
}

export interface Shown {
  rules: string;
  formats: string[];
  layout: Layout;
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

export interface Mark {
  mark: string;
  best: string;
  exact: boolean;
}

export interface Judged extends Mark {
  /** Each seat's, after the move. */
  values: number[];
  /** With dice or seats: the same with the best move, or before the roll. */
  before: number[];
  decided: boolean;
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
  tags: Tags;
  warning: string;
  assumesRules: boolean;
}

export interface Opened {
  games: FiledGame[];
  faults: string[];
}

export interface NamedFile {
  name: string;
  file: Uint8Array;
}

export interface Commands {
  show: { asks: GameText & { dice: number; rolls: string }; step: never; done: Shown };
  why: { asks: GameText & { cell: number; language: string }; step: never; done: string };
  think: { asks: GameText & { level: number }; step: never; done: string };
  analyse: {
    asks: GameText & { played: string };
    step: { scores: Rated[]; proved: Mark | null };
    done: null;
  };
  review: { asks: GameText & { from: number }; step: Judged; done: null };
  depth: { asks: GameText; step: DepthRow; done: null };
  save: { asks: GameText & Tags & { format: string }; step: never; done: string };
  keep: { asks: NamedFile; step: never; done: null };
  open: { asks: NamedFile & { rules: string }; step: never; done: Opened };
}

export type Fields = Record<string, string | number | Uint8Array>;

/** An `error` is the module's answer. After `broken` there is no module to ask. */
export type Reply = { step: unknown } | { done: unknown } | { error: string } | { broken: string };

/** What a worker is sent: a request, and with the first one the module and the files that it needs. */
export interface Order {
  module?: { script: string; code: WebAssembly.Module; files: NamedFile[] };
  fields: Fields;
}
