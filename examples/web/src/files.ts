// Opens and saves records. The game's module reads and writes them. The game on the page stays until
// a file has been read without a doubt, or the person has agreed to it.
import { button, dialog, find, html, offer, part, say, select } from './dom.js';
import { messageOf } from './downloads.js';
import { Cancelled, Engine } from './engine.js';
import { resultOf, titleOf } from './names.js';
import type { FiledGame, Opened } from './protocol.js';
import { guessReadings, readingsOf, type Reading } from './readings.js';
import type { Session } from './session.js';
import { newGame, textOf, wordsOf, type Entry } from './state.js';
import { t } from './words.js';

const mostBytes = 64 << 20;
const mostListed = 500;

const isClean = ({ games, faults }: Opened) =>
  faults.length === 0 && games.every(({ warning }) => !warning);

export class Files {
  private readonly filter = find('filter', HTMLInputElement);
  private readonly reader = new Engine(false, () => undefined);
  /** The file of games, and then any lists of names that go with it. */
  private files: File[] = [];
  private readings: ReturnType<typeof readingsOf> = [];
  private games: FiledGame[] = [];
  private module = '';
  /** The work in hand. Any other has been given up. */
  private attempt = {};

  constructor(
    private readonly session: Session,
    private readonly menu: Entry[],
    private readonly openLink: (link: string) => Promise<void>,
  ) {
    const picker = find('file', HTMLInputElement);
    button('open').onclick = () => {
      dialog('opener').showModal();
    };
    button('read').onclick = () => {
      this.open([new File([find('text', HTMLTextAreaElement).value], '')]);
    };
    picker.onchange = () => {
      this.open([...(picker.files ?? [])]);
      picker.value = '';
    };
    dialog('opener').onclose = () => {
      if (!dialog('opener').open) this.clear();
    };
    this.wireChooser();
    button('save').onclick = () => {
      session.inTurn(() => this.save());
    };
    document.addEventListener('paste', ({ clipboardData }) => {
      const text = clipboardData?.getData('text') ?? '';
      if (text && !dialog('opener').open) this.open([new File([text], '')]);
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

  private wireChooser(): void {
    select('reading').onchange = () => {
      const reading = this.readings[select('reading').selectedIndex];
      if (reading)
        this.work(async () => {
          this.offerGames(await this.read(reading));
        });
    };
    this.filter.oninput = () => {
      this.list();
    };
    select('games').onchange = () => {
      this.showWarning();
    };
    select('games').ondblclick = button('take').onclick = () => {
      const game = this.chosen;
      if (game) this.take(game);
    };
  }

  private get chosen(): FiledGame | undefined {
    return this.games.find(({ number }) => String(number) === select('games').value);
  }

  private clear(): void {
    this.attempt = {};
    this.reader.close();
    for (const id of ['guess', 'chooser', 'reading-now']) part(id).hidden = true;
    say(part('fault'), '');
  }

  private complain(error: unknown): void {
    if (!(error instanceof Cancelled))
      say(part('fault'), t('unreadable', this.files[0]?.name || t('pasted'), messageOf(error)));
  }

  /** Closing the dialog stops it. */
  private work(task: () => Promise<void>): void {
    const attempt = (this.attempt = {});
    part('chooser').hidden = true;
    part('reading-now').hidden = false;
    say(part('fault'), '');
    void task()
      .catch((error: unknown) => {
        if (attempt === this.attempt) this.complain(error);
      })
      .then(() => (part('reading-now').hidden ||= attempt === this.attempt));
  }

  private open(files: File[]): void {
    const file = files.find(({ name }) => !/\.(jou|trn)$/i.test(name)) ?? files[0];
    if (!file) return;
    this.clear();
    this.files = [file, ...files.filter((other) => other !== file)];
    if (!dialog('opener').open) dialog('opener').showModal();
    this.work(async () => {
      if (files.some(({ size }) => size > mostBytes)) throw new Error(t('tooLarge'));
      // Only the marks of a format are looked for, so UTF-16's zero bytes can just go.
      const text = (await file.slice(0, 1 << 20).text()).replaceAll('\0', '');
      const link = /^\s*[^\s#]*(#\S*\bgame=\S*)\s*$/.exec(text)?.[1];
      const state = this.session.view?.state;
      if (link) {
        this.arrive(() => this.openLink(link));
      } else if (state?.entry.maze && /^[ #.XO\r\n]+$/i.test(text)) {
        const rules = `maze='${text.replace(/[\r\n]+$/, '').replace(/\r\n?|\n/g, '/')}'`;
        this.arrive(() =>
          this.session.go({ ...newGame(state.entry, state, -1), rules }, 'another'),
        );
      } else {
        await this.readAsGuessed(`${file.name}\n${text.slice(0, 4000)}`);
      }
    });
  }

  /** `head` is the file's name, and then its first lines. */
  private async readAsGuessed(head: string): Promise<void> {
    const state = this.session.view?.state;
    const guess = guessReadings(head, this.menu, state);
    this.readings = readingsOf(this.menu, guess, state);
    const offerReadings = ({ entry, rules }: Reading) => {
      const place = this.readings.findIndex(
        (other) => other.entry === entry && other.rules === rules,
      );
      offer(
        select('reading'),
        this.readings.map(({ title }, index) => [String(index), title]),
        String(place),
      );
      part('guess').hidden = this.readings.length < 2;
    };
    // The first that reads it without a fault; or else the likeliest, with its fault.
    let [reading] = guess.likely;
    for (const other of guess.likely.length > 1 ? guess.likely : []) {
      const fits = await this.read(other).then(isClean, (error: unknown) => {
        if (error instanceof Cancelled) throw error;
        return false;
      });
      if (!fits) continue;
      reading = other;
      break;
    }
    if (!reading) return;
    if (!guess.isStated) offerReadings(reading);
    const opened = await this.read(reading);
    const [first] = opened.games;
    const isGuessed =
      !guess.isExpected && opened.games.some(({ assumesRules }) => assumesRules || !guess.isStated);
    offerReadings(reading);
    part('guess').hidden ||= !isGuessed;
    if (first && opened.games.length === 1 && isClean(opened) && part('guess').hidden)
      this.take(first);
    else this.offerGames(opened);
  }

  private async read({ entry: { module }, rules }: Reading): Promise<Opened> {
    const attempt = this.attempt;
    const [file, ...beside] = await Promise.all(
      this.files.map(async (one) => ({
        name: one.name,
        file: new Uint8Array(await one.arrayBuffer()),
      })),
    );
    if (!file || attempt !== this.attempt) throw new Cancelled();
    for (const other of beside) await this.reader.ask(module, 'keep', other);
    this.module = module;
    return this.reader.ask(module, 'open', { ...file, rules });
  }

  private offerGames({ games, faults }: Opened): void {
    if (games.length === 0) throw new Error(faults[0]);
    this.games = games;
    say(
      part('fault'),
      faults.slice(0, 5).join('\n') +
        (faults.length > 5 ? `\n${t('moreFaults', faults.length - 5)}` : ''),
    );
    part('chooser').hidden = false;
    part('several').hidden = games.length === 1;
    this.filter.value = '';
    this.list();
    if (document.activeElement !== select('reading'))
      (games.length === 1 ? button('take') : select('games')).focus();
  }

  private list(): void {
    const words = wordsOf(this.filter.value.toLowerCase());
    const options = this.games
      .map(({ number, tags, moves }): [string, string] => [
        String(number),
        `${number}. ${titleOf(tags) || moves.slice(0, 60)}`,
      ])
      .filter(([, text]) => words.every((word) => text.toLowerCase().includes(word)));
    offer(select('games'), options.slice(0, mostListed), options[0]?.[0] ?? '');
    say(
      part('listed'),
      options.length > mostListed
        ? t('someListed', mostListed, options.length)
        : t('allListed', options.length),
    );
    this.showWarning();
  }

  private showWarning(): void {
    const game = this.chosen;
    const about = game
      ? [titleOf(game.tags), t('moveCount', wordsOf(game.moves).length), resultOf(game.tags)]
      : [];
    say(part('summary'), about.filter(Boolean).join(' · '));
    say(part('warning'), game?.warning ? t('warning', game.warning) : '');
    say(button('take'), t(game?.warning ? 'takeAnyway' : 'take'));
  }

  private take({ rules, start, moves, tags }: FiledGame): void {
    const entries = this.menu.filter(({ module }) => module === this.module);
    const entry = entries.find(({ when }) => when && rules.split(' ').includes(when)) ?? entries[0];
    if (!entry) return;
    this.arrive(() => {
      const fresh = newGame(entry, this.session.view?.state, -1);
      const game = { rules, start, tags, moves: wordsOf(moves) };
      return this.session.go({ ...fresh, ...game, players: 'hh', tab: 'analyse' }, 'another');
    });
  }

  /** The dialog closes once the game is on the page. */
  private arrive(go: () => Promise<void>): void {
    this.session.instead(async () => {
      try {
        await go();
        dialog('opener').close();
      } catch (error) {
        this.complain(error);
      }
    });
  }

  private async save(): Promise<void> {
    const state = this.session.view?.state;
    if (!state) return;
    const format = select('format').value;
    const asks = { ...textOf(state, state.moves), ...state.tags, format };
    const text = await this.session.rules.ask(state.entry.module, 'save', asks);
    const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    const extension = format === 'record' || format === 'transcript' ? 'txt' : format;
    html('a', { href, download: `${state.entry.id}.${extension}` }).click();
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, 60_000);
  }
}
