/** Node ends the process when its heap is full, so the engine gives up a little before. */

const WORRYING_SHARE = 0.8;
const FULL_SHARE = 0.72;
/** The limit counts it, though nothing that lasts can stay there. */
const YOUNG_GENERATION = 48 * 2 ** 20;

/** The size of the heap in MB, if it is nearly full of what cannot be collected. */
export function exhaustedHeap(): number | undefined {
  const v8 = process.getBuiltinModule('node:v8');
  const isFullerThan = (share: number): boolean => {
    const { used_heap_size: used, heap_size_limit: limit } = v8.getHeapStatistics();
    return used > share * (limit - YOUNG_GENERATION);
  };
  if (!isFullerThan(WORRYING_SHARE)) return undefined;
  v8.setFlagsFromString('--expose-gc');
  process.getBuiltinModule('node:vm').runInNewContext('gc')();
  return isFullerThan(FULL_SHARE)
    ? Math.round((v8.getHeapStatistics().heap_size_limit - YOUNG_GENERATION) / 2 ** 20)
    : undefined;
}
