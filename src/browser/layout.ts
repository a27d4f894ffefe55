// Where things are in a browser's file system.
import type { Stubs } from './stubs.js';

export const TYPESHED = '/typeshed';
/** Every project can import the packages that a page puts here. */
export const SITE_PACKAGES = '/site-packages';

export function typeshedFiles(stubs: Stubs): Record<string, string> {
  return Object.fromEntries(Object.entries(stubs).map(([path, text]) => [`${TYPESHED}/${path}`, text]));
}
