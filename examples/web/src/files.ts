// Opens and saves records. The game's module reads and writes them.
import { button, find, html, offer, part, select } from './dom.js';
import type { FiledGame } from './protocol.js';
import { messageOf, type Session } from './session.js';
import { newGame, textOf, type Entry, type State } from './state.js';
import { t } from './words.js';

const mostBytes = 64 << 20;
const mostListed = 500;

export class Files {
  private readonly dialog = find('opener', HTMLDialogElement);
  private readonly filter = find('filter', HTMLInputElement);
  private games: FiledGame[] = [];
  private module = '';

  constructor(
    private readonly session: Session,
    private readonly menu: Entry[],
    private readonly tell: (message: string) => void,
  ) {
    const picker = find('file', HTMLInputElement);
    const text = find('text', HTMLTextAreaElement);
    button('open').onclick = () => {
      this.dialog.showModal();
    };
    button('read').onclick = () => {
      this.open([new File([text.value], '')]);
    };
    picker.onchange = () => {
      this.open([...(picker.files ?? [])]);
      picker.value = '';
    };
    this.filter.oninput = () => {
      this.list();
    };
    select('games').ondblclick = button('take').onclick = () => {
      const game = this.games.find(({ number }) => String(number) === select('games').value);
      if (game) session.inTurn(() => this.take(game));
    };
    button('save').onclick = () => {
      session.inTurn(() => this.save());
    };
    document.addEventListener('paste', (event) => {
      if (this.dialog.open || !event.clipboardData) return;
      this.open([new File([event.clipboardData.getData('text')], '')]);
    });
    document.addEventListener('dragover', (event) => {
      event.preventDefault();
    });
    document.addEventListener('drop', (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.open([...event.dataTransfer.files]);
    });
  }

  /** One file of games, with any lists of names that go with it. */
  private open(files: File[]): void {
    const file = files.find(({ name }) => !/\.(jou|trn)$/i.test(name)) ?? files[0];
    if (!file) return;
    this.session.inTurn(async () => {
      part('fault').textContent = '';
      part('chooser').hidden = true;
      try {
        if (files.some(({ size }) => size > mostBytes)) throw new Error(t('tooLarge'));
        await this.read(
          file,
          files.filter((other) => other !== file),
        );
      } catch (error) {
        const message = t('unreadable', file.name || t('pasted'), messageOf(error));
        if (this.dialog.open) part('fault').textContent = message;
        else this.tell(message);
      }
    });
  }

  private async read(file: File, beside: File[]): Promise<void> {
    const state = this.session.view?.state;
    if (!state) return;
    const { rules: engine } = this.session;
    // Only the marks of a format are looked for, so UTF-16's zero bytes can just go.
    const head = (await file.slice(0, 4000).text()).replaceAll('\0', '');
    const claimant = this.menu.find(
      ({ claims }) => claims && new RegExp(claims, 'im').test(`${file.name}\n${head}`),
    );
    if (!claimant && state.entry.maze && /^[ #.XO\r\n]+$/i.test(head)) {
      const rules = `maze='${head.replace(/[\r\n]+$/, '').replace(/\r\n?|\n/g, '/')}'`;
      await this.session.go({ ...newGame(state.entry, state), rules }, true);
      this.dialog.close();
      return;
    }
    const keepsRules =
      !claimant || (claimant.module === state.entry.module && !state.rules.includes('gravity'));
    const { entry, rules } = keepsRules ? state : newGame(claimant);
    const asks = async (one: File) => ({
      rules,
      name: one.name,
      file: new Uint8Array(await one.arrayBuffer()),
    });
    for (const other of beside) await engine.ask(entry.module, 'keep', await asks(other));
    const { games, faults } = await engine.ask(entry.module, 'open', await asks(file));
    const [first] = games;
    if (!first) throw new Error(faults[0]);
    this.games = games;
    this.module = entry.module;
    if (games.length === 1 && faults.length === 0) return this.take(first);
    part('fault').textContent = faults.slice(0, 5).join('\n') + (faults.length > 5 ? '\n…' : '');
    part('chooser').hidden = false;
    this.filter.value = '';
    this.list();
    if (!this.dialog.open) this.dialog.showModal();
    select('games').focus();
  }

  private list(): void {
    const words = this.filter.value.toLowerCase().split(' ');
    const options = this.games
      .map(({ number, title, moves }): [string, string] => [
        String(number),
        `${number}. ${title || moves.slice(0, 60)}`,
      ])
      .filter(([, text]) => words.every((word) => text.toLowerCase().includes(word)));
    offer(select('games'), options.slice(0, mostListed), options[0]?.[0] ?? '');
  }

  private async take({ rules, start, moves, title, warning }: FiledGame): Promise<void> {
    const entries = this.menu.filter(({ module }) => module === this.module);
    const entry = entries.find(({ when }) => when && rules.split(' ').includes(when)) ?? entries[0];
    if (!entry) return;
    const line = moves.split(' ').filter(Boolean);
    const fresh = newGame(entry, this.session.view?.state);
    const state: State = {
      ...fresh,
      rules,
      start,
      title,
      moves: line,
      ply: line.length,
      players: 'hh',
      tab: 'analyse',
    };
    await this.session.go(state, true);
    this.dialog.close();
    this.tell(warning);
  }

  private async save(): Promise<void> {
    const state = this.session.view?.state;
    if (!state) return;
    const format = select('format').value;
    const text = await this.session.rules.ask(state.entry.module, 'save', {
      ...textOf(state, state.moves),
      format,
    });
    const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    const extension = format === 'record' || format === 'transcript' ? 'txt' : format;
    html('a', { href, download: `${state.entry.id}.${extension}` }).click();
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, 60_000);
  }
}
