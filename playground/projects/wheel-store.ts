// The bytes of wheels, which are too many for the storage that projects are in.
import { createStore, delMany, get, keys, set } from 'idb-keyval';
import { timeOf } from './ids.js';
import type { Wheel } from './project.js';

type Bytes = Uint8Array<ArrayBuffer>;

/** Another tab may have added a wheel to a project that it could not store. */
const SPARED_FOR_MS = 7 * 24 * 3_600_000;

const store = createStore('typewell', 'wheels');
/** Those that this page has used. With them, a deletion can be undone whatever another tab drops. */
const held = new Map<string, Bytes>();

/** Whether it will outlast the page. */
export async function keepWheel(id: string, bytes: Bytes): Promise<boolean> {
  held.set(id, bytes);
  try {
    await set(id, bytes, store);
    return true;
  } catch {
    return false;
  }
}

export async function bytesOfWheel(id: string): Promise<Bytes> {
  const bytes = held.get(id) ?? (await get<Bytes>(id, store));
  if (!bytes) throw new Error('this browser no longer has it. Drop its wheel here again');
  held.set(id, bytes);
  return bytes;
}

export async function dropUnusedWheels(used: readonly Wheel[]): Promise<void> {
  const isUnused = (id: string): boolean =>
    Date.now() - timeOf(id) > SPARED_FOR_MS && !used.some((wheel) => wheel.id === id);
  try {
    await delMany((await keys<string>(store)).filter(isUnused), store);
  } catch {
    // Where storage is blocked there is nothing to drop.
  }
}
