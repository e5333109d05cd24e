// Turns what a person does on the board, and with the buttons under it, into moves.
import { BoardView } from './board.js';
import { dialog, enable, html, part, refresh, say } from './dom.js';
import { Hand } from './hand.js';
import { watchPointer } from './pointer.js';
import type { Gesture } from './protocol.js';
import { whyNotNow, whyNotThere } from './refusals.js';
import type { Session } from './session.js';
import { isHuman, positionKey, type View } from './view.js';
import { inGameWords, t } from './words.js';

const arrows: Record<string, string | undefined> = { left: '←', up: '↑', down: '↓', right: '→' };

/** Milliseconds within which a second tap on the same place is taken for part of the first. */
const doubleTap = 450;

export class Mover {
  readonly board = new BoardView(part('board'));
  private held: { key: string; hand: Hand } | undefined;
  private lastTap = { place: '', time: -Infinity };
  private lastButton = '';

  constructor(
    private readonly session: Session,
    private readonly redraw: () => void,
  ) {
    watchPointer(this.board, {
      click: (cell, byPointer) => {
        const time = byPointer ? performance.now() : NaN;
        this.act((view, hand) => this.click(view, hand, cell, time));
      },
      lift: (cell) => {
        this.act((_, hand) => {
          if (hand.sources.has(cell)) this.hold(hand.select(cell));
        });
      },
      swipe: (direction) => {
        this.steer(direction);
      },
    });
  }

  show(view: View): void {
    const { hint, studies } = this.session;
    const { scene } = view;
    const key = `${positionKey(view)} ${view.state.tab} ${String(isHuman(view))}`;
    if (this.held?.key !== key) {
      this.held = { key, hand: new Hand(scene) };
      say(part('message'), '');
      dialog('doubt').close();
    }
    const { hand } = this.held;
    this.board.steers = isHuman(view) && scene.moves.some(({ name }) => arrows[name.toLowerCase()]);
    this.board.show({ view, hand, active: !whyNotNow(view), scores: studies.scores, hint });
    this.showButtons(view, hand);
  }

  /** To where the next move is made. */
  focus(): void {
    if (!part('board').hidden && !(this.board.steers && this.lastButton)) {
      this.board.focus();
      return;
    }
    const buttons = [...part('actions').querySelectorAll('button')];
    const same = buttons.find(({ value }) => value === this.lastButton);
    (same ?? buttons[0] ?? part('actions')).focus({ preventScroll: true });
  }

  /** Plays the move named `left`, `right`, `up` or `down`. */
  steer(direction: string): void {
    this.act((view) => {
      const move = view.scene.moves.find(({ name }) => name.toLowerCase() === direction);
      if (move && isHuman(view)) return this.session.play(move.name);
      say(part('message'), isHuman(view) ? t('noWay') : whyNotNow(view));
      return undefined;
    });
  }

  /** Steps the one piece that can move so many rows down and columns right. */
  step(down: number, right: number): void {
    this.act(async (view, hand) => {
      const [from] = hand.sources;
      const [height, width] = [view.layout.rows.length, view.layout.columns.length];
      const [row, column] = [Math.floor((from ?? 0) / width) + down, ((from ?? 0) % width) + right];
      if (row >= 0 && row < height && column >= 0 && column < width)
        await this.click(view, hand, row * width + column, NaN);
      else say(part('message'), whyNotNow(view) || t('noWay'));
    });
  }

  /** Puts back the piece in hand, and any steps. */
  letGo(): void {
    this.act((view) => {
      this.hold(new Hand(view.scene));
    });
  }

  /** Runs the task once the board shows every earlier move, unless another game has come by then. */
  private act(task: (view: View, hand: Hand) => Promise<void> | void): void {
    const meant = this.session.view?.state;
    this.session.inTurn(async () => {
      const { view } = this.session;
      if (
        view &&
        this.held &&
        view.state.entry === meant?.entry &&
        view.state.rules === meant.rules
      )
        await task(view, this.held.hand);
    });
  }

  private hold(hand: Hand): void {
    if (this.held) this.held.hand = hand;
    say(part('message'), '');
    this.redraw();
  }

  /** `time` is no number for a key. */
  private isDoubleTap(place: string, time: number): boolean {
    return place === this.lastTap.place && time - this.lastTap.time < doubleTap;
  }

