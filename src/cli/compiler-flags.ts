// V8's settings for the executable. The engine's time is spread over thousands of small functions, and by default the
// optimiser spends as much time as the engine itself on inlining them into each other (`check` and `sweep` benchmarks).
const LESS_INLINING = '--max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=120';
/** Node 20 sets about optimising the parser before the first answer is out (`first-answer`). Later ones lack the flag. */
const LATER_OPTIMISING = process.versions.v8.startsWith('11.') ? '--interrupt-budget=200000' : '';
/** By default the heap may grow to four times what is in use before it is collected. */
const SMALLER_HEAP = '--heap-growing-percent=50';

const ROOMY_HEAP = '--heap-growing-percent=200';

/** A short run is about 4% quicker if it collects less often, and is over before that costs much memory. */
export function letHeapGrow(isRoomy: boolean): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(isRoomy ? ROOMY_HEAP : SMALLER_HEAP);
}

/** Call before compiling: V8 rejects a code cache that was made under other flags. */
export function tuneCompiler(): void {
  // That goes for the caches of Node's own modules too, so those that every run needs are loaded first.
  for (const name of ['node:net', 'node:zlib']) process.getBuiltinModule(name);
  process.getBuiltinModule('node:v8').setFlagsFromString(`${LESS_INLINING} ${SMALLER_HEAP} ${LATER_OPTIMISING}`.trim());
}
