// Wires the page's controls to a session.
import { BoardView } from './board.js';
import { button, find, html, offer, part, say, select } from './dom.js';
import { Files } from './files.js';
import {
  choicesOf,
  showAnalysis,
  showControls,
  showDepths,
  showStatus,
  sidesOf,
} from './panels.js';
import type { Gesture } from './protocol.js';
import { isHuman, messageOf, Session } from './session.js';
import {
  fromLink,
  newGame,
  remember,
  shownMoves,
  tabs,
  toLink,
  type Entry,
  type State,
} from './state.js';
import { isFrench, t, translate } from './words.js';

const root = document.documentElement;
let menu: Entry[] = [];

function tell(message: string): void {
  say(part('message'), message);
}

const session = new Session({
  moved(fresh) {
    if (!session.view) return;
    const link = toLink(session.view.state);
    remember('game', link);
    // The browser's Back button then returns to the game that was left.
    if (fresh) history.pushState(null, '', link);
    else history.replaceState(null, '', link);
    find('doubt', HTMLDialogElement).close();
    tell('');
    showControls(session.view, menu);
    draw();
  },
  learnt: drawSoon,
  loading() {
    say(part('status'), t('loading'));
  },
  failed(message) {
    if (session.view) showControls(session.view, menu);
    draw();
    tell(message);
  },
});
const board = new BoardView(part('board'), { choose, refuse: tell, whenReady });

function whenReady(task: () => void): void {
  session.inTurn(() => Promise.resolve().then(task));
}

function draw(): void {
  const { view, scores, hint } = session;
  if (!view) return;
  const { state, scene } = view;
  board.show({
    board: view.board,
    scene,
    sides: sidesOf(view),
    active: isHuman(view),
    scores,
    hint,
    maze: state.entry.maze ?? false,
  });
  showStatus(view, hint);
  if (state.tab === 'analyse') showAnalysis(view, session, goTo);
  if (state.tab === 'depth') showDepths(view, session);
}

let drawing = false;

function drawSoon(): void {
  if (drawing) return;
  drawing = true;
  setTimeout(() => {
    drawing = false;
    draw();
  }, 40);
}

/** Plays the move, or lists them if there are several. */
function choose(moves: Gesture[]): void {
  const { view, scores } = session;
  const [first] = moves;
  if (!view || !first) return;
  if (moves.length === 1) {
    session.play(view, first.name);
    return;
  }
  part('choices').replaceChildren(
    ...moves.map(({ name }) => {
      const choice = html(
        'button',
        { type: 'button' },
        `${name} ${scores.find((score) => score.name === name)?.text ?? ''}`.trim(),
      );
      choice.onclick = () => {
        session.play(view, name);
      };
      return choice;
    }),
  );
  find('doubt', HTMLDialogElement).showModal();
}

function goTo(ply: number): void {
  session.change(() => ({ ply, tried: [] }));
}

function stepBack(): void {
  session.change(({ state: { ply, tried } }) =>
    tried.length > 0 ? { tried: tried.slice(0, -1) } : { ply: Math.max(ply - 1, 0) },
  );
}

function stepOn(): void {
  session.change(({ state: { ply, tried } }) => (tried.length > 0 ? undefined : { ply: ply + 1 }));
}

function onClick(id: string, edit: Parameters<Session['change']>[0], fresh = false): void {
  button(id).onclick = () => {
    session.change(edit, fresh);
  };
}

function onChoice(
  id: string,
  edit: (value: string, state: State) => Partial<State>,
  fresh = false,
): void {
  select(id).onchange = () => {
    const { value } = select(id);
    session.change(({ state }) => edit(value, state), fresh);
  };
}

function wireGame(): void {
  onChoice(
    'game',
    (id, state) => newGame(menu.find((entry) => entry.id === id) ?? state.entry, state),
    true,
  );
  onChoice('size', (rules, state) => ({ ...newGame(state.entry, state), rules }), true);
  onChoice('players', (players) => ({ players }));
  onChoice('level', (level) => ({ level: Number(level) }));
  onClick('new', ({ state }) => ({ ...newGame(state.entry, state), rules: state.rules }), true);
  onClick('undo', (view) => ({ moves: view.state.moves.slice(0, choicesOf(view).at(-1)) }));
  button('hint').onclick = () => {
    session.askHint();
  };
  button('pass').onclick = () => {
    choose(session.view?.scene.moves.filter(({ cells }) => cells.length === 0) ?? []);
  };
  button('link').onclick = () => {
    // A page that is not served securely has no clipboard, and shows the link instead.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(location.href))
      .then(
        () => t('copied'),
        () => location.href,
      )
      .then(tell, tell);
  };
}

