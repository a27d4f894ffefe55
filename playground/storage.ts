// What is kept across reloads. A browser may refuse storage, and the playground then works without it.

export interface Texts {
  keys(): string[];
  get(key: string): string | null;
  /** Whether it was kept. */
  set(key: string, text: string): boolean;
  remove(key: string): void;
}

const PREFIX = 'typewell.';

export const storage: Texts = {
  keys: () =>
    orIfRefused([], () =>
      Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [])),
    ),
  get: (key) => orIfRefused(null, () => localStorage.getItem(PREFIX + key)),
  set: (key, text) =>
    orIfRefused(false, () => {
      localStorage.setItem(PREFIX + key, text);
      return true;
    }),
  remove: (key) => orIfRefused(undefined, () => localStorage.removeItem(PREFIX + key)),
};

export function isStorageBlocked(): boolean {
  return orIfRefused(true, () => !localStorage);
}

function orIfRefused<Value>(otherwise: Value, use: () => Value): Value {
  try {
    return use();
  } catch {
    return otherwise;
  }
}
