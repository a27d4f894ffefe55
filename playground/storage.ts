// What is kept across reloads. A browser may refuse storage, and the playground then works without it.

type Key = 'theme' | 'project' | 'drafts';

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(`typewell.${key}`);
  } catch {
    return null;
  }
}

/** Whether it was kept. */
export function remember(key: Key, value: string): boolean {
  try {
    localStorage.setItem(`typewell.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
