// The Search depth tab.
import { drawChart } from './chart.js';
import { button, enable, html, part, say } from './dom.js';
import type { DepthRow } from './protocol.js';
import { shownMoves } from './state.js';
import type { Studies } from './studies.js';
import type { View } from './view.js';
import { inLanguage, isKey, t } from './words.js';

const algorithms = ['minimax', 'plain', 'alphabeta'] as const;

export function showDepths(view: View, { measured, isMeasuring }: Studies): void {
  say(button('measure'), t(isMeasuring ? 'stop' : 'measure'));
  enable(button('measure'), isMeasuring || view.scene.result === null);
  button('measure').classList.toggle('busy', isMeasuring);
  part('measured').hidden = !measured;
  if (!measured) return;
  const { state, rows: depths } = measured;
  const moves = shownMoves(state);
  const place = moves.length > 0 ? t('afterMove', moves.length, moves.at(-1) ?? '') : t('atStart');
  say(part('measured-for'), t('measuredFor', inLanguage(state.entry.title), place));
  const plot = (label: string, value: (row: DepthRow) => number, levels: [number, string][]) =>
    html(
      'figure',
      {},
      html('figcaption', {}, label),
      drawChart({
        label,
        lastX: Math.max(...depths.map(({ depth }) => depth), 4),
        levels,
        lines: algorithms.map((name) =>
          depths
            .filter(({ algorithm }) => algorithm === name)
            .map((row) => ({ x: row.depth, y: Math.log10(value(row)) })),
        ),
      }),
    );
  part('plots').replaceChildren(
    plot(t('nodes'), ({ nodes }) => nodes, [
      [0, '1'],
      [3, '10³'],
      [6, '10⁶'],
      [9, '10⁹'],
    ]),
    plot(t('seconds'), ({ seconds }) => seconds, [
      [-4, '0.0001'],
      [-2, '0.01'],
      [0, '1'],
    ]),
  );
  const locale = document.documentElement.lang;
  part('depths').replaceChildren(
    ...depths.map(({ algorithm, depth, score, nodes, seconds }) => {
      const cells = [
        isKey(algorithm) ? t(algorithm) : algorithm,
        depth,
        score,
        nodes.toLocaleString(locale),
        seconds.toFixed(3),
      ];
      return html('tr', {}, ...cells.map((cell) => html('td', {}, String(cell))));
    }),
  );
}
