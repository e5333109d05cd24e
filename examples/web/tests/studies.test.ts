// The analysis, the review and the cost of each depth; and what happens when a part fails.
import assert from 'node:assert/strict';
import { mishaps, origin, phone, visit, visitInBoth, type Visitor } from './visitor.js';

const ticTacToe = '#game=gomoku&rules=size%3D3 align%3D3&players=hh';
const reversi = 'f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 d8 c5 c6 c7 c8 b6 g5 f7';

/** The marks, once every move has been judged. */
async function marksOf({ page }: Visitor, moves: number): Promise<string[]> {
  await page.waitForFunction(
    (count) =>
      document.querySelector('#graph polyline')?.getAttribute('points')?.split(' ').length ===
      count,
    moves,
  );
  return page.locator('#moves button').allInnerTexts();
}

visitInBoth(
  'an analysis scores each move, marks the mistake, and leaves the game alone',
  async (visitor) => {
    const { page } = visitor;
    await visitor.open(`${ticTacToe}&moves=b2 b1 a1&tab=analyse`);
    await visitor.sees('#moves .mistake:not(.rough)', 'b1??');
    await page.locator('#graph circle:not(.hollow)').waitFor();
    await page.getByRole('button', { name: 'Move 1: b2' }).click();
    await page.locator('[aria-label="b1, empty, legal move, score L6, exact"]').waitFor();
    assert.equal(await page.locator('.score.exact').count(), 8);
    await visitor.click('c3');
    await visitor.sees('#tried', 'c3');
    await visitor.tab('Play');
    await page.locator('[aria-label^="a1, Black"]').waitFor();
    await page.reload();
    await visitor.tab('Search depth');
    await visitor.sees('#tried', 'c3');
    await visitor.tab('Analyse');
    await page.locator('[aria-label^="c3, White"]').waitFor();
    await visitor.press('Back to the game');
    await visitor.press('To the end');
    await page.locator('[aria-label^="a1, Black"]').waitFor();
    assert.equal(await visitor.field('moves'), 'b2 b1 a1');
  },
);

visit(
  'the better move is told without a pointer',
  async (visitor) => {
    await visitor.open(`${ticTacToe}&moves=b2 b1&tab=analyse`);
    await visitor.sees('#verdict', /b1 \?\?, \w\d was better/);
  },
  phone,
);

visit(
  'marks are the same each time, even after a stop, and a rough one looks rough',
  async (visitor) => {
    const link = `#game=reversi&moves=${reversi} g7&tab=analyse`;
    await visitor.open(link);
    const marks = await marksOf(visitor, 21);
    assert.match(marks.at(-1) ?? '', /g7~\?/);
    await visitor.sees('#verdict', 'seems better');
    await visitor.open(link);
    await visitor.sees('#graph polyline[points*=" "]');
    await visitor.press('Stop');
    await visitor.sees('#progress:not(.busy)', 'Stopped');
    await visitor.press('Go on');
    assert.deepEqual(await marksOf(visitor, 21), marks);
  },
);

visit('a proof has the last word on a mark', async (visitor) => {
  const moves = 'c4c5f6f3e6e3d3f5f4g3g4h5d6c6e2g5g6b3f2c7h6e7b4h4b5h7d7d2f8e8d8c8f7a3b8b6d1c3h2';
  await visitor.open(`#game=reversi&moves=${moves}&tab=analyse`);
  assert.match((await marksOf(visitor, 39)).at(-1) ?? '', /h2~\?/);
  await visitor.press('One move back');
  await visitor.sees('#progress', 'All exact');
  await visitor.sees('#moves .mistake:not(.rough)', /h2\?/);
});

