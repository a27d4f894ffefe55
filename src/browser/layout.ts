// Where things are in a browser's file system.
import type { Stubs } from './stubs.js';

export const TYPESHED = '/typeshed';

export function typeshedFiles(stubs: Stubs): Record<string, string> {
  return Object.fromEntries(Object.entries(stubs).map(([path, text]) => [`${TYPESHED}/${path}`, text]));
}
