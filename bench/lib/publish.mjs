// Keeps results in results.json, and makes the tables of docs/performance.md and its chart from that file.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { drawChart } from './chart.mjs';
import { verdictsOf } from './goals.mjs';
import { inRepository } from './install.mjs';
import { formatNumber, formatRatio, titleOf } from './report.mjs';
import { median, mediansOf, spread } from './statistics.mjs';

const RESULTS = inRepository('bench/results.json');
const PAGE = inRepository('docs/performance.md');
const CHART = inRepository('docs/images/speed.svg');
const BLOCK = /(<!-- bench:([\w-]+) -->\n)[\s\S]*?(<!-- \/bench -->)/g;

/** Benchmarks that were not run keep their last results. */
export function publish(benchmarks, fresh) {
  const kept = existsSync(RESULTS) ? JSON.parse(readFileSync(RESULTS, 'utf8')) : {};
  const setting = Object.keys(fresh).length > 0 ? describeSetting() : kept.setting;
  const results = { ...kept.results, ...fresh };
  writeFileSync(RESULTS, `${JSON.stringify({ setting, results })}\n`);

  const measured = benchmarks.flatMap((each) => (results[each.name] ? { ...each, result: results[each.name] } : []));
  const blockNamed = (name) => {
    if (name === 'setting') return table(['Part', 'Version'], Object.entries(setting));
    return figureTable(measured.filter((benchmark) => benchmark.table === name));
  };
  const page = readFileSync(PAGE, 'utf8');
  for (const { name, table } of measured)
    if (!page.includes(`<!-- bench:${table} -->`)) throw new Error(`${PAGE} has no table "${table}" for ${name}`);
  writeFileSync(
    PAGE,
    page.replace(BLOCK, (_, opening, name, closing) => `${opening}\n${blockNamed(name)}\n\n${closing}`),
  );
  writeFileSync(CHART, drawChart(measured));
  const formatter = inRepository('node_modules/@biomejs/biome/bin/biome');
  execFileSync(process.execPath, [formatter, 'format', '--write', PAGE, CHART, '--no-errors-on-unmatched'], {
    cwd: inRepository(''),
  });
}

function describeSetting() {
  const read = (path) => readFileSync(inRepository(path), 'utf8');
  const pinsOf = (path) => JSON.parse(read(path)).devDependencies;
  const listIn = (path) => [...read(path).matchAll(/^(\S+)==(\S+)/gm)].map(([, name, version]) => [name, version]);
  const spell = (pins) => pins.map(([name, version]) => `\`${name}\` ${version}`).join(', ');
  const pyright = ['pyright', pinsOf('package.json').pyright];
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return {
    Machine: `${availableParallelism()} cores of ${cpus()[0].model.trim()}, ${memory}, ${type()}`,
    Node: process.versions.node,
    Peers: spell([pyright, ...listIn('bench/peers.txt'), ...Object.entries(pinsOf('bench/package.json'))]),
    Packages: spell(
      listIn('bench/packages.txt').filter(([name]) => /^(rich|pydantic|pandas|django|sqlal.*)$/.test(name)),
    ),
  };
}

function figureTable(benchmarks) {
  if (benchmarks.length === 0) return 'Not measured yet.';
  const names = [...new Set(benchmarks.flatMap(({ result }) => result.contenders.map(({ name }) => name)))];
  const rows = benchmarks.flatMap((benchmark) =>
    Object.entries(benchmark.figures).map(([key, figure]) => {
      const { result } = benchmark;
      const ours = mediansOf(result, key).get(result.contenders[0].name);
      const cellOf = (name) => {
        const { samples, failure, isPeer } = result.contenders.find((each) => each.name === name) ?? {};
        if (!samples?.[key]) return failure ? 'no right answer' : '';
        const middle = median(samples[key]);
        const variation = samples[key].length > 2 ? ` ±${Math.round(100 * spread(samples[key]))}%` : '';
        const ratio = isPeer && ours && !figure.isDescriptive ? ` (${formatRatio(middle / ours)})` : '';
        return `${formatNumber(middle)}${variation}${ratio}`;
      };
      return [titleOf(figure), ...names.map(cellOf), mustsOf(benchmark, figure)];
    }),
  );
  const width = names.length + (rows.some((cells) => cells.at(-1)) ? 2 : 1);
  return table(
    ['', ...names, 'Must'].slice(0, width),
    rows.map((cells) => cells.slice(0, width)),
  );
}

function mustsOf(benchmark, figure) {
  return verdictsOf(benchmark, benchmark.result)
    .filter((verdict) => verdict.figure === figure && verdict.level === 'must')
    .map(({ text, holds }) => (holds === false ? `**${text}: missed**` : text))
    .join('; ');
}

const table = (heads, rows) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
