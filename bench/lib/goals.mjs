// What a figure must reach, or is meant to. A goal has its `text`, and a `margin` that is 1 or more when it holds.
import { leadOf, mediansOf } from './statistics.mjs';

export const timesBetter = (times, peer) => ({
  text: times === 1 ? `ahead of ${peer}` : `${times}× better than ${peer}`,
  margin: ({ leadOver }) => leadOver(peer) / times,
});

export const aheadOf = (peer) => timesBetter(1, peer);

export const within = (times, peer) => ({
  text: `within ${times}× of ${peer}`,
  margin: ({ leadOver }) => leadOver(peer) * times,
});

export const betterThanAll = (times) => ({
  text: times === 1 ? 'ahead of all' : `${times}× better than all`,
  margin: ({ leadOver, peers }) => (peers.length > 0 ? Math.min(...peers.map(leadOver)) / times : Number.NaN),
});

export const aheadOfAll = betterThanAll(1);

export const under = (limit) => ({ text: `under ${limit.toLocaleString('en')}`, margin: ({ ours }) => limit / ours });

/** The verdict on each goal of a benchmark. `holds` is undefined if a contender that the goal needs was not run. */
export function verdictsOf(benchmark, result) {
  const peers = result.contenders.filter(({ isPeer, failure }) => isPeer && !failure).map(({ name }) => name);
  return Object.entries(benchmark.figures).flatMap(([key, figure]) => {
    const medians = mediansOf(result, key);
    const ours = medians.get(benchmark.contenders[0].name);
    const standing = {
      ours,
      peers,
      all: [...medians.values()],
      leadOver: (name) => leadOf(figure, ours, medians.get(name)),
    };
    return ['must', 'aim'].flatMap((level) =>
      [figure[level] ?? []].flat().map((goal) => {
        const margin = goal.margin(standing);
        return { figure, level, text: goal.text, margin, holds: Number.isNaN(margin) ? undefined : margin >= 1 };
      }),
    );
  });
}