  private async click(view: View, hand: Hand, clicked: number, time: number): Promise<void> {
    const width = view.layout.columns.length;
    const drops = view.layout.style === 'drop';
    const place = `cell ${drops ? clicked % width : clicked}`;
    if (this.isDoubleTap(place, time)) return;
    const inColumn = [...hand.routes.keys()].find(
      (cell) => drops && cell % width === clicked % width,
    );
    const cell = inColumn ?? clicked;
    const refusal = whyNotNow(view);
    const outcome = refusal ? undefined : hand.click(cell);
    if (outcome instanceof Hand) {
      this.hold(outcome);
    } else if (outcome) {
      this.lastTap = { place, time };
      await this.choose(view, outcome);
    } else {
      const own = refusal || (await this.session.why(view, cell, document.documentElement.lang));
      say(part('message'), own || whyNotThere(view, hand, cell));
    }
  }

  /** Plays the move, or lists them if there are several. */
  private async choose(view: View, moves: Gesture[]): Promise<void> {
    const [first] = moves;
    if (first && moves.length === 1) return this.session.play(first.name);
    part('choices').replaceChildren(...moves.map((move) => this.buttonFor(view, move)));
    dialog('doubt').showModal();
  }

  private labelOf({ state }: View, { name, passes }: Gesture): string {
    const score = this.session.studies.scores.find((rated) => rated.name === name)?.text ?? '';
    const text = passes ? t('pass') : inGameWords(state.entry, name);
    return `${arrows[name.toLowerCase()] ?? text} ${score}`.trim();
  }

  private buttonFor(view: View, move: Gesture): HTMLButtonElement {
    const { name } = move;
    const choice = html('button', { type: 'button', value: name }, this.labelOf(view, move));
    if (arrows[name.toLowerCase()]) choice.ariaLabel = inGameWords(view.state.entry, name);
    choice.onclick = ({ detail }) => {
      const time = detail > 0 && !arrows[name.toLowerCase()] ? performance.now() : NaN;
      this.lastButton = name;
      this.act((now) => {
        if (this.isDoubleTap('button', time) || !isHuman(now)) return undefined;
        this.lastTap = { place: 'button', time };
        return now.scene.moves.some((legal) => legal.name === name)
          ? this.session.play(name)
          : undefined;
      });
    };
    return choice;
  }

  /** For the moves that the board cannot take; and in the midst of a move, a way back. */
  private showButtons(view: View, hand: Hand): void {
    const { state, scene } = view;
    const isForced = state.tab === 'play' && scene.moves.length === 1 && scene.moves[0]?.passes;
    const offered =
      hand.steps.length > 0 ? hand.whole : scene.moves.filter(({ ways }) => ways.length === 0);
    const isArrow = ({ name }: Gesture) => Object.hasOwn(arrows, name.toLowerCase());
    // All four arrows keep their places, whichever are legal.
    const directions = (this.board.steers ? Object.keys(arrows) : []).map(
      (name) =>
        offered.find((move) => move.name.toLowerCase() === name) ?? {
          name,
          ways: [],
          takes: false,
          passes: false,
        },
    );
    const moves =
      isHuman(view) && !isForced
        ? [...directions, ...offered.filter((move) => !isArrow(move))]
        : [];
    const actions = part('actions');
    const hadFocus = actions.contains(document.activeElement);
    refresh(
      actions,
      [moves.map(({ name }) => name), hand.steps.length > 0, t('takeBack'), state.entry.id],
      () => {
        const back = html('button', { type: 'button' }, t('takeBack'));
        back.onclick = () => {
          this.letGo();
        };
        return [
          ...moves.map((move) => this.buttonFor(view, move)),
          ...(hand.steps.length > 0 ? [back] : []),
        ];
      },
    );
    moves.forEach((move, place) => {
      const button = actions.children[place];
      if (!(button instanceof HTMLButtonElement)) return;
      say(button, this.labelOf(view, move));
      enable(button, offered.includes(move));
      button.classList.toggle('hint', move.name === this.session.hint);
    });
    actions.classList.toggle(
      'reserved',
      !scene.result && (scene.cells.length === 0 || view.layout.rolls !== null),
    );
    if (hadFocus && !actions.querySelector(':focus')) this.focus();
  }
}
