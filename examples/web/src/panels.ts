// Writes a session into the page, all but the board.
import { ownerOf } from './board.js';
import { drawChart } from './chart.js';
import { button, html, offer, part, say, select } from './dom.js';
import type { DepthRow, Judged } from './protocol.js';
import { isHuman, type Session, type View } from './session.js';
import { tabs, type Entry } from './state.js';
import { inLanguage, isKey, t } from './words.js';

export function sidesOf({ state, board }: View): [string, string] {
  const own = state.entry.sides;
  if (own) return [inLanguage(own[0]), inLanguage(own[1])];
  return board.style === 'drop' ? [t('red'), t('yellow')] : [t('black'), t('white')];
}

/** The plies at which a person chose a move. */
export function choicesOf({ state, game }: View): number[] {
  return game.flatMap(({ player, passes }, ply) =>
    state.players[player] === 'h' && !passes ? [ply] : [],
  );
}

function statusOf(view: View, hint: string): string {
  const { board, scene, line } = view;
  const sides = sidesOf(view);
  // A pass is told until the move after it has been answered.
  const news = line
    .slice(line.slice(-2).some(({ passes }) => passes) ? -2 : -1)
    .map(({ name, player, passes }) => t(passes ? 'passed' : 'played', sides[player], name));
  if (!scene.result)
    return [
      ...news,
      t(isHuman(view) ? 'toPlay' : 'thinking', sides[scene.mover]),
      hint && t('hinted', hint),
    ]
      .join(' ')
      .trim();
  const counts = countsOf(view).sort((one, other) => other - one);
  const count = board.style === 'discs' ? `, ${counts.join('–')}` : '';
  const { winner } = scene.result;
  return [...news, winner === null ? t('drawn', count) : t('wins', sides[winner], count)].join(' ');
}

function countsOf({ scene }: View): number[] {
  return [0, 1].map(
    (side) => scene.grid.split('').filter((piece) => ownerOf(piece) === side).length,
  );
}

export function showStatus(view: View, hint: string): void {
  const { state, board, scene } = view;
  say(part('status'), statusOf(view, hint));
  part('status').classList.toggle('over', scene.result !== null);
  part('sides').className = `${board.style}${state.entry.maze ? ' maze' : ''}`;
  part('sides').replaceChildren(
    ...sidesOf(view).map((name, side) =>
      html(
        'span',
        { class: side === (scene.result ? scene.result.winner : scene.mover) ? 'turn' : '' },
        html('span', { class: `piece side${side}` }),
        name,
        html('b', {}, board.style === 'discs' ? String(countsOf(view)[side]) : ''),
      ),
    ),
  );
}

export function showControls(view: View, menu: Entry[]): void {
  const { state, scene, formats } = view;
  const { entry } = state;
  const sides = sidesOf(view);
  document.title = `${inLanguage(entry.title)} · damier`;
  offer(
    select('game'),
    menu.map(({ id, title }) => [id, inLanguage(title)]),
    entry.id,
  );
  select('game').disabled = menu.length === 1;
  for (const tab of tabs) {
    part(`tab-${tab}`).setAttribute('aria-selected', String(tab === state.tab));
    part(`tab-${tab}`).tabIndex = tab === state.tab ? 0 : -1;
    part(tab).hidden = tab !== state.tab;
  }
  part('title').textContent = state.title;
  part('about').textContent = inLanguage(entry.about ?? []);
  offer(
    select('players'),
    [
      ['ho', t('youPlay', sides[0])],
      ['oh', t('youPlay', sides[1])],
      ['hh', t('twoPeople')],
      ['oo', t('twoComputers')],
    ],
    state.players,
  );
  const levels = [t('beginner'), '2', '3', '4', '5', '6', '7', '8', '9', t('strongest')];
  offer(
    select('level'),
    levels.map((text, index) => [String(index + 1), text]),
    String(state.level),
  );

  // The module may have added to a board's rules, or taken their quotes away.
  const own = state.rules.split(' ');
  const boards = (entry.boards ?? []).map(({ rules, title }): [string, string] => [
    rules,
    inLanguage(title),
  ]);
  const known = boards.find(([rules]) =>
    rules
      .replaceAll("'", '')
      .split(' ')
      .every((word) => own.includes(word)),
  );
  offer(
    select('size'),
    known ? boards : [...boards, [state.rules, t('ownBoard')]],
    known?.[0] ?? state.rules,
  );
  part('size-field').hidden = select('size').length < 2;
  part('keys-field').hidden = !entry.maze;

  button('undo').disabled = choicesOf(view).length === 0;
  button('hint').disabled = scene.result !== null || !isHuman(view);
  const passes = scene.moves.some(({ cells }) => cells.length === 0);
  button('pass').hidden =
    !passes || !isHuman(view) || (state.tab === 'play' && scene.moves.length === 1);
  const chosen = formats.includes(select('format').value) ? select('format').value : 'record';
  offer(
    select('format'),
    formats.map((name) => [name, isKey(name) ? t(name) : name.toUpperCase()]),
    chosen,
  );
}

