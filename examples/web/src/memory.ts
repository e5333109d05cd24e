// What outlives a game on the page: the address, and the shelf of earlier games.
import { toLink, type State } from './state.js';

const mostShelved = 30;
const unstored = new Map<string, string>();

/** A browser may forbid storage, or run out of it. The value then lasts until the page is left. */
export function remember(name: string, value?: string): string | null {
  const key = `damier ${location.pathname.replace(/index\.html$/, '')} ${name}`;
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    if (value !== undefined) unstored.delete(key);
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    if (value !== undefined) unstored.set(key, value);
    return unstored.get(key) ?? null;
  }
}

/** The links of the games that have been on the page, the latest first. */
export const shelf = () => (remember('shelf') ?? '').split('\n').filter(Boolean);

export const isWorthKeeping = ({ moves, undone, tried, start }: State) =>
  moves.length + undone.length + tried.length + start.length > 0;

/** The same for two links that differ only in how they show one game. */
export function gameIn(link: string): string {
  const fields = new URLSearchParams(link.slice(1));
  return ['game', 'rules', 'start', 'moves', 'undone', 'tried', 'first', 'second', 'result']
    .map((name) => fields.getAll(name).join('\t'))
    .join('\n');
}

export class Address {
  private link = '';
  private writes: number[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** Unless it `replaces` the game on the page, the state is that game's next. */
  record(state: State, replaces: boolean, isInAddress: boolean): void {
    const link = toLink(state);
    const outdated = [link, ...(replaces ? [] : [this.link])].map(gameIn);
    const others = shelf().filter((other) => !outdated.includes(gameIn(other)));
    remember(
      'shelf',
      [...(isWorthKeeping(state) ? [link] : []), ...others].slice(0, mostShelved).join('\n'),
    );
    remember('game', link);
    // The browser's Back button then returns to the game that was left.
    if (replaces && !isInAddress && this.link) {
      if (this.timer) this.write();
      history.pushState(null, '', link);
    }
    this.link = link;
    // Browsers refuse a page that rewrites its address a hundred times in ten seconds.
    this.writes = this.writes.filter((time) => performance.now() - time < 10_000);
    if (this.writes.length < 50) this.write();
    else {
      this.timer ??= setTimeout(() => {
        this.write();
      }, 250);
    }
  }

  /** The whole address of the game on the page. */
  get href(): string {
    return new URL(this.link, location.href).href;
  }

  /** The person has gone to another address, which a late write must not replace. */
  leave(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private write(): void {
    this.leave();
    this.writes.push(performance.now());
    history.replaceState(null, '', this.link);
  }
}
