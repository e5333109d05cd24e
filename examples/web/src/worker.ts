// Runs one game's module, away from the page.
import type { Fields, Order, Reply } from './protocol.js';

interface Module {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _damier_answer(address: number, size: number): void;
}

interface Hooks {
  print(line: string): void;
  instantiateWasm(
    imports: WebAssembly.Imports,
    use: (instance: WebAssembly.Instance) => void,
  ): object;
}

async function start({ script, code, files }: NonNullable<Order['module']>): Promise<Module> {
  const { default: make } = (await import(script)) as {
    default: (hooks: Hooks) => Promise<Module>;
  };
  let ready = false;
  const module = await make({
    print(line) {
      if (ready) postMessage(JSON.parse(line));
    },
    instantiateWasm(imports, use) {
      use(new WebAssembly.Instance(code, imports));
      return {};
    },
  });
  for (const file of files) send(module, { command: 'keep', ...file });
  ready = true;
  return module;
}

/** Names and values, each ended by a zero byte; but a file comes last, and runs to the end. */
function encode({ file, ...fields }: Fields): Uint8Array {
  const text = Object.entries(fields).map(
    ([name, value]) => `${name}\0${String(value).replaceAll('\0', '?')}\0`,
  );
  const head = new TextEncoder().encode(text.join('') + 'file\0');
  const tail = file instanceof Uint8Array ? file : new Uint8Array();
  const bytes = new Uint8Array(head.length + tail.length);
  bytes.set(head);
  bytes.set(tail, head.length);
  return bytes;
}

function send(module: Module, fields: Fields): void {
  const bytes = encode(fields);
  const address = module._malloc(bytes.length);
  module.HEAPU8.set(bytes, address);
  module._damier_answer(address, bytes.length);
  module._free(address);
}

let started: Module | undefined;

async function obey({ module, fields }: Order): Promise<void> {
  if (module) started = await start(module);
  if (started) send(started, fields);
}

addEventListener('message', (event: MessageEvent<Order>) => {
  obey(event.data).catch((error: unknown) => {
    const reply: Reply = { broken: String(error) };
    postMessage(reply);
  });
});
