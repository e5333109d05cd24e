import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { folders, origin, visit, type Visitor } from './visitor.js';

/** Clicks legal moves for any human side, drawn from a fixed sequence, until the game is over. */
async function playToTheEnd({ page }: Visitor): Promise<void> {
  await page.evaluate(async () => {
    let seed = 1;
    const pick = (selector: string) => {
      const all = document.querySelectorAll<HTMLElement>(selector);
      seed = (seed * 48271) % 2147483647;
      return all[seed % all.length];
    };
    for (const end = Date.now() + 120_000; !pick('#status.over') && Date.now() < end;) {
      if (!pick('#board [aria-selected=true]')) pick('#board .movable')?.click();
      pick('#board .legal')?.click();
      pick('#doubt[open] #choices button')?.click();
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  });
  assert.match(await page.locator('#status.over').innerText(), /wins|drawn/);
}

for (const game of [
  'reversi',
  'gomoku',
  'renju',
  'connect_four',
  'pursuit',
  'hex',
  'breakthrough',
  'draughts',
]) {
  visit(`${game} is played to its end, and loads only its own module`, async (visitor) => {
    await visitor.open(`#game=${game}&players=oh&level=3`);
    await visitor.waitForMoves(/\w/);
    await visitor.page.getByLabel('Players').selectOption('hh');
    await playToTheEnd(visitor);
    assert.equal(new Set(visitor.fetched.filter((url) => url.endsWith('.wasm'))).size, 1);
    if (game === 'reversi') await visitor.sees('#status', /\d+–\d+/);
    if (game === 'connect_four') assert.ok((await visitor.page.locator('.winning').count()) >= 4);
  });
}

visit('a game from another project has the page too', async (visitor) => {
  await visitor.open('', 'theirs');
  assert.match(await visitor.page.title(), /^Dominoes "4"/);
  await visitor.page.getByLabel('Players').selectOption('hh');
  await visitor.cell('a2').click();
  await visitor.press('a2');
  await visitor.waitForMoves(/^a2$/);
  await visitor.page.getByLabel('Players').selectOption('ho');
  await playToTheEnd(visitor);
});

visit('it opens on Reversi, and has a hint, an undo and a new game', async (visitor) => {
  await visitor.open();
  assert.equal(await visitor.cell('d3').getAttribute('aria-label'), 'd3, empty, legal move');
  await visitor.cell('a1').click();
  await visitor.sees('#message', 'No move goes to a1');
  await visitor.cell('d3').click();
  await visitor.waitForMoves(/^d3 \w\d$/);
  await visitor.press('Hint');
  await visitor.sees('#status', /Hint: \w\d/);
  await visitor.press('Undo');
  await visitor.waitForMoves(/^$/);
  await visitor.cell('f5').click();
  await visitor.waitForMoves(/^f5 \w\d$/);
  await visitor.press('New game');
  await visitor.waitForMoves(/^$/);
  await visitor.page.goBack();
  await visitor.page.locator('[aria-label^="f5, Black"], [aria-label^="f5, White"]').waitFor();
});

visit('a pass is played and announced', async (visitor) => {
  await visitor.open('#game=reversi&players=hh&moves=d3c3b3b2f5a3a1');
  await visitor.cell('c1').click();
  await visitor.sees('#status', 'Black passes. White to play.');
});

visit('the keyboard plays, and a reload loses nothing', async (visitor) => {
  const { page } = visitor;
  await visitor.open('#game=connect_four&players=hh&level=2');
  await visitor.cell('a1').focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await visitor.waitForMoves(/^3$/);
  await page.reload();
  await page.locator('[aria-label="c6, Red, last move"]').waitFor();
  assert.equal(await page.getByLabel('Level').inputValue(), '2');

  await page.getByLabel('Game', { exact: true }).selectOption('pursuit');
  await page.locator('#size').selectOption('size=10');
  await page.locator('[aria-label^="j1, Thief"]').waitFor();
  await page.keyboard.press('w');
  await visitor.waitForMoves(/^i2$/);
});

visit(
  'renju tells black why a cell is forbidden, in French',
  async (visitor) => {
    await visitor.open('#game=renju&players=hh&moves=f8 a1 g8 a3 h6 a5 h7 a7');
    assert.equal(await visitor.cell('h8').getAttribute('aria-label'), 'h8, vide, interdit');
    await visitor.cell('h8').click();
    await visitor.sees('#message', 'deux trois ouverts');
    await visitor.press('English');
    await visitor.sees('#status', 'Black to play');
  },
  { locale: 'fr-FR' },
);

visit(
  'an analysis scores each move, marks the mistake, and leaves the game alone',
  async (visitor) => {
    const { page } = visitor;
    await visitor.open(
      '#game=gomoku&rules=size%3D3 align%3D3&players=hh&moves=b2 b1 a1&tab=analyse',
    );
    await visitor.sees('#moves .mistake', 'b1??');
    await page.locator('#graph circle').waitFor();
    await page.getByRole('button', { name: 'Move 1: b2' }).click();
    await page.locator('[aria-label="b1, empty, legal move, score L6, exact"]').waitFor();
    assert.equal(await page.locator('.score.exact').count(), 8);
    await visitor.cell('c3').click();
    await visitor.sees('#tried', 'c3');
    await page.reload();
    await visitor.press('Back to the game');
    await visitor.press('To the end');
    await page.locator('[aria-label^="a1, Black"]').waitFor();
    assert.equal(await visitor.field('moves'), 'b2 b1 a1');
  },
);

visit('an analysis deepens, and a new game cancels it', async (visitor) => {
  await visitor.open('#game=reversi&moves=f5d6&tab=analyse');
  await visitor.sees('#progress', /Depth [1-9]\d/);
  assert.equal(await visitor.page.locator('.score:not(:empty)').count(), 5);
  await visitor.page.getByLabel('Game', { exact: true }).selectOption('hex');
  await visitor.page.locator('[aria-label^="d4, empty"]').waitFor();
  await visitor.cell('d4').click();
  await visitor.waitForMoves(/^d4 \w\d$/);
  assert.equal(await visitor.page.locator('.score:not(:empty)').count(), 0);
});

visit(
  'records are pasted, opened, chosen from and saved, and their text stays text',
  async (visitor) => {
    const { page } = visitor;
    await visitor.open();
    await visitor.press('Open…');
    await page.locator('#text').fill('[Black "<img src=x onerror=alert(1)>"]\n1. f5 d6 2. c3');
    await visitor.press('Open');
    await visitor.sees('#title', '<img src=x onerror=alert(1)> (black)');
    await visitor.waitForMoves(/^f5 d6 c3$/);

    const download = page.waitForEvent('download');
    await visitor.press('Save');
    const saved = await readFile(await (await download).path());
    assert.equal(
      saved.toString(),
      'damier-record 1\ngame reversi\nmove f5\nmove d6\nmove c3\nend\n',
    );

    const choose = async (files: Record<string, Buffer>) => {
      await visitor.press('Open…');
      await page
        .locator('#file')
        .setInputFiles(
          Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: '' })),
        );
    };
    await choose({ 'a.psq': Buffer.from('Piskvorky 20x20, 0:0, 0\r\n20,20,0\r\n') });
    await page.locator('[aria-label^="t20, Black"]').waitFor();
    await choose({ 'b.txt': saved });
    await visitor.waitForMoves(/^f5 d6 c3$/);

    const head = [20, 26, 1, 1, 3, 0, 0, 0, 0, 0, 234, 7, 8, 0, 24, 0];
    const game = (...moves: number[]) => Buffer.concat([Buffer.alloc(8), Buffer.from(moves)], 68);
    await choose({
      'WTHOR.JOU': Buffer.concat([Buffer.alloc(16), Buffer.from('Zo\xe9', 'latin1')], 36),
      'year.wtb': Buffer.concat([Buffer.from(head), game(56, 64), game(56, 11), game(56, 66)]),
    });
    await visitor.sees('#fault', "game 2 is skipped: move 2: 'a1' flips no disc");
    await page.locator('#games').selectOption('3');
    await page.locator('#take').click();
    await visitor.sees('#title', 'Zoé (black)');
    await visitor.waitForMoves(/^f5 f6$/);
  },
);

