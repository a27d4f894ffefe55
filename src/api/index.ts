/** The library under Node: `import { openProject } from 'typewell'`. */
import { resolve } from 'node:path';
import { nodeHost } from '../node/host.js';
import type { Project, ProjectOptions } from './model.js';
import { openProjectOn } from './open.js';

export { TypewellError, type TypewellErrorCode } from './error.js';
export type * from './model.js';

/** Opens a folder on the disk, or files in memory. Code is read and analysed only as questions need it. */
export function openProject(options: string | ProjectOptions): Project {
  return openProjectOn(nodeHost(), options, resolve);
}
