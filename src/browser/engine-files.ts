// The files that a page reads and writes through the runtime, as the engine sees them.
import { type EntryKind, FileError, type FileSystem } from '../python/modules/files/file-system.js';
import type { MemoryFileSystem } from '../runtime/hosts/webworker.js';

export function engineViewOf(files: MemoryFileSystem): FileSystem {
  return {
    isCaseSensitive: true,
    stat(path) {
      const kind = files.kindOf(path);
      // Comparing texts in memory is cheap, so no stamp is kept.
      return kind && { kind, size: kind === 'file' ? files.readFileSync(path).length : 0, stamp: undefined };
    },
    readFile(path) {
      if (files.kindOf(path) !== 'file') throw new FileError(path, 'no such file');
      return files.readFileSync(path);
    },
    readFolder(path) {
      if (files.kindOf(path) !== 'folder') return undefined;
      const entries = files.readdirSync(path);
      return new Map<string, EntryKind>(entries.map((entry) => [entry.name, entry.isFile() ? 'file' : 'folder']));
    },
    realPath: (path) => path,
  };
}
