// The same work as a benchmark of hovers, asked by `typeServer/getComputedType`.
import { TYPE_SERVERS } from '../lib/peers.mjs';

export function overTsp(benchmark) {
  const figures = Object.entries(benchmark.figures).map(([key, { must, aim, chart, ...rest }]) => [key, rest]);
  return {
    ...benchmark,
    name: `tsp-${benchmark.name}`,
    table: 'tsp',
    contenders: TYPE_SERVERS,
    runs: 5,
    figures: Object.fromEntries(figures),
  };
}
