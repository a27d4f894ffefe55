// `npm run bench`: times Typewell and its peers on the same work. README.md says how to add a benchmark.
import { parseArgs } from 'node:util';
import { BENCHMARKS } from './benchmarks/index.mjs';
import { verdictsOf } from './lib/goals.mjs';
import { publish } from './lib/publish.mjs';
import { printResult } from './lib/report.mjs';
import { runBenchmark } from './lib/runner.mjs';

const USAGE = `usage: npm run bench -- [options]

  --only NAMES   run these benchmarks: ${BENCHMARKS.map(({ name }) => name).join(', ')}
  --with NAMES   run only Typewell and these peers, as in ty,pyright, or none
  --runs N       take at most N samples of each contender
  --write        keep the figures in bench/results.json, and rewrite docs/performance.md and its chart
  --redraw       rewrite the page and the chart from bench/results.json, and run nothing

The exit status is 1 if an answer of Typewell's is wrong or a "must" is missed.`;

const options = readOptions();
for (const benchmark of options.benchmarks) {
  const result = await runBenchmark(benchmark, options);
  printResult(benchmark, result);
  if (options.writes) publish(BENCHMARKS, { [benchmark.name]: result });
  const isMissed = verdictsOf(benchmark, result).some(({ level, holds }) => level === 'must' && holds === false);
  if (isMissed || result.contenders.some(({ isPeer, failure }) => failure && !isPeer)) process.exitCode = 1;
}
if (options.redraws) publish(BENCHMARKS, {});
process.exit();

function readOptions() {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
  try {
    const { values } = parseArgs({
      options: { only: text, with: text, runs: text, write: flag, redraw: flag, help: flag },
    });
    if (values.help) {
      console.log(USAGE);
      process.exit();
    }
    if (values.runs && !/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs takes a whole number above 0');
    if (values.write && values.with) throw new Error('--write needs every contender, so it takes no --with');
    return {
      benchmarks: values.redraw ? [] : (values.only?.split(',').map(benchmarkNamed) ?? BENCHMARKS),
      contenders: values.with?.toLowerCase().split(','),
      runs: values.runs && Number(values.runs),
      writes: values.write,
      redraws: values.redraw,
    };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

function benchmarkNamed(name) {
  const benchmark = BENCHMARKS.find((each) => each.name === name);
  if (!benchmark) throw new Error(`there is no benchmark named "${name}"`);
  return benchmark;
}
