// The script of a report's page. The address says what is shown: `#game-3`, `#game-3-12` for
// its twelfth move, `#engine-1` for the games of the standings' first row, or `#pair-1-2` for those
// between two rows.
'use strict';
/** A board is its lines, or the places and pieces that differ from the one before.
 * @typedef {{grid: boolean, labels: number, hexagons: boolean, seats: boolean, heading: string,
 *            note: string, start: string, record: string, moves: string, lines: string,
 *            refused: number[], boards: (string | (number | string)[])[]}} Game */

/** @param {string} selector */
const select = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const viewer = /** @type {HTMLDialogElement} */ (select('#viewer'));
let shown = { game: '', step: 0, last: 0 };
let list = '#list';

/** @param {string} name @param {string} kind @param {string} text */
function make(name, kind, text) {
  return Object.assign(document.createElement(name), { className: kind, textContent: text });
}

/** @param {Game} game @param {number} step */
function boardAt(game, step) {
  /** @type {string[]} */
  let cells = [];
  for (const board of game.boards.slice(0, step + 1)) {
    if (typeof board === 'string') cells = [...board];
    else
      for (let at = 0; at < board.length; at += 2) cells[Number(board[at])] = String(board[at + 1]);
  }
  return cells.join('').split('\n');
}

/** @param {number} column @returns {string} */
function columnName(column) {
  const letter = String.fromCharCode(97 + (column % 26));
  return column < 26 ? letter : columnName(Math.floor(column / 26) - 1) + letter;
}

/** @param {string} piece @param {boolean} changed @param {boolean} seats */
function drawCell(piece, changed, seats) {
  const cell = make('div', `cell${changed ? ' changed' : ''}${piece === '#' ? ' wall' : ''}`, '');
  if (seats && /[^.#]/.test(piece))
    cell.append(make('b', /[1-8]/.test(piece) ? `seat seat-${piece}` : 'seat', piece));
  else if (/[a-z]/i.test(piece))
    cell.append(
      make('b', /[A-Z]/.test(piece) ? 'first' : 'second', /[xo]/i.test(piece) ? '' : piece),
    );
  return cell;
}

/** @param {Game} game @param {number} step @param {number[]} refused A row and a column, or none. */
function drawBoard(game, step, refused) {
  const board = select('#board');
  const rows = boardAt(game, step);
  board.className = game.grid ? `grid${game.hexagons ? ' hexagons' : ''}` : '';
  board.textContent = game.grid ? '' : rows.join('\n');
  if (!game.grid) return;
  const before = boardAt(game, Math.max(step - 1, 0));
  const slant = game.hexagons ? (rows.length - 1) / 2 : 0;
  board.style.gridTemplateColumns = `1.6em repeat(${rows[0].length}, 1fr) ${slant}fr`;
  board.append(make('div', '', ''));
  for (let column = 0; column < rows[0].length; ++column) {
    const names = [columnName(column), columnName(column), `${column + 1}`];
    board.append(make('div', '', names[game.labels] || ''));
  }
  rows.forEach((pieces, row) => {
    board.append(make('div', 'row', [`${row + 1}`, `${rows.length - row}`][game.labels] || ''));
    [...pieces].forEach((piece, column) => {
      const cell = drawCell(piece, piece !== before[row][column], game.seats);
      if (game.hexagons) cell.style.translate = `${50 * row}%`;
      if (row === refused[0] && column === refused[1]) cell.append(make('i', 'refused', '✕'));
      board.append(cell);
    });
  });
}

/** @param {Element} row */
const textsOf = (row) => [...row.children].map((cell) => cell.textContent || '');

/** @param {Element} row @param {number} wanted */
function showGame(row, wanted) {
  const number = row.getAttribute('data-game') || '';
  const game = /** @type {Game} */ (JSON.parse(textsOf(row).pop() || ''));
  const moves = game.moves ? game.moves.split('\n') : [];
  const step = Math.min(wanted, moves.length);
  shown = { game: number, step, last: moves.length };
  select('#match').textContent = game.heading;
  select('#verdict').textContent = game.note;
  Object.assign(select('#save'), {
    hidden: !game.record,
    download: `game-${number}.txt`,
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(game.record)}`,
  });
  select('#lines').textContent = game.lines.split(' \u00b6 ').join('\n');
  const refused = step === moves.length ? game.refused : [];
  select('#step').textContent =
    (step === 0 ? game.start : `Move ${step} of ${moves.length}: ${moves[step - 1]}`) +
    (refused.length > 0 ? ' (✕ marks the illegal move that came next)' : '');
  const hadFocus = select('#moves').contains(document.activeElement);
  select('#moves').replaceChildren(
    ...moves.map((move, index) => {
      const link = make('a', '', `${index + 1}.\u00a0${move}`);
      link.setAttribute('href', `#game-${number}-${index + 1}`);
      if (index + 1 === step) link.setAttribute('aria-current', 'step');
      return link;
    }),
  );
  if (hadFocus) (select('#moves [aria-current]') || select('#moves a')).focus();
  drawBoard(game, step, refused);
  if (!viewer.open) viewer.showModal();
}

/** @param {string[]} ranks One row of the standings, or two; or none for every game. */
function showList(ranks) {
  if (!select('#standings')) return;
  const ranked = [...select('#standings tbody').children].map((row) => textsOf(row)[1]);
  const names = ranks.map((rank) => ranked[Number(rank) - 1]);
  for (const row of select('#games tbody').children)
    row.toggleAttribute('hidden', !names.every((name) => textsOf(row).slice(1, 3).includes(name)));
  select('#filter').hidden = names.length === 0;
  select('#filter span').textContent = `The games of ${names.join(' against ')}.`;
  if (names.length > 0) select('#list').scrollIntoView();
}

function show() {
  const game = /^#game-(\d+)(?:-(\d+))?$/.exec(location.hash);
  const row = game && document.querySelector(`[data-game="${game[1]}"]`);
  if (game && row) {
    showGame(row, game[2] ? Number(game[2]) : Infinity);
    return;
  }
  list = location.hash || '#list';
  viewer.close();
  showList(/^#(engine|pair)-/.test(list) ? list.split('-').slice(1) : []);
}

/** @param {number} by */
function step(by) {
  const next = Math.max(0, Math.min(shown.step + by, shown.last));
  history.replaceState(null, '', `#game-${shown.game}-${next}`);
  show();
}

for (const button of select('#buttons').children)
  button.addEventListener('click', () => step(Number(button.getAttribute('data-by'))));
document.addEventListener('keydown', (event) => {
  const by = new Map([
    ['ArrowLeft', -1],
    ['ArrowRight', 1],
    ['Home', -1e6],
    ['End', 1e6],
  ]).get(event.key);
  if (!by || !viewer.open) return;
  event.preventDefault();
  step(by);
});
viewer.addEventListener('close', () => history.replaceState(null, '', list));
addEventListener('hashchange', show);
show();
