// Making moves: by mouse, by keyboard and by touch, and what a refusal says.
import assert from 'node:assert/strict';
import { phone, visit, visitInBoth, type Visitor } from './visitor.js';

/** Black must jump from d2 to f4, and on to d6. */
const doubleJump =
  '#game=draughts&players=hh&moves=g3-f4 d6-c5 f2-g3 e7-d6 g3-h4 d6-e5 f4xd6 c7xe5 e3-d4 c5xe3';

visitInBoth('it opens on Reversi, and has a hint, an undo and a way back', async (visitor) => {
  await visitor.open();
  assert.equal(await visitor.cell('d3').getAttribute('aria-label'), 'd3, empty, legal move');
  await visitor.click('a1');
  await visitor.sees('#message', "'a1' flips no disc");
  await visitor.click('d3');
  await visitor.waitForMoves(/^d3 \w\d$/);
  await visitor.press('Hint');
  await visitor.sees('#status', /Hint: \w\d/);
  await visitor.press('Undo');
  await visitor.waitForMoves(/^$/);
  await visitor.click('f5');
  await visitor.waitForMoves(/^f5 \w\d$/);
  await visitor.press('New game');
  await visitor.waitForMoves(/^$/);
  await visitor.press('Go back to it');
  await visitor.waitForMoves(/^f5 \w\d$/);
  await visitor.page.locator('#game').selectOption('hex');
  await visitor.waitForField('game', /hex/);
  await visitor.page.evaluate(() => {
    history.back();
  });
  await visitor.page.locator('[aria-label^="f5, Black"], [aria-label^="f5, White"]').waitFor();
});

visit('the bare address brings back the last game, and the shelf any other', async (visitor) => {
  await visitor.open('#game=reversi&players=hh&moves=f5 d6');
  await visitor.open('#game=connect_four&players=hh&moves=4');
  await visitor.click('a1');
  await visitor.waitForMoves(/^4 1$/);
  await visitor.open();
  assert.equal(await visitor.field('moves'), '4 1');
  await visitor.press('Earlier games…');
  assert.equal(await visitor.page.locator('#shelved button').count(), 2);
  await visitor.page.getByRole('button', { name: /^Reversi/ }).click();
  await visitor.waitForMoves(/^f5 d6$/);
});

visit('a pass is played and explained', async (visitor) => {
  await visitor.open('#game=reversi&players=hh&moves=d3c3b3b2f5a3a1');
  await visitor.click('c1');
  await visitor.sees('#status', 'Black cannot move, and passes. White to play.');
});

visitInBoth('a double jump is made hop by hop, and a refused click says why', async (visitor) => {
  await visitor.open(doubleJump);
  await visitor.click('a3');
  await visitor.sees('#message', 'A capture must be made, from d2');
  await visitor.click('d2', 'f4');
  await visitor.page.locator('[aria-label^="f4, Black"][aria-selected=true]').waitFor();
  await visitor.page.locator('.left[aria-label^="d2,"]').waitFor();
  assert.equal(await visitor.page.locator('#message').innerText(), '');
  await visitor.click('d6');
  await visitor.waitForMoves(/d2xf4xd6$/);

  for (const [link, cell, reason] of [
    ['connect_four&moves=111111', 'a3', "'1' is a full column"],
    ['breakthrough', 'a8', 'neither move nor take the piece on a8'],
    ['draughts', 'a1', 'The piece on a1 has no move now'],
    ['hex&moves=d4', 'd4', 'd4 is already taken'],
    ['four_colours', 'a1', 'a1 flips no disc'],
    ['2048', 'a1', 'buttons'],
  ] as const) {
    await visitor.open(`#game=${link}&players=hh`);
    await visitor.click(cell);
    await visitor.sees('#message', reason);
  }
});

visitInBoth('a piece is dragged, and the board turns for the second player', async (visitor) => {
  await visitor.open('#game=breakthrough&players=hh');
  await visitor.cell('b2').hover();
  await visitor.page.mouse.down();
  await visitor.cell('c3').hover();
  await visitor.page.mouse.up();
  await visitor.waitForMoves(/^b2c3$/);
  await visitor.page.locator('#players').selectOption('oh');
  await visitor.page.locator('[role=row]:last-child [aria-label^="h8,"]:first-of-type').waitFor();
});

visit(
  'renju tells black why a cell is forbidden, in French',
  async (visitor) => {
    await visitor.open('#game=renju&players=hh&moves=f8 a1 g8 a3 h6 a5 h7 a7');
    assert.equal(await visitor.cell('h8').getAttribute('aria-label'), 'h8, vide, interdit');
    await visitor.click('h8');
    await visitor.sees('#message', 'deux trois ouverts');
    assert.equal(await visitor.page.locator('#keys').inputValue(), 'AZEQ DWXC');
    await visitor.press('English');
    await visitor.sees('#status', 'Black to play');
  },
  { locale: 'fr-FR' },
);

