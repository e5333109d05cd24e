// The long searches: a position's scores, a game's review, and the cost of each depth. What they have
// found is kept here, so that it outlives a stop, another tab and another language.
import type { Engine } from './engine.js';
import type { DepthRow, Judged, Mark, Rated } from './protocol.js';
import { shownMoves, textOf, type State } from './state.js';
import { positionKey, type View } from './view.js';

export interface StudyEvents {
  engine(): Engine;
  changed(): void;
  failed(error: unknown): void;
}

/** One search at a time. Its key says what for, so that the same is not begun twice. */
class Job {
  busy = false;
  private run = { key: '' };
  readonly engine: Engine;

  constructor(private readonly events: StudyEvents) {
    this.engine = events.engine();
  }

  /** Without `work`, it only stops. */
  want(key: string, work?: (engine: Engine) => Promise<unknown>): void {
    if (key === this.run.key) return;
    const run = (this.run = { key });
    this.engine.cancel();
    this.busy = work !== undefined;
    void work?.(this.engine)
      .catch((error: unknown) => {
        this.events.failed(error);
      })
      .then(() => {
        if (this.run === run) this.busy = false;
        this.events.changed();
      });
  }
}

interface Analysis {
  /** Best first. */
  scores: Rated[];
  finished: boolean;
}

const mostAnalyses = 200;

export class Studies {
  /** Of the game's first moves. */
  judged: Judged[] = [];
  /** The rows so far, and the state whose position they are for. */
  measured: { state: State; rows: DepthRow[] } | undefined;
  /** The person has stopped the analysis and the review. */
  stopped = false;

  private view: View | undefined;
  /** By ply: the marks that an analysis has proved. */
  private proved: (Mark | undefined)[] = [];
  private readonly analyses = new Map<string, Analysis>();
  private readonly analyst: Job;
  private readonly judge: Job;
  private readonly timer: Job;

  constructor(private readonly events: StudyEvents) {
    this.analyst = new Job(events);
    this.judge = new Job(events);
    this.timer = new Job(events);
  }

  get scores(): Rated[] {
    const { view } = this;
    return view?.state.tab === 'analyse'
      ? (this.analyses.get(positionKey(view))?.scores ?? [])
      : [];
  }

  get isAnalysing(): boolean {
    return this.analyst.busy || this.judge.busy;
  }

  get isMeasuring(): boolean {
    return this.timer.busy;
  }

  get isSlow(): boolean {
    return this.jobs.some(({ engine }) => engine.slow);
  }

  markAt(ply: number): Mark | undefined {
    return this.proved[ply] ?? this.judged[ply];
  }

  /** Keeps what still holds for the view, and starts what it lacks. */
  follow(view: View, isAnotherGame: boolean): void {
    const [before, now] = [this.view?.state, view.state];
    const sameStart =
      before?.entry.module === now.entry.module &&
      before.rules === now.rules &&
      before.start === now.start;
    const parting = now.moves.findIndex((move, ply) => move !== before?.moves[ply]);
    const common = parting < 0 ? now.moves.length : parting;
    this.judged = sameStart ? this.judged.slice(0, common) : [];
    this.proved = sameStart ? this.proved.slice(0, common) : [];
    this.view = view;
    if (isAnotherGame) this.stopped = false;
    // Other searches would spoil its times.
    if (now.tab !== 'depth') this.timer.want('');
    this.analyse(view);
    this.review(view);
  }

  toggleAnalysis(): void {
    this.stopped = !this.stopped;
    if (this.view) this.follow(this.view, false);
    this.events.changed();
  }

  /** Starts to measure the position shown, or stops. */
  toggleMeasure(): void {
    const wasBusy = this.timer.busy;
    this.timer.want('');
    if (!wasBusy && this.view) {
      const { state } = this.view;
      const rows: DepthRow[] = [];
      this.timer.want('measure', (engine) =>
        engine.ask(state.entry.module, 'depth', textOf(state, shownMoves(state)), (row) => {
          rows.push(row);
          this.measured = { state, rows };
          this.events.changed();
        }),
      );
    }
    this.events.changed();
  }

  /** Ends every worker. The next `follow` goes on from what has been found. */
  close(): void {
    for (const job of this.jobs) {
      job.want('');
      job.engine.close();
    }
  }

  private get jobs(): Job[] {
    return [this.analyst, this.judge, this.timer];
  }

  private analyse(view: View): void {
    const { state, scene } = view;
    const key = positionKey(view);
    const analysis = this.analyses.get(key) ?? { scores: [], finished: false };
    const played = state.tried.length === 0 ? (state.moves[state.ply] ?? '') : '';
    const isDone =
      analysis.finished && (!played || this.proved[state.ply] || !analysis.scores[0]?.exact);
    if (state.tab !== 'analyse' || this.stopped || scene.result || scene.roll !== null || isDone) {
      this.analyst.want('');
      return;
    }
    this.analyses.delete(key);
    this.analyses.set(key, analysis);
    for (const oldest of [...this.analyses.keys()].slice(0, -mostAnalyses))
      this.analyses.delete(oldest);
    this.analyst.want(`${key} ${played}`, async (engine) => {
      const asks = { ...textOf(state, shownMoves(state)), played };
      const reached = merit(analysis.scores);
      await engine.ask(state.entry.module, 'analyse', asks, ({ scores, proved }) => {
        if (proved) this.proved[state.ply] = proved;
        // A search that was stopped begins again, and shows nothing until it has caught up.
        if (merit(scores) >= reached) {
          const older = analysis.scores.filter(
            ({ name }) => !scores.some((score) => score.name === name),
          );
          analysis.scores = [...scores, ...older];
        }
        this.events.changed();
      });
      analysis.finished = true;
    });
  }

  private review({ state }: View): void {
    const asks = textOf(state, state.moves);
    if (state.tab !== 'analyse' || this.stopped || this.judged.length === state.moves.length) {
      this.judge.want('');
      return;
    }
    this.judge.want(JSON.stringify([state.entry.module, asks]), (engine) =>
      engine.ask(state.entry.module, 'review', { ...asks, from: this.judged.length }, (move) => {
        this.judged.push(move);
        this.events.changed();
      }),
    );
  }
}

const merit = ([best]: Rated[]) => (best?.exact ? Infinity : (best?.depth ?? 0));
