// The games on offer, and all that a link or a reload keeps.
import type { GameText } from './protocol.js';
import { t, type Words } from './words.js';

/** An entry of games.json. */
export interface Entry {
  id: string;
  module: string;
  title: Words;
  about?: Words;
  sides?: [Words, Words];
  boards?: { title: Words; rules: string }[];
  /** A pattern for the name and first lines of a file that is this module's. */
  claims?: string;
  /** A word in the rules that sets this entry apart from others of its module. */
  when?: string;
  /** Keys step a piece, and a file may be a maze. */
  maze?: boolean;
}

export const tabs = ['play', 'analyse', 'depth'] as const;
export type Tab = (typeof tabs)[number];

export interface State {
  entry: Entry;
  rules: string;
  start: string;
  title: string;
  moves: string[];
  /** An analysis shows so many of the moves, and then those that are only tried. */
  ply: number;
  tried: string[];
  /** `h` for a human or `o` for the computer, for each side. */
  players: string;
  level: number;
  tab: Tab;
}

export function newGame(entry: Entry, like?: State): State {
  const rules = entry.boards?.[0]?.rules ?? '';
  const [players, level] = like ? [like.players, like.level] : ['ho', 5];
  return {
    entry,
    rules,
    start: '',
    title: '',
    moves: [],
    ply: 0,
    tried: [],
    players,
    level,
    tab: 'play',
  };
}

export const shownMoves = (state: State) => [...state.moves.slice(0, state.ply), ...state.tried];

export function textOf({ rules, start }: State, moves: string[]): GameText {
  return { rules, start, moves: moves.join(' ') };
}

export function toLink(state: State): string {
  const fields = {
    game: state.entry.id,
    rules: state.rules,
    start: state.start,
    moves: state.moves.join(' '),
    players: state.players,
    level: String(state.level),
    tab: state.tab === 'play' ? '' : state.tab,
    ply: state.ply === state.moves.length ? '' : String(state.ply),
    tried: state.tried.join(' '),
    title: state.title,
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString()}`;
}

/** Throws for a field that makes no sense. The game's module judges the rules and the moves. */
export function fromLink(link: string, menu: Entry[]): State {
  const fields = new URLSearchParams(link.replace(/^#/, ''));
  const text = (name: string, otherwise = '', form = /^/) => {
    const value = fields.get(name) ?? otherwise;
    if (!form.test(value)) throw new Error(t('noSuch', name, value.slice(0, 40)));
    return value;
  };
  const list = (name: string) => text(name).split(/\s+/).filter(Boolean);
  const entry = menu.find(({ id }) => id === text('game'));
  if (!entry) throw new Error(t('noSuch', 'game', (text('game') || link).slice(0, 40)));
  const fresh = newGame(entry);
  return {
    entry,
    rules: text('rules', fresh.rules),
    start: text('start'),
    title: text('title'),
    moves: list('moves'),
    ply: Number(text('ply', '999999', /^\d{1,6}$/)),
    tried: list('tried'),
    players: text('players', fresh.players, /^[ho]{2}$/),
    level: Number(text('level', String(fresh.level), /^([1-9]|10)$/)),
    tab: text('tab', fresh.tab, new RegExp(`^(${tabs.join('|')})$`)) as Tab,
  };
}

/** A browser may forbid storage, and the page then just remembers less. */
export function remember(name: string, value?: string): string | null {
  try {
    if (value !== undefined) localStorage.setItem(`damier ${location.pathname} ${name}`, value);
    return localStorage.getItem(`damier ${location.pathname} ${name}`);
  } catch {
    return null;
  }
}
