// All that stands round the board: the seats, the dice, the news, and the final order.
import { html, part, refresh, say } from './dom.js';
import { lookOf, numberText, resultOf, sidesOf } from './names.js';
import type { Counter, Ply, Result } from './protocol.js';
import { isGivenUp, isHuman, type View } from './view.js';
import { inGameWords, t } from './words.js';

export const chip = (seat: number) => html('span', { class: `chip seat${seat}` });

/** Which of a die's nine places have a pip, for each face. */
const pips = ['', '4', '26', '246', '0268', '02468', '023568'];

function drawDie(face: number): HTMLElement {
  const places = Array.from({ length: 9 }, (_, place) =>
    html('i', pips[face]?.includes(String(place)) ? { class: 'pip' } : {}),
  );
  return html('span', { class: 'die' }, ...(face === 0 ? ['0'] : places));
}

/** A roll that shows on the board is not spoken of. */
const toldPlies = ({ line, layout }: View) =>
  layout.rolls === 'drops' ? line.filter(({ kind }) => kind !== 'roll') : line;

/** The last roll. It fades once it has been used. */
function showDice(view: View): void {
  const { layout, line, state } = view;
  const last = line.map(({ kind }) => kind).lastIndexOf('roll');
  const roll = line[last];
  const dice = part('dice');
  dice.hidden = layout.rolls === null || layout.rolls === 'drops';
  dice.classList.toggle('used', last !== line.length - 1);
  refresh(dice, [last, roll, layout.rolls], () => {
    if (!roll) return [];
    const faces = (roll.name.match(/\d/g) ?? []).map((digit) => drawDie(Number(digit)));
    const name = html('span', { class: 'die' }, inGameWords(state.entry, roll.name));
    return [chip(roll.seat), ...(layout.rolls === 'dice' ? faces : [name])];
  });
}

function countersOf({ state, scene }: View, seat: number): Node[] {
  const draw = ({ name, value }: Counter) =>
    html(
      'span',
      { class: 'counter' },
      ...(name ? [html('small', {}, inGameWords(state.entry, name)), ' '] : []),
      html('b', {}, numberText(value)),
    );
  return scene.counters.filter((counter) => counter.seat === seat).map(draw);
}

const winnersOf = ({ payoffs }: Result) =>
  payoffs.flatMap((payoff, seat) => (payoff === Math.max(...payoffs) ? [seat] : []));

function showSeats(view: View): void {
  const { state, scene, layout } = view;
  const sides = sidesOf(view);
  const winners = scene.result ? winnersOf(scene.result) : [scene.mover];
  const seats = sides.map((name, seat) => {
    const isMachine = state.players[seat] === 'o' && state.tab === 'play';
    const item = html(
      'li',
      { class: winners.includes(seat) && winners.length < sides.length ? 'turn' : '' },
      chip(seat),
      name,
    );
    // The pieces bear these numbers too, for those who cannot tell the colours apart.
    if (layout.seats > 2 && scene.cells.length > 0)
      item.firstElementChild?.append(String(seat + 1));
    if (isMachine)
      item.append(
        html('span', {
          class: 'machine',
          role: 'img',
          'aria-label': t('computer'),
          title: t('computer'),
        }),
      );
    item.append(...countersOf(view, seat));
    return item;
  });
  part('sides').hidden = layout.seats === 1;
  part('sides').replaceChildren(...seats);
  part('counters').replaceChildren(
    ...countersOf(view, -1),
    ...(layout.seats === 1 ? countersOf(view, 0) : []),
  );
}

function verdictOf(view: View, result: Result): string {
  const { layout, scene } = view;
  const [sides, winners] = [sidesOf(view), winnersOf(result)];
  const best = numberText(Math.max(...result.payoffs));
  if (layout.seats === 1) return t('finalScore', best);
  const counts = scene.counters.filter(({ seat }) => seat >= 0).map(({ value }) => value);
  const hasCount = layout.style === 'discs' && layout.zeroSum;
  const count = hasCount ? `, ${counts.sort((one, other) => other - one).join('–')}` : '';
  if (winners.length === layout.seats)
    return t('drawn', result.repeated ? t('byRepetition') : count);
  const names = winners.map((seat) => sides[seat]).join(', ');
  if (winners.length > 1) return t('share', names);
  return t('wins', names, count || (result.margin ? t('by', best) : ''));
}

