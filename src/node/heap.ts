/** Node ends the process when its heap is full, so the engine gives up a little before. */

const WORRYING_SHARE = 0.8;
const FULL_SHARE = 0.72;
/** The limit counts it, though nothing that lasts can stay there. On Node 24 it grows to four times this. */
let youngGeneration = 48 * 2 ** 20;
/** V8 sets aside half as much again for large young objects. */
const YOUNG_GENERATION_FOR_NEW_SPACE = 1.5;

/** The size of the heap in MB, if it is nearly full of what cannot be collected. */
export function exhaustedHeap(): number | undefined {
  const v8 = process.getBuiltinModule('node:v8');
  const newSpace = v8.getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_size ?? 0;
  youngGeneration = Math.max(youngGeneration, YOUNG_GENERATION_FOR_NEW_SPACE * newSpace);
  const isFullerThan = (share: number): boolean => {
    const { used_heap_size: used, heap_size_limit: limit } = v8.getHeapStatistics();
    return used > share * (limit - youngGeneration);
  };
  if (!isFullerThan(WORRYING_SHARE)) return undefined;
  v8.setFlagsFromString('--expose-gc');
  process.getBuiltinModule('node:vm').runInNewContext('gc')();
  return isFullerThan(FULL_SHARE)
    ? Math.round((v8.getHeapStatistics().heap_size_limit - youngGeneration) / 2 ** 20)
    : undefined;
}
