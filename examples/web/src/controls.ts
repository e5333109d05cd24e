// The lists and buttons that set up and steer a game.
import { button, enable, find, html, offer, part, refresh, say, select } from './dom.js';
import { resultOf, sidesOf, titleOf } from './names.js';
import { undoPoint, type Session } from './session.js';
import { chip } from './stage.js';
import { newGame, tabs, type Entry, type State } from './state.js';
import { isHuman, type View } from './view.js';
import { inLanguage, isKey, t } from './words.js';

/** The entry's board that has the state's rules, or -1. */
function boardOf({ entry, board, rules }: State): number {
  if (entry.boards?.[board]) return board;
  return entry.boards?.findIndex((known) => known.rules === rules) ?? (rules ? -1 : 0);
}

export class Controls {
  constructor(
    private readonly session: Session,
    private readonly menu: Entry[],
    focusBoard: () => void,
  ) {
    // After a choice by pointer, the keys are for the game. A person who goes down a list by keyboard
    // stays in it.
    let byKey = false;
    addEventListener('keydown', () => (byKey = true), true);
    addEventListener('pointerdown', () => (byKey = false), true);
    const start = (make: (now?: State) => State | undefined) => {
      session.instead(async () => {
        const state = make(session.view?.state);
        if (state) await session.go(state, 'another');
        if (!byKey) focusBoard();
      });
    };
    select('game').onchange = () => {
      const entry = menu[select('game').selectedIndex];
      start((now) => entry && newGame(entry, now));
    };
    select('size').onchange = () => {
      const board = Number(select('size').value);
      start((now) => now && newGame(now.entry, now, board));
    };
    button('new').onclick = () => {
      start((now) => {
        const fresh = now && newGame(now.entry, now, boardOf(now));
        return fresh?.board === -1 ? { ...fresh, rules: now?.rules ?? '' } : fresh;
      });
    };
    this.wirePlay();
    this.wireTabs();
  }

  /** The game that is on its way stands in the list, until it has come or failed. */
  showMenu(): void {
    const { wanted, view, failure } = this.session;
    const entry = (failure && view ? view : (wanted ?? view))?.state.entry;
    offer(
      select('game'),
      this.menu.map(({ id, title }) => [id, inLanguage(title)]),
      entry?.id ?? '',
    );
    select('game').disabled = this.menu.length === 1;
  }

  show(view: View): void {
    const { state, formats, scene } = view;
    const { entry, tags } = state;
    document.title = `${inLanguage(entry.title)} · damier`;
    for (const tab of tabs) {
      part(`tab-${tab}`).setAttribute('aria-selected', String(tab === state.tab));
      part(`tab-${tab}`).tabIndex = tab === state.tab ? 0 : -1;
      part(tab).hidden = tab !== state.tab;
    }
    say(part('title'), [titleOf(tags), resultOf(tags)].filter(Boolean).join(' · '));
    say(part('about'), inLanguage(entry.about ?? []));
    this.showPlayers(view);
    const levels = [t('beginner'), '2', '3', '4', '5', '6', '7', '8', '9', t('strongest')];
    offer(
      select('level'),
      levels.map((text, index) => [String(index + 1), text]),
      String(state.level),
    );
    find('quick', HTMLInputElement).checked = state.quick;

    const boards = (entry.boards ?? []).map(({ title }, index): [string, string] => [
      String(index),
      inLanguage(title),
    ]);
    const own = state.rules.length < 40 ? `${t('ownBoard')} (${state.rules})` : t('ownBoard');
    if (boardOf(state) < 0) boards.push(['-1', own]);
    offer(select('size'), boards, String(boardOf(state)));
    part('size-field').hidden = boards.length < 2;
    part('keys-field').hidden = !entry.maze;

    enable(button('undo'), undoPoint(view) !== undefined);
    enable(button('redo'), state.undone.length > 0);
    enable(button('hint'), isHuman(view));
    const computers = state.players.replaceAll('h', '').length;
    button('pause').hidden = !state.paused && computers < Math.min(state.players.length, 2);
    say(button('pause'), t(state.paused ? 'goOn' : 'pause'));
    enable(button('pause'), scene.result === null);
    const chosen = formats.includes(select('format').value) ? select('format').value : 'record';
    offer(
      select('format'),
      formats.map((name) => [name, isKey(name) ? t(name) : name.toUpperCase()]),
      chosen,
    );
  }

  /** Two seats have one list, so that the sides are swapped in one step. */
  private showPlayers(view: View): void {
    const { players } = view.state;
    const sides = sidesOf(view);
    const [first = '', second = ''] = sides;
    part('players-field').hidden = sides.length !== 2;
    offer(
      select('players'),
      [
        ['ho', t('youPlay', first)],
        ['oh', t('youPlay', second)],
        ['hh', t('twoPeople')],
        ['oo', t('twoComputers')],
      ],
      players,
    );
    refresh(part('seats'), [sides, t('person')], () =>
      (sides.length === 2 ? [] : sides).map((name, seat) => {
        const list = html(
          'select',
          {},
          new Option(t('person'), 'h'),
          new Option(t('computer'), 'o'),
        );
        list.onchange = () => {
          const { value } = list;
          this.session.change(({ state }) => ({
            players: state.players.slice(0, seat) + value + state.players.slice(seat + 1),
          }));
        };
        return html(
          'label',
          {},
          html('span', {}, ...(sides.length > 1 ? [chip(seat), ' '] : []), name),
          list,
        );
      }),
    );
    part('seats')
      .querySelectorAll('select')
      .forEach((list, seat) => {
        if (list.dataset.chosen !== players.charAt(seat))
          list.value = list.dataset.chosen = players.charAt(seat);
      });
  }

  private wirePlay(): void {
    const { session } = this;
    select('players').onchange = () => {
      const players = select('players').value;
      session.change(() => ({ players, paused: false }));
    };
    select('level').onchange = () => {
      const level = Number(select('level').value);
      session.change(() => ({ level }));
    };
    part('quick').onchange = () => {
      session.change(({ state }) => ({ quick: !state.quick }));
    };
    button('pause').onclick = () => {
      session.change(({ state }) => ({ paused: !state.paused }));
    };
    button('undo').onclick = () => {
      session.undo();
    };
    button('redo').onclick = () => {
      session.redo();
    };
    button('hint').onclick = () => {
      session.askHint();
    };
  }

  private wireTabs(): void {
    tabs.forEach((tab, index) => {
      button(`tab-${tab}`).onclick = () => {
        this.session.change(() => ({ tab }));
      };
      button(`tab-${tab}`).onkeydown = (event) => {
        const way = ['ArrowLeft', '', 'ArrowRight'].indexOf(event.key) - 1;
        // After a click on a tab, the arrows are for the game.
        if (Math.abs(way) !== 1 || button(`tab-${tab}`).dataset.clicked) return;
        const next = button(`tab-${tabs.at((index + way) % tabs.length) ?? tab}`);
        next.focus();
        next.click();
        event.stopPropagation();
      };
      button(`tab-${tab}`).onpointerdown = () => (button(`tab-${tab}`).dataset.clicked = '1');
      button(`tab-${tab}`).onblur = () => delete button(`tab-${tab}`).dataset.clicked;
    });
  }
}
