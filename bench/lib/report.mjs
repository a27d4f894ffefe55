// Prints a benchmark's result as soon as it is in.
import { verdictsOf } from './goals.mjs';
import { median, mediansOf, spread } from './statistics.mjs';

export const formatNumber = (number, digits = 3) => number.toLocaleString('en', { maximumSignificantDigits: digits });
export const formatRatio = (ratio) => `${formatNumber(ratio, ratio < 100 ? 2 : 3)}×`;
export const titleOf = ({ label, unit }) => `${label} (${unit})`;

export function describeVerdict({ margin, holds }) {
  if (holds === undefined) return 'not measured';
  return holds ? `holds, ${formatNumber(margin)}× over` : `missed by ${formatNumber(1 / margin)}×`;
}

export function printResult(benchmark, result) {
  const verdicts = verdictsOf(benchmark, result);
  const width = Math.max(...result.contenders.map(({ name }) => name.length));
  for (const [key, figure] of Object.entries(benchmark.figures)) {
    console.log(`\n${benchmark.name}: ${titleOf(figure)}`);
    const ours = mediansOf(result, key).get(benchmark.contenders[0].name);
    for (const { name, samples, failure } of result.contenders) {
      if (failure) console.log(`  ${name.padEnd(width)}  failed: ${failure}`);
      else if (samples[key]) console.log(`  ${name.padEnd(width)}  ${describeSamples(samples[key], ours)}`);
    }
    for (const verdict of verdicts.filter((each) => each.figure === figure && each.holds !== undefined))
      console.log(`  ${verdict.level}: ${verdict.text}: ${describeVerdict(verdict)}`);
  }
}

function describeSamples(samples, ours) {
  const middle = median(samples);
  const ratio = ours ? formatRatio(middle / ours) : '';
  const runs = samples.length === 1 ? '1 run' : `±${Math.round(100 * spread(samples))}% over ${samples.length} runs`;
  return `${formatNumber(middle).padStart(9)}  ${ratio.padStart(7)}  ${runs}`;
}
