// Serves the built pages, each under a path, and visits them in a browser.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { after, test } from 'node:test';
import {
  chromium,
  firefox,
  type Browser,
  type BrowserContextOptions,
  type Page,
} from 'playwright-core';

/** The folder of our own page, or of one that another project has built. */
export const folderOf = (site: string) =>
  site === 'ours'
    ? (process.env.DAMIER_PAGE ?? '')
    : join(process.env.DAMIER_OTHER_PAGES ?? '', site);

/** The files that the host now gives otherwise: not at all, never, or with these bytes. */
export const mishaps = new Map<string, 'missing' | 'hangs' | Buffer>();
const served: string[] = [];

// A plain host: it knows nothing of WebAssembly.
const types: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

const server = createServer((request, response) => {
  const [, site = '', ...path] = new URL(request.url ?? '', 'http://host').pathname.split('/');
  const name = path.join('/') || 'index.html';
  const mishap = mishaps.get(name);
  served.push(name);
  if (mishap === 'hangs') return;
  const bytes =
    typeof mishap === 'object'
      ? Promise.resolve(mishap)
      : readFile(join(folderOf(site), mishap ?? name));
  bytes.then(
    (body) => response.writeHead(200, { 'content-type': types[extname(name)] ?? '' }).end(body),
    () => response.writeHead(404).end(),
  );
});
await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
export const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const onPath = (program: string) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

const launchers = {
  Chromium: () =>
    chromium.launch({ executablePath: process.env.DAMIER_CHROMIUM ?? onPath('chromium') }),
  // A stock Firefox, over WebDriver BiDi. Playwright 1.65 sends it a command that it does not know.
  Firefox: () =>
    firefox.launch({
      channel: 'moz-firefox',
      executablePath: process.env.DAMIER_FIREFOX ?? onPath('firefox-esr'),
    }),
};
const browsers: Partial<Record<keyof typeof launchers, Browser>> = {};
after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  server.closeAllConnections();
  server.close();
});

export class Visitor {
  constructor(
    readonly page: Page,
    private readonly byTouch: boolean,
  ) {}

  /** The files that the host has been asked for, whose names end so. */
  fetched(ending: string): string[] {
    return [...new Set(served.filter((name) => name.endsWith(ending)))];
  }

  async open(link = '', site = 'ours'): Promise<void> {
    await this.page.goto('about:blank');
    await this.page.goto(`${origin}/${site}/${link}`);
    await this.page.locator('main:not(.empty)').waitFor();
  }

  cell(name: string) {
    return this.page.locator(`[role=gridcell][aria-label^="${name},"]`);
  }

  /** With a finger, if the visitor has one. */
  async click(...names: string[]): Promise<void> {
    for (const name of names)
      await (this.byTouch ? this.cell(name).tap() : this.cell(name).click());
  }

  async press(name: string): Promise<void> {
    const button = this.page.getByRole('button', { name, exact: true });
    await (this.byTouch ? button.tap() : button.click());
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole('tab', { name }).click();
    await this.page.getByRole('tab', { name, selected: true }).waitFor();
  }

  async sees(selector: string, text: string | RegExp = ''): Promise<void> {
    await this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  async choose(files: Record<string, string | Buffer>): Promise<void> {
    if (!(await this.page.locator('#opener').isVisible())) await this.press('Open…');
    await this.page.locator('#file').setInputFiles(
      Object.entries(files).map(([name, bytes]) => ({
        name,
        buffer: Buffer.from(bytes),
        mimeType: '',
      })),
    );
  }

  /** A field of the page's link. */
  async field(name: string): Promise<string> {
    return (
      new URLSearchParams(await this.page.evaluate(() => location.hash.slice(1))).get(name) ?? ''
    );
  }

  async waitForField(name: string, form: RegExp): Promise<void> {
    await this.page.waitForFunction(
      ([field, source]) =>
        new RegExp(source).test(new URLSearchParams(location.hash.slice(1)).get(field) ?? ''),
      [name, form.source] as const,
    );
  }

  async waitForMoves(moves: RegExp): Promise<void> {
    await this.waitForField('moves', moves);
  }

  /** Makes legal moves for every person, drawn from a fixed sequence, until the game is over. */
  async playToTheEnd(): Promise<void> {
    await this.page.evaluate(async () => {
      let seed = 1;
      const pick = (selector: string) => {
        const all = document.querySelectorAll<HTMLElement>(selector);
        seed = (seed * 48271) % 2147483647;
        return all[seed % all.length];
      };
      const kinds = [
        '#doubt[open] #choices button',
        '#actions button[value]',
        '.holding .legal',
        '.movable',
        '.legal',
      ];
      for (const end = Date.now() + 120_000; !pick('#status.over') && Date.now() < end;) {
        kinds.map(pick).find(Boolean)?.click();
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    });
    await this.sees('#status.over', /wins|win\.|drawn|score of/);
  }
}

export const phone = { viewport: { width: 320, height: 600 }, hasTouch: true, isMobile: true };

/** A test in a new window. It also fails for any error in the page, or any request elsewhere. */
export function visit(
  name: string,
  run: (visitor: Visitor) => Promise<void>,
  options: BrowserContextOptions = {},
  kind: keyof typeof launchers = 'Chromium',
): void {
  void test(`${name} (${kind})`, async () => {
    const browser = (browsers[kind] ??= await launchers[kind]());
    const context = await browser.newContext({ locale: 'en-GB', ...options });
    const visitor = new Visitor(await context.newPage(), options.hasTouch === true);
    const errors: string[] = [];
    served.length = 0;
    mishaps.clear();
    context.setDefaultTimeout(Number(process.env.DAMIER_PATIENCE ?? 60) * 1000);
    context.on('request', (request) => {
      if (!request.url().includes(origin) && request.url() !== 'about:blank')
        errors.push(request.url());
    });
    visitor.page.on('pageerror', (error) => errors.push(error.message));
    try {
      await run(visitor);
    } finally {
      await context.close();
    }
    assert.deepEqual(errors, []);
  });
}

/** The same, in Firefox too. */
export function visitInBoth(name: string, run: (visitor: Visitor) => Promise<void>): void {
  visit(name, run);
  visit(name, run, {}, 'Firefox');
}
