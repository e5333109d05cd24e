// Fetches each part of the site once, and only when it is needed.
import type { NamedFile } from './protocol.js';

/** A part did not load, or has stopped. Unlike a refusal by the rules, it may go better next time. */
export class Broken extends Error {}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

const fetched = new Map<string, Promise<unknown>>();
let abort = new AbortController();

function download<Part>(path: string, read: (response: Response) => Promise<Part>): Promise<Part> {
  const { signal } = abort;
  const load = async () => {
    try {
      const response = await fetch(path, { signal });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return await read(response);
    } catch (error) {
      if (!signal.aborted) fetched.delete(path);
      throw new Broken(`${path}: ${messageOf(error)}`);
    }
  };
  const part = (fetched.get(path) as Promise<Part> | undefined) ?? load();
  fetched.set(path, part);
  return part;
}

/** Each part is then fetched afresh, since one may hang, or may have come damaged. */
export function abandonDownloads(): void {
  abort.abort();
  abort = new AbortController();
  fetched.clear();
}

export const downloadJson = <Data>(path: string) =>
  download(path, (response) => response.json() as Promise<Data>);

export const codeOf = (module: string) =>
  download(`games/${module}.wasm`, async (response) =>
    WebAssembly.compile(await response.arrayBuffer()),
  );

/** The weights, book and table that the module's computer plays with. */
export async function filesOf(module: string): Promise<NamedFile[]> {
  const names = await downloadJson<string[]>('games/files.json');
  const read = async (response: Response) => new Uint8Array(await response.arrayBuffer());
  return Promise.all(
    ['weights', 'book', 'table']
      .filter((kind) => names.includes(`${module}.${kind}`))
      .map(async (kind) => ({
        name: `opponent.${kind}`,
        file: await download(`games/${module}.${kind}`, read),
      })),
  );
}