visit('a bad file or link names its fault, and the game stays', async (visitor) => {
  const { page } = visitor;
  await visitor.open('#game=reversi&players=hh&moves=f5');
  await visitor.press('Open…');
  await page.locator('#text').fill('1. f5 a1');
  await visitor.press('Open');
  await visitor.sees('#fault', "move 2: 'a1' flips no disc");
  await page
    .locator('#file')
    .setInputFiles({ name: 'x.png', mimeType: '', buffer: Buffer.from([137, 80, 78, 71, 0, 255]) });
  await visitor.sees('#fault', 'x.png cannot be read');
  await visitor.press('Cancel');
  for (const [link, fault] of Object.entries({
    'game=chess': 'no game “chess”',
    'game=reversi&moves=f5 f5': "move 2: 'f5' is already taken",
    'game=reversi&level=99': 'no level “99”',
    'game=gomoku&rules=size%3D99': 'the limit is 1 to 31',
    'game=pursuit&rules=size%3D200': '2,500 cells',
  })) {
    await page.goto(`${origin}/ours/#${link}`);
    await visitor.sees('#message', fault);
    assert.equal(await visitor.field('moves'), 'f5');
  }
  await page.goto('about:blank');
  await visitor.open('#game=%');
  await visitor.sees('#message', 'cannot be opened');
  assert.equal(await visitor.field('moves'), 'f5');
});

visit('the cost of each depth is measured', async (visitor) => {
  await visitor.open('#game=gomoku&rules=size%3D3 align%3D3&tab=depth');
  await visitor.press('Measure this position');
  await visitor.sees('#depths tr', /^engine9draw/);
  assert.equal(await visitor.page.locator('#plots polyline').count(), 6);
});

visit(
  'every board fits a phone',
  async (visitor) => {
    for (const game of ['reversi', 'gomoku&rules=size%3D19', 'connect_four', 'pursuit', 'hex']) {
      await visitor.page.goto('about:blank');
      await visitor.open(`#game=${game}`);
      assert.ok(
        await visitor.page.evaluate(() => document.documentElement.scrollWidth <= 360),
        game,
      );
    }
  },
  { viewport: { width: 360, height: 700 }, colorScheme: 'dark' },
);

void test('a module is small', async () => {
  for (const [game, kilobytes] of Object.entries({
    reversi: 2000,
    pursuit: 400,
    hex: 400,
    breakthrough: 400,
    draughts: 400,
  })) {
    const read = (extension: string) =>
      readFile(join(folders.ours ?? '', 'games', game + extension));
    const size = gzipSync(await read('.wasm')).length + gzipSync(await read('.js')).length;
    assert.ok(size < 1000 * kilobytes, `${game}: ${size} bytes`);
  }
});
