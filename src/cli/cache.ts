// The cache that the flags of a command ask for.
import { join, resolve } from 'node:path';
import { cacheFolderOf } from '../node/cache-folder.js';
import { GraphCache } from '../node/graph-cache.js';
import { Shelf } from '../node/shelf.js';

/** Set by the launcher. */
declare const BUNDLE_DIGEST: string;

export interface CacheFlags {
  cache?: boolean;
  cacheDir?: string;
}

/** Old files are cleared from the folder, so it is always one of our own, even within the one that the user names. */
export function openShelf({ cache, cacheDir }: CacheFlags): Shelf | undefined {
  const home = cacheFolderOf(cacheDir === undefined ? process.env : { XDG_CACHE_HOME: resolve(cacheDir) });
  return cache !== false && home ? new Shelf(join(home, 'checks')) : undefined;
}

export function openGraphCache(flags: CacheFlags, share?: string): GraphCache | undefined {
  const shelf = openShelf(flags);
  return shelf && new GraphCache({ shelf, build: BUNDLE_DIGEST, share });
}