visitInBoth('the keyboard plays, and a list never takes a step key', async (visitor) => {
  const { page } = visitor;
  await visitor.open('#game=connect_four&players=hh&level=2');
  await visitor.cell('a1').focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await visitor.waitForMoves(/^3$/);
  await page.reload();
  await page.locator('[aria-label="c6, Red, last move"]').waitFor();
  assert.equal(await page.getByLabel('Level').inputValue(), '2');

  await page.locator('#game').selectOption('pursuit');
  await visitor.waitForField('game', /pursuit/);
  await page.locator('#size').selectOption({ label: 'Open, 10 × 10' });
  await page.locator('[aria-label^="j1, Thief"]').waitFor();
  for (const [list, key, moves] of [
    ['#size', 'z', /^i2$/],
    ['#game', 'd', /^i2 b10$/],
  ] as const) {
    await page.locator(list).focus();
    await page.keyboard.press(key);
    await visitor.waitForMoves(moves);
  }
  await visitor.sees('#counters', 'moves left 198');

  await visitor.open('#game=2048&moves=a1=2 b1=2&dice=1');
  for (const key of ['ArrowLeft', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  await visitor.waitForMoves(/ left \S+ down \S+ right \S+$/);
});

visit('a random maze is renewed, and keeps its name', async (visitor) => {
  await visitor.open('#game=pursuit&board=4');
  const maze = await visitor.field('rules');
  await visitor.press('New game');
  await visitor.page.waitForFunction(
    (old) => new URLSearchParams(location.hash).get('rules') !== old,
    maze,
  );
  await visitor.page.reload();
  await visitor.sees('#size', 'A random maze');
  assert.equal(await visitor.page.locator('#size').inputValue(), '3');
});

async function focusIsSeen({ page }: Visitor): Promise<void> {
  await page.waitForTimeout(300);
  assert.ok(await page.evaluate(() => document.querySelector(':focus-visible')?.checkVisibility()));
}

visit('the focus stays in sight', async (visitor) => {
  const { page } = visitor;
  await visitor.open('#game=pursuit&board=5&players=hh');
  await page.locator('#keys').press('ArrowDown');
  await focusIsSeen(visitor);
  await page.locator('#keys').press('ArrowUp');
  await page.locator('#hint').press('Enter');
  await visitor.sees('#status', 'Hint:');
  await page.locator('#players').selectOption('ho');
  await page.keyboard.press('z');
  await visitor.waitForMoves(/^i2 \w+$/);
  await focusIsSeen(visitor);
  await page.locator('#undo').press('Enter');
  await visitor.waitForMoves(/^$/);
  await focusIsSeen(visitor);

  await visitor.open('#game=kalah&level=1&quick=1');
  await page.getByRole('button', { name: '1', exact: true }).press('Enter');
  await visitor.waitForMoves(/^1 \d/);
  await visitor.sees('#actions button:focus-visible');
  await visitor.open('#game=reversi&moves=f5&tab=analyse&tried=d6');
  await page.locator('#return').press('Enter');
  await focusIsSeen(visitor);
});

/** A finger goes down at the first place, and up at the second. */
async function slide({ page }: Visitor, ...cells: ReturnType<Visitor['cell']>[]): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  for (const [index, cell] of cells.entries()) {
    const { x = 0, y = 0, width = 0, height = 0 } = (await cell.boundingBox()) ?? {};
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await screen.send('Input.dispatchTouchEvent', {
      type: index ? 'touchMove' : 'touchStart',
      touchPoints,
    });
  }
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

visit(
  'a finger taps, drags and swipes, and a double tap is one move',
  async (visitor) => {
    await visitor.open('#game=connect_four&players=hh');
    await visitor.sees('#status', 'to play');
    const { x = 0, y = 0 } = (await visitor.cell('d3').boundingBox()) ?? {};
    await Promise.all([1, 2].map(() => visitor.page.touchscreen.tap(x + 9, y + 9)));
    await visitor.click('a1');
    await visitor.waitForMoves(/^4 1$/);

    await visitor.open('#game=peg_solitaire');
    await slide(visitor, visitor.cell('d2'), visitor.cell('d3'), visitor.cell('d4'));
    await visitor.waitForMoves(/^d2-d4$/);
    await visitor.open('#game=2048&moves=a1=2 b1=2');
    await slide(visitor, visitor.cell('b2'), visitor.cell('b3'), visitor.cell('b4'));
    await visitor.waitForMoves(/ down \S+$/);
    await visitor.open('#game=ur&players=hh&moves=2');
    await visitor.page.locator('.legal').tap();
    await visitor.waitForMoves(/^2 enter/);
  },
  phone,
);

visit(
  'every game fits a phone, in French, with text that can be read',
  async (visitor) => {
    const { page } = visitor;
    await visitor.open();
    const games = await page
      .locator('#game option')
      .evaluateAll((all) => all.map((one) => one.getAttribute('value') ?? ''));
    for (const game of [...games, 'gomoku&board=4', 'party_pig&board=6']) {
      await visitor.open(`#game=${game}&players=hh&quick=1&dice=1`);
      for (const tab of ['Jouer', 'Analyser', 'Profondeur']) {
        await visitor.tab(tab);
        if (tab === 'Analyser' && ['reversi', 'gomoku'].includes(game))
          await visitor.sees('.score', /./);
        const faults = await page.evaluate(() =>
          [...document.querySelectorAll('body *:not(.label, option, #lines *)')]
            .filter(
              (part) => part.checkVisibility() && part.textContent.trim() && !part.closest('h1'),
            )
            .filter(
              (part) =>
                part.getBoundingClientRect().right > 320.5 ||
                (part.matches('button:not(.board *)') && part.scrollWidth > part.clientWidth) ||
                (part.children.length === 0 && parseFloat(getComputedStyle(part).fontSize) < 11),
            )
            .map((part) => part.outerHTML.slice(0, 100)),
        );
        assert.deepEqual(faults, [], `${game}, ${tab}`);
      }
    }
    await visitor.press('Copier le lien');
    await visitor.sees('#notice-text', /./);
    const { y = Infinity, height = 0 } = (await page.locator('#notice').boundingBox()) ?? {};
    assert.ok(y >= 0 && y + height <= phone.viewport.height);
  },
  { ...phone, locale: 'fr-FR', colorScheme: 'dark' },
);