function drawGame(view: View, judged: Judged[], goTo: (ply: number) => void): SVGElement {
  let reach = 4;
  while (judged.some(({ lead, decided }) => !decided && Math.abs(lead) > reach)) reach *= 2;
  const points = judged.map(({ lead }, ply) => ({ x: ply + 1, y: lead }));
  return drawChart({
    label: t('graph', sidesOf(view)[0]),
    lastX: view.game.length,
    levels: [-reach, 0, reach].map((y) => [y, y > 0 ? `+${y}` : String(y)]),
    lines: [points],
    dots: points.filter((_, ply) => judged[ply]?.mark),
    cursor: view.state.ply,
    onPick: goTo,
  });
}

export function showAnalysis(
  view: View,
  { scores, judged, searching }: Session,
  goTo: (ply: number) => void,
): void {
  const { state, scene, game } = view;
  const mover = sidesOf(view)[scene.mover];
  const [best] = scores;
  const notes = best
    ? [scores.every(({ exact }) => exact) ? t('solved', mover) : t('atDepth', best.depth, mover)]
    : [];
  if (scores.some(({ text }) => /[WL]/.test(text))) notes.push(t('distances'));
  part('progress').textContent = notes.join(' ');
  part('progress').classList.toggle('busy', searching);
  part('lines').replaceChildren(
    ...scores.slice(0, 3).map(({ text, line }) => html('li', {}, html('b', {}, text), ` ${line}`)),
  );
  part('trying').hidden = state.tried.length === 0;
  part('tried').textContent = t('trying', state.tried.join(' '));
  part('review').hidden = game.length === 0;
  part('graph').replaceChildren(drawGame(view, judged, goTo));
  part('caption').textContent = t('graph', sidesOf(view)[0]);

  // The buttons stay, so that the one in focus keeps it.
  const list = part('moves');
  while (list.children.length > game.length) list.lastElementChild?.remove();
  game.forEach(({ name }, ply) => {
    const item = list.children[ply] ?? list.appendChild(html('button', { type: 'button' }));
    const { mark = '', best: better = '' } = judged[ply] ?? {};
    const label = `${t('move', ply + 1, name)}${mark && ` ${mark}, ${t('better', better)}`}`;
    if (!(item instanceof HTMLElement)) return;
    if (item.title !== label) item.replaceChildren(html('small', {}, String(ply + 1)), name + mark);
    item.title = label;
    item.setAttribute('aria-label', label);
    item.className = mark ? 'mistake' : '';
    item.tabIndex = ply + 1 === Math.max(state.ply, 1) ? 0 : -1;
    const current = String(ply + 1 === state.ply);
    if (current === 'true' && item.getAttribute('aria-current') !== current)
      list.scrollTop = item.offsetTop - 50;
    item.setAttribute('aria-current', current);
    item.onclick = () => {
      goTo(ply + 1);
    };
  });
}

const algorithms = ['minimax', 'plain', 'alphabeta'] as const;

export function showDepths(view: View, { depths, searching }: Session): void {
  button('measure').disabled = view.scene.result !== null;
  button('measure').classList.toggle('busy', searching);
  part('measured').hidden = depths.length === 0;
  const plot = (label: string, value: (row: DepthRow) => number, levels: [number, string][]) =>
    html(
      'figure',
      {},
      html('figcaption', {}, label),
      drawChart({
        label,
        lastX: Math.max(...depths.map(({ depth }) => depth), 4),
        levels,
        lines: algorithms.map((name) =>
          depths
            .filter(({ algorithm }) => algorithm === name)
            .map((row) => ({ x: row.depth, y: Math.log10(value(row)) })),
        ),
      }),
    );
  part('plots').replaceChildren(
    plot(t('nodes'), ({ nodes }) => nodes, [
      [0, '1'],
      [3, '10³'],
      [6, '10⁶'],
      [9, '10⁹'],
    ]),
    plot(t('seconds'), ({ seconds }) => seconds, [
      [-4, '0.0001'],
      [-2, '0.01'],
      [0, '1'],
    ]),
  );
  const locale = document.documentElement.lang;
  part('depths').replaceChildren(
    ...depths.map(({ algorithm, depth, score, nodes, seconds }) => {
      const cells = [
        isKey(algorithm) ? t(algorithm) : algorithm,
        depth,
        score,
        nodes.toLocaleString(locale),
        seconds.toFixed(3),
      ];
      return html('tr', {}, ...cells.map((cell) => html('td', {}, String(cell))));
    }),
  );
}
