// Which game a file is of, and under which rules it may be read.
import { newGame, type Entry, type State } from './state.js';
import { inLanguage, t } from './words.js';

/** A game, and the rules for whatever a file leaves open. */
export interface Reading {
  entry: Entry;
  rules: string;
}

export interface Guess {
  /** The likeliest first. */
  likely: Reading[];
  /** Whether the file names its game, or is of a kind that only one has. */
  isStated: boolean;
  /** Whether it is like the game on the page, which has only one set of rules. */
  isExpected: boolean;
}

const usual = (entry: Entry): Reading => ({ entry, rules: newGame(entry).rules });

/** `head` is the file's name, and then its first lines. */
export function guessReadings(head: string, menu: Entry[], now?: State): Guess {
  const matches = (pattern?: string) =>
    pattern !== undefined && new RegExp(pattern, 'im').test(head);
  const named = /^\s*game\s+(\S+)\s*$/im.exec(head)?.[1]?.toLowerCase();
  const owner =
    menu.find(({ module }) => module.toLowerCase() === named) ??
    menu.find(({ claims }) => matches(claims));
  if (owner) return { likely: [usual(owner)], isStated: true, isExpected: false };
  const alike = menu.find(({ resembles }) => matches(resembles));
  const shown = now
    ? [{ entry: now.entry, rules: now.rules }, usual(now.entry)]
    : menu.slice(0, 1).map(usual);
  return {
    likely:
      alike === now?.entry && alike ? [usual(alike)] : [...(alike ? [usual(alike)] : []), ...shown],
    isStated: false,
    isExpected: alike !== undefined && alike === now?.entry && !alike.boards,
  };
}

/** All that a person may choose among. A file that states its game also states its board. */
export function readingsOf(
  menu: Entry[],
  { likely, isStated }: Guess,
  now?: State,
): (Reading & { title: string })[] {
  const readings = menu
    .filter(({ module }) => !isStated || module === likely[0]?.entry.module)
    .flatMap((entry) => {
      const title = inLanguage(entry.title);
      if (isStated || !entry.boards) return [{ ...usual(entry), title }];
      return entry.boards.map((board) => ({
        entry,
        rules: board.rules,
        title: `${title}, ${inLanguage(board.title)}`,
      }));
    });
  if (
    !now ||
    isStated ||
    readings.some(({ entry, rules }) => entry === now.entry && rules === now.rules)
  )
    return readings;
  return [
    {
      entry: now.entry,
      rules: now.rules,
      title: `${inLanguage(now.entry.title)}, ${t('boardShown')}`,
    },
    ...readings,
  ];
}
