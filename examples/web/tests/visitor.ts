// Serves a built page under a path, and visits it in Chromium.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { after, test } from 'node:test';
import { chromium, type BrowserContextOptions, type Page } from 'playwright-core';

/** The folders of our own page, and of the one that another project has built. */
export const folders: Record<string, string> = {
  ours: process.env.DAMIER_PAGE ?? '',
  theirs: process.env.DAMIER_OTHER_PAGE ?? '',
};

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
  readFile(join(folders[site] ?? '', name)).then(
    (bytes) => response.writeHead(200, { 'content-type': types[extname(name)] ?? '' }).end(bytes),
    () => response.writeHead(404).end(),
  );
});
await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
export const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
const browser = await chromium.launch({
  executablePath: process.env.DAMIER_CHROMIUM ?? onPath.find(existsSync),
});
after(async () => {
  await browser.close();
  server.close();
});

export class Visitor {
  readonly fetched: string[] = [];

  constructor(readonly page: Page) {}

  async open(link = '', site = 'ours'): Promise<void> {
    await this.page.goto(`${origin}/${site}/${link}`);
    await this.page.getByRole('gridcell').first().waitFor();
  }

  cell(name: string) {
    return this.page.locator(`[role=gridcell][aria-label^="${name},"]`);
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async sees(selector: string, text: string | RegExp): Promise<void> {
    await this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** A field of the page's link. */
  async field(name: string): Promise<string> {
    return (
      new URLSearchParams(await this.page.evaluate(() => location.hash.slice(1))).get(name) ?? ''
    );
  }

  async waitForMoves(moves: RegExp): Promise<void> {
    await this.page.waitForFunction(
      (form) => form.test(new URLSearchParams(location.hash.slice(1)).get('moves') ?? ''),
      moves,
    );
  }
}

/** A test in a new window. It also fails for any error in the page, or any request elsewhere. */
export function visit(
  name: string,
  run: (visitor: Visitor) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  void test(name, async () => {
    const context = await browser.newContext({ locale: 'en-GB', ...options });
    const visitor = new Visitor(await context.newPage());
    const errors: Error[] = [];
    context.setDefaultTimeout(60_000);
    context.on('request', (request) => visitor.fetched.push(request.url()));
    visitor.page.on('pageerror', (error) => errors.push(error));
    try {
      await run(visitor);
    } finally {
      await context.close();
    }
    assert.deepEqual(errors, []);
    assert.deepEqual(
      visitor.fetched.filter((url) => !url.includes(origin)),
      [],
    );
  });
}
