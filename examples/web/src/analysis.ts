// The Analyse tab: each move's score, the graph, and the game's moves with their marks.
import { drawChart, placeOnChart } from './chart.js';
import { button, enable, html, offer, part, refresh, say, select } from './dom.js';
import { numberText, sidesOf } from './names.js';
import type { Mark, Ply } from './protocol.js';
import type { Session } from './session.js';
import { chip } from './stage.js';
import { noTags, shownMoves, type State } from './state.js';
import type { Studies } from './studies.js';
import { positionKey, type View } from './view.js';
import { inGameWords, t } from './words.js';

const mostScores = 60;

/** A rough one has a tilde. */
const markText = (found?: Mark) => (found?.mark ? (found.exact ? '' : '~') + found.mark : '');

/** So many buttons. Those that are there stay, so that one in focus, or under a finger, is not lost. */
function buttonsIn(list: HTMLElement, count: number): HTMLElement[] {
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(html('button', { type: 'button' }));
  return [...list.querySelectorAll('button')];
}

export class Analysis {
  constructor(private readonly session: Session) {
    const onClick = (id: string, edit: (state: State) => Partial<State>) => {
      button(id).onclick = () => {
        session.change(({ state }) => edit(state));
      };
    };
    onClick('first', () => ({ ply: 0, tried: [] }));
    onClick('end', ({ moves }) => ({ ply: moves.length, tried: [] }));
    onClick('return', ({ tried, moves }) =>
      tried.length > 0 ? { tried: [] } : { ply: moves.length },
    );
    button('back').onclick = () => {
      this.stepBack();
    };
    button('forward').onclick = () => {
      this.stepOn();
    };
    button('from-here').onclick = () => {
      session.change(
        ({ state, scene }) => ({
          moves: shownMoves(state),
          ply: shownMoves(state).length,
          tried: [],
          undone: [],
          tags: noTags,
          tab: 'play',
          paused: false,
          players: state.players.replace(/./g, (_, seat) => (seat === scene.mover ? 'h' : 'o')),
        }),
        'another',
      );
    };
    button('stop').onclick = () => {
      session.studies.toggleAnalysis();
    };
    // The picture is drawn anew all the time, so it is its frame that hears a click.
    part('graph').onclick = (event) => {
      this.goTo(placeOnChart(part('graph'), event, session.view?.game.length ?? 0));
    };
    select('viewpoint').onchange = () => {
      if (session.view) this.show(session.view);
    };
  }

  /** The rolls after a tried move go with it. */
  stepBack(): void {
    this.session.change(({ state: { ply, tried }, line }) => {
      if (tried.length === 0) return { ply: Math.max(ply - 1, 0) };
      const last = line
        .slice(ply)
        .map(({ kind }) => kind === 'roll')
        .lastIndexOf(false);
      return { tried: tried.slice(0, Math.max(last, 0)) };
    });
  }

  stepOn(): void {
    this.session.change(({ state: { ply, tried } }) =>
      tried.length > 0 ? undefined : { ply: ply + 1 },
    );
  }

  show(view: View): void {
    const { studies } = this.session;
    say(button('stop'), t(studies.stopped ? 'goOn' : 'stop'));
    enable(button('stop'), studies.stopped || studies.isAnalysing);
    this.showScores(view, studies);
    part('review').hidden = view.game.length === 0;
    this.showMoves(view, studies);
    const hasPayoffs = view.layout.rolls !== null || !view.layout.zeroSum;
    part('viewpoint-field').hidden = !hasPayoffs || view.layout.seats === 1;
    part('ledger').hidden = !hasPayoffs;
    if (hasPayoffs) showPayoffs(view, studies);
    else showLead(view, studies);
  }

  private goTo(ply: number): void {
    this.session.change(() => ({ ply, tried: [] }));
  }

  private showScores(view: View, { scores, stopped, isAnalysing }: Studies): void {
    const mover = sidesOf(view)[view.scene.mover] ?? '';
    const [best] = scores;
    const notes = stopped ? [t('stopped')] : [];
    if (best)
      notes.push(
        scores.every(({ exact }) => exact) ? t('solved', mover) : t('atDepth', best.depth, mover),
      );
    if (scores.some(({ text }) => /[WL]/.test(text))) notes.push(t('distances'));
    if (best && (view.layout.rolls || !view.layout.zeroSum)) notes.push(t('expected'));
    say(part('progress'), notes.join(' '));
    part('progress').classList.toggle('busy', isAnalysing);
    part('lines').hidden = view.scene.result !== null;
    buttonsIn(part('lines'), Math.min(scores.length, mostScores)).forEach((item, rank) => {
      const { name = '', text = '', line = '' } = scores[rank] ?? {};
      const moves = line
        .split(' ')
        .map((move) => inGameWords(view.state.entry, move))
        .join(' ');
      refresh(item, [text, moves], () => [
        html('small', {}, String(rank + 1)),
        html('b', {}, text),
        ` ${moves}`,
      ]);
      item.onclick = () => {
        this.session.inTurn(async () => {
          if (this.session.view && positionKey(this.session.view) === positionKey(view))
            await this.session.play(name);
        });
      };
    });
  }

