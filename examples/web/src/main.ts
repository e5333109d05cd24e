// Puts the page together: a session, and the parts that show and steer it.
import { Analysis } from './analysis.js';
import { Controls } from './controls.js';
import { showDepths } from './depths.js';
import { button, dialog, html, isShown, part } from './dom.js';
import { abandonDownloads, Broken, downloadJson, messageOf } from './downloads.js';
import { Cancelled } from './engine.js';
import { Files } from './files.js';
import { showKeys, watchKeys } from './keys.js';
import { Address, gameIn, isWorthKeeping, remember, shelf } from './memory.js';
import { Mover } from './mover.js';
import { titleOf } from './names.js';
import { notify, setTrouble, showNotice, type Notice } from './notice.js';
import { Session, type Arrival } from './session.js';
import { showStage } from './stage.js';
import { fromLink, newGame, toLink, type Entry } from './state.js';
import type { View } from './view.js';
import { inLanguage, isFrench, t, translate } from './words.js';

const root = document.documentElement;

function troubleOf(failure: string, isSlow: boolean, retry: () => void): Notice | undefined {
  if (!failure && !isSlow) return undefined;
  return {
    text: () => (failure ? t('failed', failure) : t('slow')),
    action: { label: () => t('retry'), run: retry },
    isFault: failure !== '',
  };
}

class Page {
  private readonly address = new Address();
  private readonly session: Session = new Session({
    moved: (view, arrival, before) => {
      this.onMove(view, arrival, before);
    },
    changed: () => {
      this.drawSoon();
    },
  });
  private readonly mover = new Mover(this.session, () => {
    this.draw();
  });
  private readonly analysis = new Analysis(this.session);
  private readonly controls: Controls;
  private isDrawDue = false;

  constructor(private readonly menu: [Entry, ...Entry[]]) {
    const { session } = this;
    this.controls = new Controls(session, menu, () => {
      this.mover.focus();
    });
    new Files(session, menu, (link) => session.go(fromLink(link, menu), 'another'));
    watchKeys(session, this.mover, this.analysis);
    button('measure').onclick = () => {
      session.studies.toggleMeasure();
    };
    button('link').onclick = () => {
      this.copyLink();
    };
    button('earlier').onclick = () => {
      this.showShelf();
    };
    addEventListener('resize', () => {
      this.drawSoon();
    });
    addEventListener('hashchange', ({ newURL }) => {
      this.address.leave();
      session.instead(() => this.follow(new URL(newURL).hash));
    });
    session.inTurn(() => this.follow(location.hash));
  }

  draw(): void {
    const { session } = this;
    const { view } = session;
    const focused = document.activeElement;
    this.controls.showMenu();
    setTrouble(
      troubleOf(session.failure, session.isSlow, () => {
        session.retry();
      }),
    );
    if (!view) return;
    part('main').classList.remove('empty');
    this.controls.show(view);
    showStage(view, session.hint, session.isLoading && !session.failure);
    this.mover.show(view);
    if (view.state.tab === 'analyse') this.analysis.show(view);
    if (view.state.tab === 'depth') showDepths(view, session.studies);
    // Whatever had the focus may be gone now.
    if (focused && focused !== document.body && !isShown(focused)) this.mover.focus();
  }

  private drawSoon(): void {
    if (this.isDrawDue) return;
    this.isDrawDue = true;
    // A long game takes longer to draw.
    const wait = 40 + (this.session.view?.game.length ?? 0) / 5;
    setTimeout(() => {
      this.isDrawDue = false;
      this.draw();
    }, wait);
  }

