// A state, and what its module makes of it.
import type { Engine } from './engine.js';
import type { Ply, Shown } from './protocol.js';
import { shownMoves, textOf, withMoves, type State } from './state.js';

export interface View extends Shown {
  state: State;
  /** The whole game, where `line` is only as far as the position shown. */
  game: Ply[];
}

/** Whether the game's file ends it here, as by a resignation. */
export const isGivenUp = ({ state, scene, line }: View) =>
  state.tags.result !== '' &&
  scene.result === null &&
  line.length === state.moves.length &&
  (state.tab === 'play' || state.tried.length === 0);

/** Whether the next move is a person's. */
export function isHuman(view: View): boolean {
  const { state, scene } = view;
  if (scene.result) return false;
  if (state.tab !== 'play') return true;
  return state.players[scene.mover] === 'h' && scene.roll === null && !isGivenUp(view);
}

/** It is the same for two views of one position. */
export const positionKey = ({ state }: View) =>
  JSON.stringify([state.entry.module, textOf(state, shownMoves(state))]);

/** Where the seats were for another game, the first is a person's, unless all were alike. */
function seated(players: string, seats: number): string {
  if (players.length === seats) return players;
  return seats > 1 && /^(.)\1+$/.test(players)
    ? players.charAt(0).repeat(seats)
    : 'h'.padEnd(seats, 'o');
}

const namesOf = (line: Ply[]) => line.map(({ name }) => name);

/** Asks the rules. Throws if they refuse the state. */
export async function look(rules: Engine, wanted: State): Promise<View> {
  let state = { ...wanted, dice: wanted.dice || 1 + Math.floor(Math.random() * 999_999_998) };
  const show = (moves: string[]) =>
    rules.ask(state.entry.module, 'show', {
      ...textOf(state, moves),
      dice: state.dice,
      rolls: state.rolls,
    });
  let whole = await show(wanted.moves);
  const { layout, line } = whole;
  // The rules may have put in passes.
  state.moves = namesOf(line);
  if (wanted.ply === wanted.moves.length || wanted.ply > line.length) state.ply = line.length;
  state.rules = whole.rules;
  state.players = seated(state.players, layout.seats);
  if (!layout.rolls) state.dice = 0;
  if (!wanted.dice) state.rolls = namesOf(line.filter(({ kind }) => kind === 'roll')).join(' ');

  if (state.tab === 'play') {
    // A roll that shows on the board is part of the move before it.
    while (whole.scene.roll !== null && layout.rolls === 'drops' && !state.tags.result) {
      state = withMoves(state, [...state.moves, whole.scene.roll]);
      whole = await show(state.moves);
    }
    return { ...whole, state, game: whole.line };
  }
  const atEnd = state.ply === state.moves.length && state.tried.length === 0;
  let shown = atEnd ? whole : await show(shownMoves(state));
  while (shown.scene.roll !== null && state.tried.length > 0) {
    state.tried = [...state.tried, shown.scene.roll];
    shown = await show(shownMoves(state));
  }
  return { ...shown, state, game: line };
}
