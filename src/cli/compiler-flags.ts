// V8's settings for the executable. The engine's time is spread over thousands of small functions, and by default the
// optimiser spends as much time as the engine itself on inlining them into each other (`check` and `sweep` benchmarks).
const LESS_INLINING = '--max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=120';
/** Node 20 sets about optimising the parser before the first answer is out (`first-answer`). Later ones lack the flag. */
const LATER_OPTIMISING = process.versions.v8.startsWith('11.') ? '--interrupt-budget=200000' : '';
/** By default the heap may grow to four times what is in use before it is collected. */
const SMALLER_HEAP = '--heap-growing-percent=50';

/** A short run is over before its garbage takes much room. It saves about 4%. */
const ROOMY_HEAP = '--heap-growing-percent=200';
const MOST_WORK_FOR_A_ROOMY_HEAP = 4_000_000;
/** With little to check, the time goes to a few loops over all files, and a second core is idle (`recheck-large`). */
const SOONER_OPTIMISING = LATER_OPTIMISING && '--interrupt-budget=50000';
const MOST_WORK_FOR_SOONER_OPTIMISING = 500_000;

/** Suits the flags to a check of so many bytes of source. */
export function tuneForCheck(work: number): void {
  const isSooner =
    work <= MOST_WORK_FOR_SOONER_OPTIMISING && process.getBuiltinModule('node:os').availableParallelism() > 1;
  const heap = work <= MOST_WORK_FOR_A_ROOMY_HEAP ? ROOMY_HEAP : SMALLER_HEAP;
  process
    .getBuiltinModule('node:v8')
    .setFlagsFromString(`${heap} ${isSooner ? SOONER_OPTIMISING : LATER_OPTIMISING}`.trim());
}

/** Call before compiling: V8 rejects a code cache that was made under other flags. */
export function tuneCompiler(): void {
  // That goes for the caches of Node's own modules too, so those that every run needs are loaded first.
  for (const name of ['node:net', 'node:zlib']) process.getBuiltinModule(name);
  process.getBuiltinModule('node:v8').setFlagsFromString(`${LESS_INLINING} ${SMALLER_HEAP} ${LATER_OPTIMISING}`.trim());
}
