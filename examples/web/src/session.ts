// The game on the page, and the computer that plays it. It touches no element.
import { abandonDownloads, Broken, filesOf, messageOf } from './downloads.js';
import { Cancelled, Engine } from './engine.js';
import { shownMoves, textOf, withMoves, wordsOf, type State } from './state.js';
import { Studies } from './studies.js';
import { isGivenUp, isHuman, look, positionKey, type View } from './view.js';

/** A state is the `next` of the game on the page, or `another` game, or one that came `linked`. */
export type Arrival = 'next' | 'another' | 'linked';

export interface SessionEvents {
  /** There is a new `view`. */
  moved(view: View, arrival: Arrival, before?: View): void;
  /** Something else that is shown has changed. */
  changed(): void;
}

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Session {
  view: View | undefined;
  hint = '';
  /** What has gone wrong, until `retry` or the next change. */
  failure = '';
  /** The state that the rules have been asked about, and have neither shown nor refused. */
  wanted: { state: State; arrival: Arrival } | undefined;

  readonly studies = new Studies({
    engine: () => this.engine(true),
    changed: () => {
      this.events.changed();
    },
    failed: (error) => {
      this.report(error);
    },
  });
  /** Only for use within `inTurn`. */
  readonly rules = this.engine(false);
  private readonly player = this.engine(true);
  /** What the computer, or the dice, are busy with. */
  private errand = { key: '' };
  private queue = Promise.resolve();

  constructor(private readonly events: SessionEvents) {}

  get isLoading(): boolean {
    return (
      this.wanted !== undefined && this.wanted.state.entry.module !== this.view?.state.entry.module
    );
  }

  get isSlow(): boolean {
    return this.rules.slow || this.player.slow || this.studies.isSlow;
  }

  /** Runs the task after those before it, so that each sees the last one's result. */
  inTurn(task: () => Promise<void> | void): void {
    this.queue = this.queue.then(task).catch((error: unknown) => {
      this.report(error);
    });
  }

  /** Changes the state as `edit` says, unless that gives nothing. */
  change(edit: (view: View) => Partial<State> | undefined, arrival: Arrival = 'next'): void {
    this.inTurn(async () => {
      const changes = this.view && edit(this.view);
      if (this.view && changes) await this.go({ ...this.view.state, ...changes }, arrival);
    });
  }

  /** For a task that brings another game: it need not wait for one that is still on its way. */
  instead(task: () => Promise<void>): void {
    if (this.isLoading || this.rules.slow) this.rules.cancel();
    this.inTurn(task);
  }

  /** Throws, and changes nothing, if the rules refuse the state. */
  async go(state: State, arrival: Arrival): Promise<void> {
    const before = this.view;
    this.wanted = { state, arrival };
    if (this.failure) this.forgetFailure();
    if (this.isLoading) this.events.changed();
    const view = await look(this.rules, state).catch((error: unknown) => {
      if (error instanceof Broken) this.failure = error.message;
      else this.wanted = undefined;
      this.events.changed();
      throw error;
    });
    // They are wanted soon. Whoever needs them will tell of any failure.
    if (this.isLoading) filesOf(state.entry.module).catch(() => undefined);
    this.wanted = undefined;
    this.view = view;
    if (!before || positionKey(before) !== positionKey(view) || view.state.tab !== 'play')
      this.hint = '';
    this.studies.follow(view, arrival !== 'next');
    this.goOn(view, arrival !== 'next');
    this.events.moved(view, arrival, before);
  }

  /** Starts afresh whatever has failed, or hangs. */
  retry(): void {
    const wanted = this.wanted;
    this.rules.close();
    this.forgetFailure();
    abandonDownloads();
    this.inTurn(async () => {
      const state = wanted?.state ?? this.view?.state;
      if (state) await this.go(state, wanted?.arrival ?? 'next');
    });
  }

  /** Plays a move of the position shown, or outside a game only tries it. Only for use within `inTurn`. */
  async play(name: string): Promise<void> {
    if (!this.view) return;
    const { state } = this.view;
    if (state.tab === 'play')
      return this.go({ ...withMoves(state, [...state.moves, name]), undone: [] }, 'next');
    const follows = state.tried.length === 0 && state.moves[state.ply] === name;
    await this.go(
      { ...state, ...(follows ? { ply: state.ply + 1 } : { tried: [...state.tried, name] }) },
      'next',
    );
  }

  /** Back to a person's last choice. Without people, it takes back one move, and pauses. */
  undo(): void {
    this.inTurn(async () => {
      const ply = this.view && undoPoint(this.view);
      if (!this.view || ply === undefined) return;
      const { moves, undone, players, tags } = this.view.state;
      const state: State = {
        ...withMoves(this.view.state, moves.slice(0, ply)),
        undone: [moves.slice(ply).join(' '), ...undone],
        paused: !players.includes('h'),
        tags: { ...tags, result: '' },
      };
      await this.go(state, tags.result ? 'another' : 'next');
    });
  }

  redo(): void {
    this.change(({ state }) => {
      const [moves, ...undone] = state.undone;
      return moves
        ? { ...withMoves(state, [...state.moves, ...wordsOf(moves)]), undone }
        : undefined;
    });
  }

  askHint(): void {
    this.inTurn(() => {
      const view = this.view;
      if (!view || !isHuman(view)) return;
      this.background(
        this.think(view, 10).then((name) => {
          this.hint = name;
          this.events.changed();
        }),
      );
    });
  }

  /** The game's own reason against a cell, if it gives one. Only for use within `inTurn`. */
  why({ state }: View, cell: number, language: string): Promise<string> {
    const asks = { ...textOf(state, shownMoves(state)), cell, language };
    return this.rules.ask(state.entry.module, 'why', asks);
  }

  /** The searches then start again with the next view. */
  private forgetFailure(): void {
    this.failure = '';
    this.errand = { key: '' };
    this.player.close();
    this.studies.close();
    this.events.changed();
  }

  private engine(plays: boolean): Engine {
    return new Engine(plays, () => {
      this.events.changed();
    });
  }

  private think({ state }: View, level: number): Promise<string> {
    return this.player.ask(state.entry.module, 'think', { ...textOf(state, state.moves), level });
  }

  /** Does what needs no person: a roll, a forced pass, or the computer's move. */
  private goOn(view: View, afresh: boolean): void {
    const { state, scene } = view;
    const key = JSON.stringify([
      positionKey(view),
      state.tab,
      state.players[scene.mover],
      state.level,
      state.paused,
    ]);
    if (key === this.errand.key && !afresh) return;
    const errand = (this.errand = { key });
    this.player.cancel();
    const [only] = scene.moves;
    if (!only || state.tab !== 'play' || isGivenUp(view)) return;
    if (state.paused && state.players[scene.mover] === 'o') return;
    const forced = scene.roll ?? (scene.moves.length === 1 && only.passes ? only.name : null);
    if (forced === null && isHuman(view)) return;
    const choice = Promise.resolve(forced ?? this.think(view, state.level));
    this.background(
      Promise.all([choice, pause(waitBefore(view, forced !== null))]).then(([name]) => {
        this.inTurn(async () => {
          if (errand === this.errand) await this.play(name);
        });
      }),
    );
  }

  private background(work: Promise<void>): void {
    work.catch((error: unknown) => {
      this.report(error);
    });
  }

  private report(error: unknown): void {
    if (error instanceof Cancelled) return;
    this.failure = messageOf(error);
    this.events.changed();
  }
}

/** In milliseconds. What came at once could not be told from the move before it. */
function waitBefore({ state, layout, scene }: View, isForced: boolean): number {
  if (state.quick) return 0;
  if (scene.roll !== null) return 450;
  const isEasyToFollow =
    layout.seats <= 2 &&
    scene.cells.length > 0 &&
    layout.rolls !== 'dice' &&
    layout.rolls !== 'named';
  if (!isEasyToFollow) return 800;
  return isForced ? 500 : 250;
}

/** The number of moves that an Undo keeps, if there is any to take back. */
export function undoPoint({ state: { players }, game }: View): number | undefined {
  return game
    .flatMap(({ seat, kind }, ply) =>
      kind === 'move' && (players[seat] === 'h' || !players.includes('h')) ? [ply] : [],
    )
    .at(-1);
}
