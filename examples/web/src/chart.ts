// A line chart, in the page's colours.
import { svg } from './dom.js';

export interface Point {
  x: number;
  y: number;
}

export interface Chart {
  label: string;
  lastX: number;
  /** From the lowest to the highest, which are the ends of the axis. */
  levels: [y: number, text: string][];
  lines: Point[][];
  dots?: (Point & { hollow: boolean })[];
  cursor?: number;
}

const [width, height, left, right, top, bottom] = [320, 160, 46, 10, 10, 22];

export function drawChart({ label, lastX, levels, lines, dots = [], cursor }: Chart): SVGElement {
  const [low, high] = [levels[0]?.[0] ?? 0, levels.at(-1)?.[0] ?? 1];
  const across = (x: number) => left + ((width - left - right) * x) / Math.max(lastX, 1);
  const down = (y: number) =>
    top + ((height - top - bottom) * (high - Math.min(Math.max(y, low), high))) / (high - low);
  const stride =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((size) => lastX / size <= 8) ?? 5000;
  const chart = svg('svg', {
    class: 'chart',
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': label,
  });
  for (const [y, text] of levels) {
    chart.append(
      svg('path', { class: 'level', d: `M${left} ${down(y)}H${width - right}` }),
      svg('text', { x: left - 6, y: down(y) + 4, 'text-anchor': 'end' }, text),
    );
  }
  for (let x = 0; x <= lastX; x += stride)
    chart.append(svg('text', { x: across(x), y: height - 5, 'text-anchor': 'middle' }, String(x)));
  if (cursor !== undefined)
    chart.append(
      svg('path', { class: 'cursor', d: `M${across(cursor)} ${top}V${height - bottom}` }),
    );
  lines.forEach((line, index) => {
    const points = line.map(({ x, y }) => `${across(x)},${down(y)}`).join(' ');
    chart.append(svg('polyline', { class: `series${index}`, points }));
  });
  for (const { x, y, hollow } of dots)
    chart.append(
      svg('circle', { class: hollow ? 'hollow' : '', cx: across(x), cy: down(y), r: 3.5 }),
    );
  return chart;
}

/** The whole x under a click, on a chart that fills the frame. */
export function placeOnChart(frame: Element, { clientX }: MouseEvent, lastX: number): number {
  const box = frame.getBoundingClientRect();
  const share = (((clientX - box.left) * width) / box.width - left) / (width - left - right);
  return Math.min(Math.max(Math.round(share * lastX), 0), lastX);
}