  private onMove({ state }: View, arrival: Arrival, before?: View): void {
    const focused = document.activeElement;
    this.address.record(state, arrival !== 'next', arrival === 'linked');
    const left = before && toLink(before.state);
    const hasPlayed = before?.state.moves.length !== state.moves.length;
    if (
      arrival !== 'next' &&
      left &&
      isWorthKeeping(before.state) &&
      gameIn(left) !== gameIn(toLink(state))
    ) {
      const run = () => {
        this.reopen(left);
      };
      notify({ text: () => t('kept'), action: { label: () => t('goBack'), run } });
    } else if (
      arrival === 'next' ? hasPlayed && this.isPersonsMove(before) : isWorthKeeping(state)
    ) {
      notify();
    }
    this.draw();
    if (focused?.closest('#notice') && !isShown(focused)) this.mover.focus();
  }

  private isPersonsMove(view?: View): boolean {
    return view?.scene.roll === null && view.state.players[view.scene.mover] === 'h';
  }

  private reopen(link: string): void {
    this.session.instead(() => this.session.go(fromLink(link, this.menu), 'another'));
  }

  /** A bare address brings back the last game. So does a bad link, unless there is one on the page. */
  private async follow(link: string): Promise<void> {
    const { session, menu } = this;
    const isRefusal = (error: unknown) => !(error instanceof Broken || error instanceof Cancelled);
    const last = async () => {
      try {
        await session.go(session.view?.state ?? fromLink(remember('game') ?? '', menu), 'linked');
      } catch (error) {
        if (!isRefusal(error)) throw error;
        await session.go(newGame(menu[0]), 'linked');
      }
    };
    if (link.length <= 1) return last();
    try {
      await session.go(fromLink(link, menu), 'linked');
    } catch (error) {
      if (!isRefusal(error)) throw error;
      await last();
      notify({ text: () => t('badLink', messageOf(error)), isFault: true });
    }
  }

  /** A page that is not served securely has no clipboard, and shows the link instead. */
  private copyLink(): void {
    const { href } = this.address;
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(href))
      .then(
        () => {
          notify({ text: () => t('copied') });
        },
        () => {
          notify({ text: () => href });
        },
      );
  }

  private showShelf(): void {
    const items = shelf().flatMap((link) => {
      try {
        const { entry, tags, moves } = fromLink(link, this.menu);
        const about = [titleOf(tags), t('moveCount', moves.length), moves.slice(-6).join(' ')];
        const item = html(
          'button',
          {},
          html('b', {}, inLanguage(entry.title)),
          ` ${about.filter(Boolean).join(' · ')}`,
        );
        item.onclick = () => {
          this.reopen(link);
        };
        return [item];
      } catch {
        return []; // Its game has left the menu.
      }
    });
    part('shelved').replaceChildren(...(items.length > 0 ? items : [t('noEarlier')]));
    dialog('shelf').showModal();
  }
}

let page: Page | undefined;

function setLanguage(language: string): void {
  root.lang = language.startsWith('fr') ? 'fr' : 'en';
  button('language').lang = isFrench() ? 'en' : 'fr';
  translate();
  showKeys();
  showNotice();
  page?.draw();
}

function wireLook(): void {
  setLanguage(remember('language') ?? navigator.language);
  button('language').onclick = () => {
    setLanguage(button('language').lang);
    remember('language', root.lang);
  };
  root.style.colorScheme = remember('theme') ?? '';
  button('theme').onclick = () => {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    root.style.colorScheme = (root.style.colorScheme || system) === 'dark' ? 'light' : 'dark';
    remember('theme', root.style.colorScheme);
  };
}

let loading = {};

async function start(): Promise<void> {
  const attempt = (loading = {});
  const complain = (failure: string) => {
    const retry = () => {
      abandonDownloads();
      void start();
    };
    if (attempt === loading) setTrouble(troubleOf(failure, true, retry));
  };
  setTrouble();
  const timer = setTimeout(complain, 8000, '');
  try {
    const [first, ...rest] = await downloadJson<Entry[]>('games.json');
    if (!first) throw new Error('games.json is empty');
    page ??= new Page([first, ...rest]);
  } catch (error) {
    complain(messageOf(error));
  }
  clearTimeout(timer);
}

wireLook();
void start();
