// Every kind of game: to its end, with dice, with seats, and from another project.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { folderOf, mishaps, visit, visitInBoth, type Visitor } from './visitor.js';

const menu = JSON.parse(await readFile(join(folderOf('ours'), 'games.json'), 'utf8')) as {
  id: string;
  module: string;
}[];
const trained = ['hex', 'breakthrough', 'draughts', 'backgammon'];
const inFirefoxToo = ['reversi', 'draughts', 'ur', 'kalah', '2048', 'four_colours'];

for (const { id, module } of menu) {
  const visitor = inFirefoxToo.includes(id) ? visitInBoth : visit;
  visitor(`${id} is played to its end, and loads only what is its own`, async (person) => {
    await person.open(`#game=${id}&level=2&quick=1&dice=1`);
    await person.playToTheEnd();
    assert.deepEqual(person.fetched('.wasm'), [`games/${module}.wasm`]);
    assert.deepEqual(
      person.fetched('.weights'),
      trained.includes(id) ? [`games/${id}.weights`] : [],
    );
    if (id === 'reversi') await person.sees('#status', /\d+–\d+/);
    if (id === 'connect_four') assert.ok((await person.page.locator('.winning').count()) >= 4);
    if (id === 'hex') assert.ok((await person.page.locator('.winning').count()) >= 7);
    if (id === 'four_colours') await person.sees('#order', /^1\..*gets.*gets.*3\..*gets.*gets/);
  });
}

/** Plays Ur's first legal move, and waits until it is a person's turn again. */
async function moveInUr(visitor: Visitor): Promise<string> {
  const before = await visitor.field('moves');
  await visitor.page.locator('.legal:not(.movable)').first().click();
  await visitor.waitForMoves(new RegExp(`^${before} .+`));
  await visitor.sees('#status', /to play/);
  return visitor.field('moves');
}

visitInBoth('dice are shown, and an undo, a reload and a link keep them', async (visitor) => {
  await visitor.open('#game=ur&players=hh&quick=1&dice=5');
  await visitor.sees('#status', /to play/);
  const first = await visitor.field('moves');
  assert.equal(await visitor.page.locator('#dice .pip').count(), Number(first.at(-1)));
  const link = new URL(visitor.page.url()).hash;
  const games = [await moveInUr(visitor), await moveInUr(visitor), await moveInUr(visitor)];
  for (const kept of [games[1], games[0], first]) {
    await visitor.press('Undo');
    await visitor.waitForMoves(new RegExp(`^${kept ?? ''}$`));
  }
  await visitor.press('Redo');
  await visitor.waitForMoves(new RegExp(`^${games[0] ?? ''}$`));
  await visitor.page.reload();
  await visitor.sees('#status', /to play/);
  assert.equal(await moveInUr(visitor), games[1]);
  await visitor.open(link);
  await visitor.sees('#status', /to play/);
  assert.deepEqual(
    [await moveInUr(visitor), await moveInUr(visitor), await moveInUr(visitor)],
    games,
  );
});

visit('a record keeps its own rolls after an undo', async (visitor) => {
  await visitor.open();
  await visitor.choose({
    'a.txt':
      'damier-record 1\ngame pig\nrules goal=20\nmove roll\nmove 6\nmove roll\nmove 5\nmove roll\nmove 6\nend\n',
  });
  await visitor.waitForField('rules', /goal=20/);
  await visitor.tab('Play');
  for (const kept of [/5$/, /^roll 6$/, /^$/]) {
    await visitor.press('Undo');
    await visitor.waitForMoves(kept);
  }
  for (const rolls of [/^roll 6$/, /^roll 6 roll 5$/, /^roll 6 roll 5 roll 6$/]) {
    await visitor.page.getByRole('button', { name: 'roll', exact: true }).press('Enter');
    await visitor.waitForMoves(rolls);
  }
  await visitor.sees('#drawing', '0+17 to 0');
});

