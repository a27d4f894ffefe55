// The chart: a panel of bars for each figure that has a `chart` title.
import { formatNumber } from './report.mjs';
import { mediansOf } from './statistics.mjs';

const COLUMNS = 2;
const PANEL = { width: 410, height: 146, names: 72, bars: 250 };
const ROW = 21;
const MARGIN = 16;

/** A page's theme need not be the system's, so the chart brings its own background for either. */
const STYLE = `
  text { font: 13px system-ui, -apple-system, "Segoe UI", sans-serif; fill: #57606a }
  .title, .ours { font-weight: 600; fill: #1f2328 }
  rect { fill: #afb8c1 } rect.ours { fill: #0969da } .page { fill: #fff }
  @media (prefers-color-scheme: dark) {
    text { fill: #9198a1 } .title, .ours { fill: #f0f6fc }
    rect { fill: #4d5560 } rect.ours { fill: #4493f8 } .page { fill: #0d1117 }
  }`;

export function drawChart(benchmarks) {
  const panels = benchmarks.flatMap(({ figures, result }) =>
    Object.entries(figures).flatMap(([key, figure]) =>
      figure.chart ? { figure, medians: mediansOf(result, key) } : [],
    ),
  );
  const width = COLUMNS * PANEL.width + 2 * MARGIN;
  const height = Math.ceil(panels.length / COLUMNS) * PANEL.height + 2 * MARGIN + 12;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>Time and memory of Typewell and its peers on the same work</title>
<style>${STYLE}
</style>
<rect class="page" width="${width}" height="${height}" rx="8"/>
${panels.map(drawPanel).join('\n')}
<text x="${MARGIN}" y="${height - MARGIN}">Medians. Shorter is better. Each panel has its own linear scale.</text>
</svg>
`;
}

function drawPanel({ figure, medians }, index) {
  const [x, y] = [MARGIN + (index % COLUMNS) * PANEL.width, MARGIN + Math.floor(index / COLUMNS) * PANEL.height];
  const longest = Math.max(...medians.values());
  const bars = [...medians]
    .sort(([, a], [, b]) => a - b)
    .map(([name, value], row) => {
      const [top, length] = [24 + row * ROW, Math.max(2, Math.round((PANEL.bars * value) / longest))];
      const style = name === 'Typewell' ? ' class="ours"' : '';
      return `  <text${style} y="${top + 12}">${name}</text>
  <rect${style} x="${PANEL.names}" y="${top}" width="${length}" height="15" rx="2"/>
  <text${style} x="${PANEL.names + length + 6}" y="${top + 12}">${formatNumber(value)} ${figure.unit}</text>`;
    });
  return `<g transform="translate(${x} ${y})">
  <text class="title" y="13">${figure.chart}</text>
${bars.join('\n')}
</g>`;
}
