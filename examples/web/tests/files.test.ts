// Opening and saving records and links.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { origin, visit, visitInBoth, type Visitor } from './visitor.js';

const tags =
  '[Event "?"]\n[Site "Club"]\n[Date "2021.03.11"]\n[Black "Zoé"]\n[White "Al"]\n[Result "0-1"]\n\n';
const inProgress = '#game=reversi&players=hh&moves=e6';

async function paste(visitor: Visitor, text: string): Promise<void> {
  await visitor.press('Open…');
  await visitor.page.locator('#text').fill(text);
  await visitor.press('Open');
}

async function save(visitor: Visitor, format: string): Promise<Buffer> {
  const download = visitor.page.waitForEvent('download');
  await visitor.page.locator('#format').selectOption(format);
  await visitor.press('Save');
  return readFile(await (await download).path());
}

visitInBoth('a record or a link is pasted, and its text stays text', async (visitor) => {
  await visitor.open();
  await paste(visitor, '[Black "<img src=x onerror=alert(1)>"]\n1. f5 d6 2. c3');
  await visitor.sees('#title', '<img src=x onerror=alert(1)> – ?');
  await visitor.waitForMoves(/^f5 d6 c3$/);
  await paste(visitor, ` ${origin}/ours/#game=hex&moves=d4+c3&title=From+1.0\n`);
  await visitor.sees('#title', 'From 1.0');
  await visitor.waitForMoves(/^d4 c3$/);
});

visit('names, event, date and result outlive every format', async (visitor) => {
  await visitor.open();
  await visitor.choose({ 'a.pgn': `${tags}1. f5 d6 2. c3 0-1` });
  await visitor.sees('#status', 'The game ended here: 0-1');
  await visitor.page.reload();
  assert.equal(
    (await save(visitor, 'transcript')).toString(),
    'f5d6c3\n# Zoé (black) against Al, Club, 2021.03.11\n# 0-1\n',
  );
  for (const format of ['record', 'sgf', 'ggf']) {
    const saved = await save(visitor, format);
    await visitor.open(inProgress);
    await visitor.choose({ saved });
    await visitor.sees('#title', 'Zoé – Al, Club, 2021.03.11 · 0-1');
    await visitor.waitForMoves(/^f5 d6 c3$/);
  }
});

visit('a file is read under its own game and rules, or the guess is told', async (visitor) => {
  const psq =
    'Piskvorky 15x15, 0:0, 0\r\n1,1,5\r\n9,9,5\r\n2,1,5\r\n9,7,5\r\n3,1,5\r\na\r\nb\r\n-1\r\n';
  await visitor.open('#game=gomoku&board=5');
  await visitor.choose({ 'a.psq': `${psq}1,Fastgame\r\n` });
  await visitor.waitForField('rules', /^size=15x15 align=5$/);
  await visitor.open('#game=renju');
  await visitor.choose({ 'a.psq': psq });
  await visitor.sees('#guess', 'only guessed');
  assert.equal(await visitor.page.locator('#reading option:checked').innerText(), 'Gomoku');
  await visitor.page.locator('#reading').selectOption({ label: 'Renju' });
  await visitor.press('Open this game');
  await visitor.waitForMoves(/c1$/);
  assert.equal(await visitor.field('game'), 'renju');

  for (const [link, moves, game] of [
    ['gomoku', 'f5d6c3d3c4', 'Reversi'],
    ['gomoku&board=5', 'h8 i9', 'Gomoku, 15 × 15'],
  ] as const) {
    await visitor.open(`#game=${link}`);
    await paste(visitor, moves);
    await visitor.sees('#take');
    assert.equal(await visitor.page.locator('#reading option:checked').innerText(), game);
  }
});

visitInBoth(
  'a file that is cut, or of another kind, replaces nothing until it is agreed to',
  async (visitor) => {
    await visitor.open(inProgress);
    const names = Buffer.concat([Buffer.from([20, 26, 1, 1, 0, 0, 0, 0, 1]), Buffer.alloc(27)]);
    for (const [name, bytes, cause] of [
      ['a.pgn', tags.slice(0, 40), 'cut short, within a tag'],
      ['a.psq', 'Piskvorky 15x15, 0:0, 0\n8,8,5\n12,1', 'cut short, within move 2'],
      ['a.pdn', '[Event "x"]\n1. 11-15 23-19 *', 'not a kind of file that I read'],
      ['WTHOR.JOU', names, 'list of names'],
      ['x.png', Buffer.from([137, 80, 78, 71, 0, 255]), 'x.png cannot be read'],
      ['b.pgn', `${tags}1. f5 a1`, "move 2: 'a1' flips no disc"],
      ['c.pgn', `${tags}1. f5 d`, 'cut short, within move 2'],
      ['d.pgn', `${tags}1. f5 d6`, 'may be cut short: its result is 0-1'],
    ] as const) {
      await visitor.choose({ [name]: bytes });
      await visitor.sees('#fault, #warning', cause);
      assert.equal(await visitor.field('moves'), 'e6');
    }
    await visitor.press('Open it anyway');
    await visitor.waitForMoves(/^f5 d6$/);
    await visitor.press('Go back to it');
    await visitor.waitForMoves(/^e6$/);
  },
);

visit('a game is chosen from a long list, with the names that lie beside it', async (visitor) => {
  const { page } = visitor;
  await visitor.open('#game=hex');
  const head = [20, 26, 1, 1, 0x5a, 2, 0, 0, 0, 0, 234, 7, 8, 0, 24, 0];
  const game = (...moves: number[]) =>
    Buffer.concat([Buffer.alloc(6), Buffer.from([32, 32, ...moves])], 68);
  const many = Array.from({ length: 600 }, () => game(56, 64));
  await visitor.choose({
    'WTHOR.JOU': Buffer.concat([Buffer.alloc(16), Buffer.from('Zo\xe9', 'latin1')], 36),
    'year.wtb': Buffer.concat([Buffer.from(head), ...many, game(56, 11), game(56, 66)]),
  });
  await visitor.sees('#fault', "game 601 is skipped: move 2: 'a1' flips no disc");
  await visitor.sees('#listed', 'The first 500 of 601 games');
  await page.locator('#filter').fill('602');
  await visitor.press('Open this game');
  await visitor.sees('#title', 'Zoé – Zoé');
  await visitor.waitForMoves(/^f5 f6$/);
});

visit('a bad link names its fault, and the game stays', async (visitor) => {
  const { page } = visitor;
  await visitor.open(inProgress);
  for (const [link, fault] of Object.entries({
    'game=chess': 'no game “chess”',
    'game=reversi&moves=f5 f5': "move 2: 'f5' is already taken",
    'game=reversi&level=99': 'no level “99”',
    'game=gomoku&rules=size%3D99': 'the limit is 1 to 31',
    'game=pursuit&rules=size%3D200': '2,500 cells',
    'game=pig&moves=roll 7': "'7' is not a possible roll",
  })) {
    await page.goto(`${origin}/ours/#${link}`);
    await visitor.sees('#notice', fault);
    assert.equal(await visitor.field('moves'), 'e6');
  }
  await visitor.open('#game=%');
  await visitor.sees('#notice', 'cannot be opened');
  assert.equal(await visitor.field('moves'), 'e6');
});
