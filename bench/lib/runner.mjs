// Takes a benchmark's samples. The contenders take turns, so that a busy spell slows them all.
const USUAL_RUNS = 9;
/** A contender that has taken this long is not run again. */
const USUAL_BUDGET_MS = 12_000;

/** Gives `{ contenders: [{ name, isPeer, samples: { key: number[] }, failure }] }`. */
export async function runBenchmark(benchmark, options) {
  const isChosen = ({ name, isPeer }) => !isPeer || (options.contenders?.includes(name.toLowerCase()) ?? true);
  const entries = benchmark.contenders.filter(isChosen).map((contender) => ({ contender, samples: {}, spentMs: 0 }));
  const measure = await prepared(benchmark);
  const { budgetMs = USUAL_BUDGET_MS } = benchmark;
  for (let run = 0; run < (options.runs || benchmark.runs || USUAL_RUNS); run++)
    for (const entry of entries) if (!entry.failure && entry.spentMs < budgetMs) await sample(entry, measure);
  return {
    contenders: entries.map(({ contender: { name, isPeer }, samples, failure }) => ({
      name,
      isPeer,
      samples,
      failure,
    })),
  };
}

/** A benchmark that cannot be set up fails, and the others still run. */
async function prepared(benchmark) {
  try {
    return await benchmark.prepare();
  } catch (error) {
    return () => Promise.reject(error);
  }
}

/** One wrong answer voids all of a contender's samples. */
async function sample(entry, measure) {
  try {
    // This may install the contender, which is no part of its time.
    entry.contender.command?.();
    const started = performance.now();
    const figures = await measure(entry.contender);
    entry.spentMs += performance.now() - started;
    for (const [key, value] of Object.entries(figures))
      entry.samples[key] = [...(entry.samples[key] ?? []), Number(value.toPrecision(4))];
  } catch (error) {
    entry.samples = {};
    entry.failure = error.message;
  }
}
