// The cache that the flags of a command ask for.
import { join, resolve } from 'node:path';
import { cacheFolderOf } from '../node/cache-folder.js';
import { GraphCache } from '../node/graph-cache.js';

/** Set by the launcher. */
declare const BUNDLE_DIGEST: string;

export interface CacheFlags {
  cache?: boolean;
  cacheDir?: string;
}

/** Old files are cleared from the folder, so it is always one of our own, even within the one that the user names. */
export function openGraphCache({ cache, cacheDir }: CacheFlags, share?: string): GraphCache | undefined {
  const home = cacheFolderOf(cacheDir === undefined ? process.env : { XDG_CACHE_HOME: resolve(cacheDir) });
  if (cache === false || !home) return undefined;
  return new GraphCache({ folder: join(home, 'checks'), build: BUNDLE_DIGEST, share });
}
