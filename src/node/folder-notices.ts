/** The system's notices of changes in a folder. */
import { watch } from 'node:fs';
import type { Host } from '../python/modules/host.js';

/** For Linux. On Windows a watched folder keeps those above it from being renamed, and macOS's notices come late. */
export const watchFolder: NonNullable<Host['watchFolder']> = (folder, hear) => {
  try {
    const watcher = watch(folder, { persistent: false }, (event, name) => {
      if (name) hear(name, event === 'rename' ? 'entry' : 'content');
    });
    watcher.on('error', () => watcher.close());
    return () => watcher.close();
  } catch {
    return undefined;
  }
};