function wireAnalysis(): void {
  tabs.forEach((tab, index) => {
    onClick(`tab-${tab}`, () => ({ tab }));
    button(`tab-${tab}`).onkeydown = (event) => {
      const way = ['ArrowLeft', '', 'ArrowRight'].indexOf(event.key) - 1;
      if (Math.abs(way) !== 1) return;
      const next = button(`tab-${tabs.at((index + way) % tabs.length) ?? tab}`);
      next.focus();
      next.click();
      event.stopPropagation();
    };
  });
  onClick('first', () => ({ ply: 0, tried: [] }));
  button('back').onclick = stepBack;
  button('forward').onclick = stepOn;
  onClick('end', ({ state }) => ({ ply: state.moves.length, tried: [] }));
  onClick('return', () => ({ tried: [] }));
  onClick(
    'from-here',
    ({ state, scene }) => ({
      moves: shownMoves(state),
      title: '',
      tab: 'play',
      players: scene.mover === 0 ? 'ho' : 'oh',
    }),
    true,
  );
  button('measure').onclick = () => {
    session.measure();
  };
}

/** From up-left to down-right, as at the console. */
function showKeys(): void {
  const layouts: [string, string][] = [
    ['AZEQ DWXC', 'AZERTY'],
    ['QWEA DZXC', 'QWERTY'],
    ['7894 6123', t('keypad')],
  ];
  offer(select('keys'), layouts, select('keys').value || (remember('keys') ?? 'AZEQ DWXC'));
  remember('keys', select('keys').value);
  part('keycaps').replaceChildren(
    ...select('keys')
      .value.split('')
      .map((key) => html('kbd', {}, key.trim())),
  );
}

function onKey(event: KeyboardEvent): void {
  const state = session.view?.state;
  const typing = event.target instanceof Element && event.target.closest('dialog, select');
  if (!state || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const place =
    event.key.trim().length === 1 ? select('keys').value.indexOf(event.key.toUpperCase()) : -1;
  if (state.entry.maze && place >= 0) {
    whenReady(() => {
      board.step(Math.floor(place / 3) - 1, (place % 3) - 1);
    });
  }
  if (state.tab === 'analyse' && event.key === 'ArrowLeft') stepBack();
  if (state.tab === 'analyse' && event.key === 'ArrowRight') stepOn();
}

function setLanguage(language: string): void {
  root.lang = language.startsWith('fr') ? 'fr' : 'en';
  button('language').lang = isFrench() ? 'en' : 'fr';
  translate();
  showKeys();
}

function wireLook(): void {
  setLanguage(remember('language') ?? navigator.language);
  button('language').onclick = () => {
    setLanguage(button('language').lang);
    remember('language', root.lang);
    session.change(() => ({}));
  };
  root.style.colorScheme = remember('theme') ?? '';
  button('theme').onclick = () => {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    root.style.colorScheme = (root.style.colorScheme || system) === 'dark' ? 'light' : 'dark';
    remember('theme', root.style.colorScheme);
  };
  select('keys').onchange = () => {
    showKeys();
    select('keys').blur();
  };
  document.addEventListener('keydown', onKey);
}

/** A bad link leaves the game on the page; or on a new page, brings back the last one. */
async function followLink(link: string, first: Entry): Promise<void> {
  try {
    await session.go(link.length > 1 ? fromLink(link, menu) : newGame(first), false);
  } catch (error) {
    const last = async () =>
      session.go(session.view?.state ?? fromLink(remember('game') ?? '', menu), false);
    await last().catch(() => session.go(newGame(first), false));
    tell(t('badLink', messageOf(error)));
  }
}

wireLook();
session.inTurn(async () => {
  menu = (await (await fetch('games.json')).json()) as Entry[];
  const [first] = menu;
  if (!first) throw new Error('games.json is empty');
  wireGame();
  wireAnalysis();
  new Files(session, menu, tell);
  addEventListener('hashchange', ({ newURL }) => {
    session.inTurn(() => followLink(new URL(newURL).hash, first));
  });
  await followLink(location.hash, first);
});