  private showMoves({ state, game }: View, studies: Studies): void {
    const sentence = (ply: number) => {
      const found = studies.markAt(ply);
      const move = t('move', ply + 1, inGameWords(state.entry, game[ply]?.name ?? ''));
      if (!found?.mark) return move;
      const best = inGameWords(state.entry, found.best);
      return `${move} ${markText(found)}, ${t(found.exact ? 'better' : 'seemsBetter', best)}`;
    };
    const list = part('moves');
    buttonsIn(list, game.length).forEach((item, ply) => {
      const [found, label] = [studies.markAt(ply), sentence(ply)];
      const isCurrent = ply + 1 === state.ply;
      item.tabIndex = ply + 1 === Math.max(state.ply, 1) ? 0 : -1;
      refresh(item, [label, isCurrent, game[ply]?.kind], () => {
        item.ariaLabel = item.title = label;
        item.className = `${game[ply]?.kind ?? ''} ${found?.mark ? 'mistake' : ''} ${found?.exact ? '' : 'rough'}`;
        item.setAttribute('aria-current', String(isCurrent));
        item.onclick = () => {
          this.goTo(ply + 1);
        };
        if (isCurrent) list.scrollTop = item.offsetTop - 50;
        return [
          html('small', {}, String(ply + 1)),
          inGameWords(state.entry, game[ply]?.name ?? '') + markText(found),
        ];
      });
    });
    const hasMark = state.tried.length === 0 && studies.markAt(state.ply - 1)?.mark;
    say(part('verdict'), hasMark ? `${sentence(state.ply - 1)}.` : '');
  }
}

function drawGame(
  view: View,
  studies: Studies,
  label: string,
  lines: number[][],
  levels: number[],
  seat?: number,
): void {
  const [values = []] = lines;
  say(part('caption'), `${label} ${t('dots')}`);
  part('graph').replaceChildren(
    drawChart({
      label,
      lastX: view.game.length,
      levels: levels.map((y) => [
        y,
        numberText(
          y,
          levels.some((level) => level < 0),
        ),
      ]),
      lines: lines.map((line) => line.map((y, x) => ({ x, y })).filter(({ y }) => !isNaN(y))),
      dots: values.flatMap((y, x) => {
        const found = studies.markAt(x - 1);
        const isOwn = seat === undefined || view.game[x - 1]?.seat === seat;
        return found?.mark && isOwn ? [{ x, y, hollow: !found.exact }] : [];
      }),
      cursor: view.state.ply,
    }),
  );
}

function showLead(view: View, studies: Studies): void {
  let reach = 4;
  while (
    studies.judged.some(({ values: [lead = 0], decided }) => !decided && Math.abs(lead) > reach)
  )
    reach *= 2;
  const leads = [NaN, ...studies.judged.map(({ values: [lead = 0] }) => lead)];
  part('graph').classList.remove('with-luck');
  drawGame(view, studies, t('graph', sidesOf(view)[0] ?? ''), [leads], [-reach, 0, reach]);
}

const isMoveOf = (seat: number, ply?: Ply) => ply?.kind === 'move' && ply.seat === seat;

/** What one seat could expect; and beside it, where its rolls alone would have taken it. */
function showPayoffs(view: View, studies: Studies): void {
  const { state, layout, game } = view;
  const { judged } = studies;
  const sides = sidesOf(view);
  const chosen = select('viewpoint').value;
  const seat = sides[Number(chosen || NaN)]
    ? Number(chosen)
    : Math.max(state.players.indexOf('h'), 0);
  offer(
    select('viewpoint'),
    sides.map((name, index) => [String(index), name]),
    String(seat),
  );

  const gains = (of: number) =>
    judged.map(({ values, before }) => (values[of] ?? 0) - (before[of] ?? 0));
  const luckOf = (of: number) =>
    gains(of).map((gain, ply) => (game[ply]?.kind === 'roll' ? gain : 0));
  const lossOf = (of: number) =>
    gains(of).map((gain, ply) => (isMoveOf(of, game[ply]) ? Math.min(gain, 0) : 0));
  const start = judged[0]?.before[seat] ?? 0;
  let byLuck = start;
  const lines = [[start, ...judged.map(({ values }) => values[seat] ?? 0)]];
  if (layout.rolls) lines.push([start, ...luckOf(seat).map((luck) => (byLuck += luck))]);
  const all = lines.flat();
  // A puzzle's score may stay far from 0.
  const low = all.reduce((least, y) => Math.min(least, y), layout.seats > 1 ? 0 : start);
  const high = all.reduce((most, y) => Math.max(most, y), low + 1);
  const step = 10 ** Math.floor(Math.log10(high - low)) / 2;
  const ends = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  const label =
    t(layout.seats > 1 ? 'payoffGraph' : 'scoreGraph', sides[seat] ?? '') +
    (layout.rolls ? ` ${t('luckLine')}` : '');
  drawGame(
    view,
    studies,
    label,
    lines,
    [...new Set(low < 0 ? [...ends, 0] : ends)].sort((one, other) => one - other),
    seat,
  );
  part('graph').classList.toggle('with-luck', lines.length > 1);

  const sum = (numbers: number[]) =>
    numberText(
      numbers.reduce((total, value) => total + value, 0),
      true,
    );
  part('luck-head').hidden = !layout.rolls;
  part('accounts').replaceChildren(
    ...sides.map((name, of) => {
      const mistakes = game.filter((ply, at) => ply.seat === of && studies.markAt(at)?.mark).length;
      const figures = [
        ...(layout.rolls ? [sum(luckOf(of))] : []),
        sum(lossOf(of)),
        String(mistakes),
      ];
      return html(
        'tr',
        {},
        html('td', {}, chip(of), ` ${name}`),
        ...figures.map((text) => html('td', {}, text)),
      );
    }),
  );
}
