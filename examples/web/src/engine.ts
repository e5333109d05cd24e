// A game's module in a worker, one request at a time.
import type { Commands, Order, Reply } from './protocol.js';

/** What a request is rejected with when a later one takes its place. */
export class Cancelled extends Error {}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

function compile(module: string): Promise<WebAssembly.Module> {
  const load = async () => {
    const response = await fetch(`games/${module}.wasm`);
    if (!response.ok) throw new Error(`games/${module}.wasm: HTTP ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  };
  const code = compiled.get(module) ?? load();
  compiled.set(module, code);
  code.catch(() => compiled.delete(module));
  return code;
}

export class Engine {
  private worker: Worker | undefined;
  private module = '';
  private reject: ((error: Error) => void) | undefined;

  /** Cancels any request in hand. `onStep` hears of the work as it goes. */
  ask<Name extends keyof Commands>(
    module: string,
    command: Name,
    asks: Commands[Name]['asks'],
    onStep?: (step: Commands[Name]['step']) => void,
  ): Promise<Commands[Name]['done']> {
    this.cancel();
    if (module !== this.module) this.worker?.terminate();
    if (module !== this.module || !this.worker)
      this.worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    this.module = module;
    const worker = this.worker;
    return new Promise((resolve, reject) => {
      this.reject = reject;
      const fail = (error: unknown) => {
        if (this.reject === reject) this.reject = undefined;
        reject(error instanceof Error ? error : new Error(String(error)));
      };
      worker.onerror = (event) => {
        this.worker = undefined;
        fail(event.message || 'scripts/worker.js cannot be run');
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('step' in data) {
          onStep?.(data.step as Commands[Name]['step']);
        } else if ('error' in data) {
          fail(data.error);
        } else {
          this.reject = undefined;
          resolve(data.done as Commands[Name]['done']);
        }
      };
      compile(module).then((code) => {
        const order: Order = {
          script: new URL(`games/${module}.js`, document.baseURI).href,
          code,
          fields: { command, seed: Math.floor(Math.random() * 2 ** 31), ...asks },
        };
        worker.postMessage(order);
      }, fail);
    });
  }

  /** A search cannot hear a message, so its worker is ended. An idle one keeps its table. */
  cancel(): void {
    if (!this.reject || !this.worker) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = undefined;
    this.reject(new Cancelled());
    this.reject = undefined;
  }
}
