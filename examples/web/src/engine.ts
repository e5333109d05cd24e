// A game's module in a worker, one request at a time.
import { Broken, codeOf, filesOf } from './downloads.js';
import type { Commands, Fields, Order, Reply } from './protocol.js';

/** What a request is rejected with when it is stopped, or a later one takes its place. */
export class Cancelled extends Error {}

/** Milliseconds without any answer, after which a request counts as slow. */
const patience = 8000;

export class Engine {
  /** Whether the request in hand has kept silent for long. It may yet answer. */
  slow = false;

  private worker: Worker | undefined;
  private module = '';
  private reject: ((error: Error) => void) | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** One that `plays` gets its module's files. `onPace` hears when `slow` changes. */
  constructor(
    private readonly plays: boolean,
    private readonly onPace: () => void,
  ) {}

  /** Cancels any request in hand. `onStep` hears of the work as it goes. */
  ask<Name extends keyof Commands>(
    module: string,
    command: Name,
    asks: Commands[Name]['asks'],
    onStep?: (step: Commands[Name]['step']) => void,
  ): Promise<Commands[Name]['done']> {
    this.cancel();
    if (module !== this.module) this.close();
    this.module = module;
    const isNew = !this.worker;
    const worker = (this.worker ??= new Worker(new URL('worker.js', import.meta.url), {
      type: 'module',
    }));
    this.timer = setTimeout(() => {
      this.setSlow(true);
    }, patience);
    return new Promise((resolve, reject) => {
      this.reject = reject;
      const breakDown = (error: Error) => {
        if (this.worker === worker) this.close(error);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        breakDown(new Broken(event.message || 'scripts/worker.js cannot be run'));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        this.setSlow(false);
        if ('step' in data) {
          onStep?.(data.step as Commands[Name]['step']);
        } else if ('broken' in data) {
          breakDown(new Broken(data.broken));
        } else {
          this.reject = undefined;
          if ('error' in data) reject(new Error(data.error));
          else resolve(data.done as Commands[Name]['done']);
        }
      };
      const fields: Fields = { command, seed: Math.floor(Math.random() * 2 ** 31), ...asks };
      Promise.resolve(isNew ? this.fetchModule() : undefined).then((parts) => {
        const order: Order = { module: parts, fields };
        worker.postMessage(order);
      }, breakDown);
    });
  }

  /** A search cannot hear a message, so its worker is ended. An idle one keeps its table. */
  cancel(): void {
    if (this.reject) this.close();
  }

  /** Ends the worker, and any request with this error. */
  close(error: Error = new Cancelled()): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.reject?.(error);
    this.reject = undefined;
    this.setSlow(false);
  }

  private async fetchModule(): Promise<Order['module']> {
    const script = new URL(`games/${this.module}.js`, document.baseURI).href;
    const [code, files] = await Promise.all([
      codeOf(this.module),
      this.plays ? filesOf(this.module) : [],
    ]);
    return { script, code, files };
  }

  private setSlow(slow: boolean): void {
    clearTimeout(this.timer);
    if (slow === this.slow) return;
    this.slow = slow;
    this.onPace();
  }
}