visit(
  'each of eight seats is a person or the computer, and computers can be paused',
  async (visitor) => {
    const { page } = visitor;
    await visitor.open('#game=party_pig&board=6&level=1&dice=3');
    assert.equal(await page.locator('#sides li').count(), 8);
    await visitor.sees('#sides .turn', 'Red');
    await page.locator('#seats select').first().selectOption('o');
    await visitor.waitForMoves(/roll \d/);
    await visitor.press('Pause');
    await visitor.sees('#status', 'Paused');
    const moves = await visitor.field('moves');
    await page.waitForTimeout(1500);
    assert.equal(await visitor.field('moves'), moves);
    await page.locator('#seats select').last().selectOption('h');
    await page.getByLabel('Play without pauses').check();
    await visitor.press('Go on');
    await visitor.playToTheEnd();
    assert.equal(await page.locator('#order li').count(), 8);
    assert.equal(await visitor.field('players'), 'oooooooh');
  },
);

visit('backgammon is played checker by checker, in any order', async (visitor) => {
  await visitor.open('#game=backgammon&players=hh&moves=65&dice=1');
  await visitor.click('13', '8');
  await visitor.page.locator('[aria-label^="8, 4 Black"]').waitFor();
  await visitor.press('Start this move again');
  await visitor.page.locator('[aria-label^="8, 3 Black"]').waitFor();
  await visitor.click('24', '19');
  await visitor.sees('#message', 'The piece on 24 can only go to 18, 13');
  await visitor.page.keyboard.press('Escape');
  await visitor.click('13', '8', '8', '2');
  await visitor.waitForMoves(/^65 (13\/7,7\/2|13\/8,8\/2)( \d\d)?$/);
});

visit('the page answers while the computer thinks', async (visitor) => {
  await visitor.open('#game=gomoku&players=oo&level=10&quick=1&moves=a1 o15');
  await visitor.waitForMoves(/^a1 o15 /);
  // A search on the page's own thread would let only a few of these run between two moves.
  const ticks = await visitor.page.evaluate(async () => {
    let count = 0;
    const moves = () => new URLSearchParams(location.hash).get('moves')?.split(' ').length ?? 0;
    for (const end = moves() + 4; moves() < end && !document.querySelector('.over'); count++)
      await new Promise((resolve) => setTimeout(resolve, 5));
    return count;
  });
  assert.ok(ticks > 30, `${ticks} ticks`);
});

visit('a game from another project has the page too', async (visitor) => {
  await visitor.open('', 'dominoes');
  assert.match(await visitor.page.title(), /^Dominoes "4"/);
  await visitor.page.locator('#players').selectOption('hh');
  await visitor.click('a2');
  await visitor.press('a2');
  await visitor.waitForMoves(/^a2$/);
  await visitor.page.locator('#players').selectOption('ho');
  await visitor.playToTheEnd();
});

visitInBoth('so has a game of dice for three', async (visitor) => {
  await visitor.open('#game=summit&level=3&quick=1', 'summit');
  await visitor.sees('#about', 'Get both climbers');
  await visitor.sees('#dice .pip');
  await visitor.playToTheEnd();
  assert.equal(await visitor.page.locator('#order li').count(), 3);
});

visit('a page plays from its book, and checks its table and its weights', async (visitor) => {
  // The book's one move loses, so no search would play it.
  await visitor.open('#game=small_kalah&players=oh&level=10', 'kalah');
  await visitor.waitForMoves(/^4\b/);
  await visitor.open('#game=small_kalah&tab=analyse', 'kalah');
  await visitor.sees('#lines button', /^1=\+2 /);
  const other = await readFile(join(folderOf('ours'), 'games/backgammon.weights'));
  for (const [site, link, file] of [
    ['kalah', '#game=small_kalah', 'small_kalah.table'],
    ['ours', '#game=hex', 'hex.weights'],
  ] as const) {
    mishaps.set(`games/${file}`, other);
    await visitor.open(`${link}&players=oh&level=10`, site);
    await visitor.sees('#notice.fault', file.replace(/.*\./, 'opponent.'));
  }
});

void test('a module is small', async () => {
  const kilobytes: Record<string, number> = { reversi: 2100, in_a_row: 900 };
  for (const { module } of menu) {
    const read = (extension: string) =>
      readFile(join(folderOf('ours'), 'games', module + extension));
    const size = gzipSync(await read('.wasm')).length + gzipSync(await read('.js')).length;
    assert.ok(size < 1000 * (kilobytes[module] ?? 400), `${module}: ${size} bytes`);
  }
});