visit('no click on the graph is lost while it grows', async (visitor) => {
  const { page } = visitor;
  await visitor.open(`#game=reversi&moves=${reversi}&tab=analyse`);
  const { x = 0, y = 0, width = 0 } = (await page.locator('#graph').boundingBox()) ?? {};
  for (const ply of [3, 15, 8, 12, 5]) {
    await page.mouse.click(x + (width * (46 + (264 * ply) / 20)) / 320, y + 40, { delay: 150 });
    await visitor.waitForField('ply', new RegExp(`^${ply}$`));
  }
});

visit('the graph tells luck from mistakes', async (visitor) => {
  // Red throws three sixes, and then stops two short of the goal. Blue throws a one.
  await visitor.open(
    '#game=pig&rules=goal%3D20&moves=roll 6 roll 6 roll 6 roll 1 roll 2 hold&tab=analyse',
  );
  await marksOf(visitor, 12);
  assert.equal(await visitor.page.locator('#graph polyline').count(), 2);
  await visitor.sees('#moves .mistake:not(.rough)', 'hold?');
  await visitor.sees('#accounts tr', /Red.*00$/);
  await visitor.sees('#accounts tr', /Blue[+-][\d.]+-0\.\d+1$/);
});

visit('an analysis deepens, and a new game cancels it', async (visitor) => {
  await visitor.open('#game=reversi&moves=f5d6&tab=analyse');
  await visitor.sees('#progress', /Depth [1-9]\d/);
  assert.equal(await visitor.page.locator('.score:not(:empty)').count(), 5);
  await visitor.page.locator('#game').selectOption('hex');
  await visitor.waitForField('game', /hex/);
  await visitor.click('d4');
  await visitor.waitForMoves(/^d4 \w\d$/);
  assert.equal(await visitor.page.locator('.score:not(:empty)').count(), 0);
});

visit('the cost of each depth is measured, can be stopped, and stays', async (visitor) => {
  const rows = visitor.page.locator('#depths tr');
  await visitor.open(`${ticTacToe}&tab=depth`);
  await visitor.press('Measure this position');
  await visitor.sees('#depths tr', /^engine9draw/);
  assert.equal(await visitor.page.locator('#plots polyline').count(), 6);
  await visitor.open('#game=reversi&tab=depth');
  await visitor.press('Measure this position');
  await visitor.sees('#depths tr', /^minimax4/);
  await visitor.press('Stop');
  await visitor.sees('#measure', 'Measure');
  const count = await rows.count();
  await visitor.tab('Play');
  await visitor.click('d3');
  await visitor.press('Français');
  await visitor.tab('Profondeur');
  await visitor.sees('#measured-for', 'Reversi, au départ');
  assert.equal(await rows.count(), count);
});

for (const file of [
  'games.json',
  'scripts/worker.js',
  'games/hex.js',
  'games/hex.wasm',
  'games/hex.weights',
]) {
  visit(`${file} fails to load, and is tried again`, async (visitor) => {
    mishaps.set(file, 'missing');
    await visitor.page.goto(`${origin}/ours/#game=hex&moves=d4&level=1`);
    await visitor.sees('#notice.fault', file);
    assert.equal(await visitor.field('game'), 'hex');
    mishaps.clear();
    await visitor.press('Try again');
    await visitor.waitForMoves(/^d4 \w\d$/);
    await visitor.page.locator('#notice.shown').waitFor({ state: 'detached' });
  });
}

visitInBoth('a module that hangs can be tried again', async (visitor) => {
  await visitor.open('#game=reversi&players=hh&moves=f5');
  mishaps.set('games/kalah.wasm', 'hangs');
  await visitor.page.locator('#game').selectOption('kalah');
  await visitor.sees('#status', 'Loading');
  await visitor.sees('#notice', 'a long time');
  mishaps.clear();
  await visitor.press('Try again');
  await visitor.sees('#drawing', 'pit:');
  mishaps.set('games/pig.js', 'hangs');
  await visitor.page.locator('#game').selectOption('pig');
  await visitor.sees('#status', 'Loading');
  await visitor.press('Go back to it');
  await visitor.waitForMoves(/^f5$/);
});
