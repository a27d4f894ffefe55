/** The library in a browser: `import { openProject } from 'typewell'`. */
import type { Project, ProjectOptions } from '../api/model.js';
import { openProjectOn } from '../api/open.js';
import { MemoryFileSystem } from '../python/modules/files/memory-file-system.js';
import { memoryHost } from '../python/modules/memory-host.js';
import { TYPESHED, typeshedFiles } from './layout.js';
import { BUNDLED_STUBS } from './stubs.js';

export { TypewellError } from '../api/error.js';

/** Opens files in memory. There is no disk here, so a folder is refused. */
export function openProject(options: string | ProjectOptions): Project {
  const fileSystem = new MemoryFileSystem(typeshedFiles(BUNDLED_STUBS));
  return openProjectOn(memoryHost({ fileSystem, typeshed: TYPESHED }), options);
}
