// The games on offer, and all that a link or a reload keeps.
import { tagNames, type GameText, type Tags } from './protocol.js';
import { t, type Words } from './words.js';

/** An entry of games.json. docs/web.md explains the fields. */
export interface Entry {
  id: string;
  module: string;
  title: Words;
  about?: Words;
  sides?: Words[];
  boards?: { title: Words; rules: string }[];
  claims?: string;
  resembles?: string;
  when?: string;
  maze?: boolean;
  french?: Record<string, string>;
}

export const tabs = ['play', 'analyse', 'depth'] as const;
export type Tab = (typeof tabs)[number];

export interface State {
  entry: Entry;
  /** Which of the entry's boards gave the rules, or -1. A random one gives others each time. */
  board: number;
  rules: string;
  start: string;
  tags: Tags;
  moves: string[];
  /** What each Undo has taken back, the last one first. */
  undone: string[];
  /** The seed of the dice; or 0 until the game is known to have any. */
  dice: number;
  /** The rolls of a game that came without a seed. They come again after an Undo. */
  rolls: string;
  /** An analysis shows so many of the moves, and then those that are only tried. */
  ply: number;
  tried: string[];
  /** `h` for a human or `o` for the computer, for each seat. */
  players: string;
  level: number;
  paused: boolean;
  /** Without the short waits that let people follow the computer and the dice. */
  quick: boolean;
  tab: Tab;
}

export const noTags: Tags = { first: '', second: '', event: '', date: '', result: '' };
const toTheEnd = 999999;

export function newGame(entry: Entry, like?: State, board = 0): State {
  return {
    entry,
    board,
    rules: entry.boards?.[board]?.rules ?? '',
    start: '',
    tags: noTags,
    moves: [],
    undone: [],
    dice: 0,
    rolls: '',
    ply: toTheEnd,
    tried: [],
    players: like?.players ?? 'ho',
    level: like?.level ?? 5,
    paused: false,
    quick: like?.quick ?? false,
    tab: 'play',
  };
}

/** A line that is being tried stays, as long as the game still leads to it. */
export function withMoves(state: State, moves: string[]): State {
  const keepsLine = state.tried.length > 0 && state.ply <= moves.length;
  return { ...state, moves, ...(keepsLine ? {} : { ply: moves.length, tried: [] }) };
}

export const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);

/** Those that lead to the position on the board. */
export const shownMoves = ({ tab, moves, ply, tried }: State) =>
  tab === 'play' ? moves : [...moves.slice(0, ply), ...tried];

export function textOf({ rules, start }: State, moves: string[]): GameText {
  return { rules, start, moves: moves.join(' ') };
}

export function toLink(state: State): string {
  const hasBoards = (state.entry.boards?.length ?? 0) > 1;
  const fields: [string, string][] = Object.entries({
    game: state.entry.id,
    board: hasBoards && state.board >= 0 ? String(state.board + 1) : '',
    rules: state.rules,
    start: state.start,
    players: state.players,
    level: String(state.level),
    paused: state.paused ? '1' : '',
    quick: state.quick ? '1' : '',
    tab: state.tab === 'play' ? '' : state.tab,
    ply: state.ply === state.moves.length && state.tried.length === 0 ? '' : String(state.ply),
    ...state.tags,
    dice: state.dice ? String(state.dice) : '',
    moves: state.moves.join(' '),
    tried: state.tried.join(' '),
    rolls: state.rolls,
  });
  fields.push(...state.undone.map((moves): [string, string] => ['undone', moves]));
  return `#${new URLSearchParams(fields.filter(([, value]) => value)).toString()}`;
}

/** Throws for a field that makes no sense. The game's module judges the rules and the moves. */
export function fromLink(link: string, menu: Entry[]): State {
  const fields = new URLSearchParams(link.replace(/^#/, ''));
  const text = (name: string, otherwise = '', form = /^/) => {
    const value = fields.get(name) ?? otherwise;
    if (!form.test(value)) throw new Error(t('noSuch', name, value.slice(0, 40)));
    return value;
  };
  const number = (name: string, otherwise: number) =>
    Number(text(name, String(otherwise), /^\d{1,9}$/));
  const entry = menu.find(({ id }) => id === text('game'));
  if (!entry) throw new Error(t('noSuch', 'game', (text('game') || link).slice(0, 40)));
  const fresh = newGame(entry, undefined, number('board', fields.has('rules') ? 0 : 1) - 1);
  const tags = Object.fromEntries(tagNames.map((name) => [name, text(name)])) as Tags;
  return {
    ...fresh,
    rules: text('rules', fresh.rules),
    start: text('start'),
    // A link from 1.0 has a title in their place.
    tags: { ...tags, event: text('event', text('title')) },
    moves: wordsOf(text('moves')),
    undone: fields.getAll('undone'),
    dice: number('dice', 0),
    rolls: text('rolls'),
    ply: number('ply', toTheEnd),
    tried: wordsOf(text('tried')),
    players: text('players', fresh.players, /^[ho]{1,8}$/),
    level: Number(text('level', String(fresh.level), /^([1-9]|10)$/)),
    paused: fields.has('paused'),
    quick: fields.has('quick'),
    tab: text('tab', fresh.tab, new RegExp(`^(${tabs.join('|')})$`)) as Tab,
  };
}
