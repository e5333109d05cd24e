// The game on the page, and the searches that go with it. It touches no element.
import { Cancelled, Engine } from './engine.js';
import type { DepthRow, Judged, Ply, Rated, Shown } from './protocol.js';
import { shownMoves, textOf, type State } from './state.js';
import { isFrench, t } from './words.js';

/** A state, and what its module makes of it. */
export interface View extends Shown {
  state: State;
  /** The whole game, where `line` is only as far as the position shown. */
  game: Ply[];
}

export interface SessionEvents {
  /** There is a new `view`. `fresh` if it is of another game. */
  moved(fresh: boolean): void;
  /** A search has found more. */
  learnt(): void;
  /** Another game's module is on its way. */
  loading(): void;
  failed(message: string): void;
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
export const isHuman = ({ state, scene }: View) =>
  state.tab !== 'play' || state.players[scene.mover] === 'h';
const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Asks the rules. Throws if they refuse the state. */
async function look(rules: Engine, wanted: State): Promise<View> {
  const show = (state: State, moves: string[]) =>
    rules.ask(state.entry.module, 'show', {
      ...textOf(state, moves),
      ply: 999999,
      language: isFrench() ? 'fr' : 'en',
    });
  const names = (line: Ply[]) => line.map(({ name }) => name);
  const whole = await show(wanted, wanted.moves);
  const state = { ...wanted, rules: whole.rules, moves: names(whole.line) };
  // The rules may have put in passes.
  if (state.tab === 'play' || wanted.ply >= wanted.moves.length) state.ply = state.moves.length;
  if (state.tab === 'play') state.tried = [];
  const atEnd = state.ply === state.moves.length && state.tried.length === 0;
  return { ...(atEnd ? whole : await show(state, shownMoves(state))), state, game: whole.line };
}

export class Session {
  view: View | undefined;
  scores: Rated[] = [];
  /** Of the game's first moves. */
  judged: Judged[] = [];
  depths: DepthRow[] = [];
  hint = '';
  /** Whether the scores or the depths are still growing. */
  searching = false;

  /** Only for use within `inTurn`. */
  readonly rules = new Engine();
  private readonly searcher = new Engine();
  private readonly judge = new Engine();
  private judging = '';
  private queue = Promise.resolve();

  constructor(private readonly events: SessionEvents) {}

  /** Runs the task after those before it, so that each sees the last one's result. */
  inTurn(task: () => Promise<void>): void {
    this.queue = this.queue.then(task).catch((error: unknown) => {
      this.report(error);
    });
  }

  /** Changes the state as `edit` says, unless that gives nothing. */
  change(edit: (view: View) => Partial<State> | undefined, fresh = false): void {
    this.inTurn(async () => {
      const changes = this.view && edit(this.view);
      if (this.view && changes) await this.go({ ...this.view.state, ...changes }, fresh);
    });
  }

  /** Throws, and changes nothing, if the rules refuse the state. */
  async go(state: State, fresh: boolean): Promise<void> {
    const before = this.view?.state;
    if (before?.entry.module !== state.entry.module) this.events.loading();
    const view = await look(this.rules, state);
    const now = view.state;
    const sameStart =
      before?.entry === now.entry && before.rules === now.rules && before.start === now.start;
    const parting = now.moves.findIndex((move, ply) => move !== before?.moves[ply]);
    this.judged = sameStart ? this.judged.slice(0, parting < 0 ? now.moves.length : parting) : [];
    this.view = view;
    this.scores = [];
    this.depths = [];
    this.hint = '';
    this.searching = false;
    this.searcher.cancel();
    this.events.moved(fresh);
    this.background(this.goOn(view));
    this.background(this.review(view));
  }

  /** Plays a move of the position `from`, unless that has been left. */
  play(from: View, name: string): void {
    this.change(({ state }) => {
      if (this.view !== from) return undefined;
      if (state.tab === 'play') return { moves: [...state.moves, name] };
      const follows = state.tried.length === 0 && state.moves[state.ply] === name;
      return follows ? { ply: state.ply + 1 } : { tried: [...state.tried, name] };
    });
  }

  askHint(): void {
    const view = this.view;
    if (!view) return;
    this.background(
      this.think(view, 10).then((name) => {
        this.hint = name;
        this.events.learnt();
      }),
    );
  }

  measure(): void {
    if (!this.view) return;
    const { state } = this.view;
    this.depths = [];
    const rows = this.searcher.ask(
      state.entry.module,
      'depth',
      textOf(state, shownMoves(state)),
      (row) => {
        this.depths.push(row);
        this.events.learnt();
      },
    );
    this.background(this.whileSearching(rows));
  }

  private think({ state }: View, level: number): Promise<string> {
    return this.searcher.ask(state.entry.module, 'think', { ...textOf(state, state.moves), level });
  }

  /** Does what needs no person: a forced pass, the computer's move, or an analysis. */
  private async goOn(view: View): Promise<void> {
    const { state, scene } = view;
    const [only] = scene.moves;
    if (!only) return;
    if (state.tab === 'analyse') {
      const asks = textOf(state, shownMoves(state));
      const search = this.searcher.ask(state.entry.module, 'analyse', asks, (scores) => {
        const older = this.scores.filter(
          ({ name }) => !scores.some((score) => score.name === name),
        );
        this.scores = [...scores, ...older];
        this.events.learnt();
      });
      await this.whileSearching(search);
    } else if (state.tab === 'play' && scene.moves.length === 1 && only.cells.length === 0) {
      await pause(500);
      this.play(view, only.name);
    } else if (!isHuman(view)) {
      // A reply that came at once could not be told from the move before it.
      const [name] = await Promise.all([this.think(view, state.level), pause(250)]);
      this.play(view, name);
    }
  }

  private async review({ state }: View): Promise<void> {
    const asks = textOf(state, state.moves);
    const task = state.tab === 'analyse' ? JSON.stringify([state.entry.id, asks]) : '';
    if (task === this.judging) return;
    this.judging = task;
    this.judge.cancel();
    if (!task || this.judged.length === state.moves.length) return;
    await this.judge.ask(
      state.entry.module,
      'review',
      { ...asks, from: this.judged.length },
      (move) => {
        this.judged.push(move);
        this.events.learnt();
      },
    );
  }

  private async whileSearching(search: Promise<null>): Promise<void> {
    this.searching = true;
    this.events.learnt();
    await search;
    this.searching = false;
    this.events.learnt();
  }

  private background(work: Promise<void>): void {
    work.catch((error: unknown) => {
      this.report(error);
    });
  }

  private report(error: unknown): void {
    if (!(error instanceof Cancelled)) this.events.failed(t('failed', messageOf(error)));
  }
}
