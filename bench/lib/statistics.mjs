export const percentile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1];

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The median distance from the median, as a share of it. */
export function spread(numbers) {
  const middle = median(numbers);
  return middle === 0 ? 0 : median(numbers.map((number) => Math.abs(number - middle))) / middle;
}

/** The median of one figure for each contender that has it, by name. */
export const mediansOf = ({ contenders }, key) =>
  new Map(contenders.filter(({ samples }) => samples[key]).map(({ name, samples }) => [name, median(samples[key])]));

/** How many times better than `theirs` a figure of ours is. */
export const leadOf = ({ isHigherBetter }, ours, theirs) => (isHigherBetter ? ours / theirs : theirs / ours);
