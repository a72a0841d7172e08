export interface Series {
  readonly name: string;
  readonly points: readonly (readonly [x: number, y: number])[];
}

interface Plot {
  readonly title: string;
  readonly xLabel: string;
  readonly yLabel: string;
  readonly series: readonly Series[];
}

const frame = { width: 760, height: 360, left: 64, right: 540, top: 44, bottom: 308 };
/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const colours = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];

/** Round ticks that cover the values, and the pixel of any value. */
function axis(values: readonly number[], from: number, to: number) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const rough = (values.reduce((a, b) => Math.max(a, b)) - least || 1) / 6;
  const step = [1, 2, 5, 10]
    .map((each) => each * 10 ** Math.floor(Math.log10(rough)))
    .find((each) => each >= rough)!;
  const first = Math.floor(least / step);
  const count = Math.ceil((least + 6 * rough) / step - 1e-9) - first;
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(10))),
    at: (value: number) => Number((from + ((value / step - first) / count) * (to - from)).toFixed(1)),
  };
}

function label(x: number, y: number, words: string | number, attributes = 'text-anchor="middle"'): string {
  const escaped = String(words).replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

/** An SVG document. */
export function linePlot({ title, xLabel, yLabel, series }: Plot): string {
  const { width, height, left, right, top, bottom } = frame;
  const all = series.flatMap(({ points }) => points);
  const across = axis(
    all.map(([x]) => x),
    left,
    right,
  );
  const up = axis(
    all.map(([, y]) => y),
    bottom,
    top,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    label(left, 24, title, 'font-weight="bold"'),
    label((left + right) / 2, height - 12, xLabel),
    label(-(top + bottom) / 2, 18, yLabel, 'text-anchor="middle" transform="rotate(-90)"'),
    ...across.ticks.map((tick) => label(across.at(tick), bottom + 18, tick)),
    ...up.ticks.flatMap((tick) => [
      `<path d="M${left} ${up.at(tick)}H${right}" stroke="#ddd"/>`,
      label(left - 8, up.at(tick) + 4, tick, 'text-anchor="end"'),
    ]),
    ...series.flatMap(({ name, points }, index) => {
      const pen = `fill="none" stroke-width="2" stroke="${colours[index % colours.length]}"`;
      const path = points.map(([x, y]) => `${across.at(x)},${up.at(y)}`).join(' ');
      const row = top + 20 * index;
      return [
        `<polyline points="${path}" ${pen}/>`,
        `<path d="M${right + 16} ${row}h18" ${pen}/>`,
        label(right + 40, row + 4, name, 'text-anchor="start"'),
      ];
    }),
    '</svg>\n',
  ].join('\n');
}