function newsOf(view: View): string[] {
  const { state, layout } = view;
  const plies = toldPlies(view);
  const sides = sidesOf(view);
  const sentence = ({ name, seat, kind }: Ply) =>
    t(
      ({ move: 'played', pass: 'passed', roll: 'rolled' } as const)[kind],
      sides[seat] ?? '',
      kind === 'roll' && layout.rolls === 'dice'
        ? (name.match(/\d/g) ?? []).join('-')
        : inGameWords(state.entry, name),
    );
  // A pass is told until the move after it has been answered.
  const count = plies.slice(-2).some(({ kind }) => kind === 'pass') ? 2 : 1;
  return plies
    .slice(-count)
    .filter(({ kind }) => layout.seats > 1 || kind === 'roll')
    .map(sentence);
}

function turnOf(view: View): string {
  const { state, scene, layout } = view;
  const mover = sidesOf(view)[scene.mover] ?? '';
  if (scene.result) return verdictOf(view, scene.result);
  if (isGivenUp(view)) return t('stated', resultOf(state.tags));
  if (state.tab === 'play' && state.paused && state.players[scene.mover] === 'o')
    return t('pausedAt', mover);
  if (scene.roll !== null) return state.tab === 'play' ? t('rolling', mover) : t('chooseRoll');
  if (layout.seats === 1) return t(isHuman(view) ? 'yourMove' : 'computerThinks');
  return t(isHuman(view) ? 'toPlay' : 'thinking', mover);
}

/** By payoffs; and behind the winners, by points. Seats that are level in both share a place. */
function showOrder(view: View): void {
  const { layout, scene } = view;
  const payoffs = layout.zeroSum || layout.seats === 1 ? [] : (scene.result?.payoffs ?? []);
  const seats = payoffs.map((payoff, seat) => {
    const points =
      scene.counters.find((counter) => counter.seat === seat && !counter.name)?.value ?? 0;
    return { payoff, seat, points: payoff === Math.max(...payoffs) ? 0 : points };
  });
  type Standing = (typeof seats)[number];
  const compare = (one: Standing, other: Standing) =>
    other.payoff - one.payoff || other.points - one.points;
  part('order').replaceChildren(
    ...seats.sort(compare).map((standing) => {
      const { payoff, seat } = standing;
      const place = 1 + seats.filter((other) => compare(other, standing) < 0).length;
      const gets = html('span', { class: 'quiet' }, t('gets', numberText(payoff)));
      return html(
        'li',
        {},
        html('b', {}, `${place}.`),
        chip(seat),
        sidesOf(view)[seat] ?? '',
        ...countersOf(view, seat),
        gets,
      );
    }),
  );
}

/** Where much happens between two of a person's moves: the last turn of each seat. */
function showTurns(view: View): void {
  const { state, layout, scene } = view;
  const isNeeded =
    layout.seats > 2 || (layout.seats > 1 && (layout.rolls !== null || scene.cells.length === 0));
  const turns: Ply[][] = [];
  for (const ply of isNeeded ? toldPlies(view).slice(-200) : []) {
    const turn = turns.at(-1);
    if (turn?.[0]?.seat === ply.seat) turn.push(ply);
    else turns.push([ply]);
  }
  const word = ({ name, kind }: Ply) =>
    html(
      kind === 'roll' ? 'kbd' : 'span',
      {},
      kind === 'pass' ? t('pass').toLowerCase() : inGameWords(state.entry, name),
    );
  part('turns').replaceChildren(
    ...turns
      .slice(-layout.seats - 1)
      .map((turn) => html('li', {}, chip(turn[0]?.seat ?? 0), ...turn.map(word))),
  );
}

/** Where the board does not show the game's last position. */
function showDetour({ state: { tab, ply, moves, tried } }: View): void {
  const isEarlier = tab === 'depth' && ply < moves.length;
  part('trying').hidden = tab === 'play' || (tried.length === 0 && !isEarlier);
  say(
    part('tried'),
    tried.length > 0 ? t('trying', tried.join(' ')) : t('earlier', ply, moves.length),
  );
}

export function showStage(view: View, hint: string, isLoading: boolean): void {
  const { state, scene } = view;
  document.body.dataset.look = lookOf(view);
  const lines = scene.drawing.trimEnd().split('\n');
  say(part('drawing'), lines.join('\n'));
  part('drawing').style.setProperty(
    '--wide',
    String(Math.max(...lines.map(({ length }) => length), 1)),
  );
  showSeats(view);
  showDice(view);
  const status = [
    ...newsOf(view),
    turnOf(view),
    hint && t('hinted', inGameWords(state.entry, hint)),
  ];
  say(part('status'), isLoading ? t('loading') : status.join(' ').trim());
  part('status').classList.toggle('over', !isLoading && (scene.result !== null || isGivenUp(view)));
  showOrder(view);
  showTurns(view);
  showDetour(view);
}
