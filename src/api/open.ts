/** Opens a project on any host. With `project.ts` it is the library's core, and needs nothing of Node. */

import { PYTHON_OPTION } from '../python/modules/environments/discovery.js';
import { MemoryFileSystem } from '../python/modules/files/memory-file-system.js';
import { mountFolder } from '../python/modules/files/mounted-file-system.js';
import { isWithin, resolvePath } from '../python/modules/files/paths.js';
import type { Host, Parsers } from '../python/modules/host.js';
import { type Package, readPackage, SITE_PACKAGES } from '../python/modules/packages/package.js';
import { packageFileSystem } from '../python/modules/packages/package-file-system.js';
import { ArchiveError } from '../python/modules/packages/zip.js';
import { describeProblem } from '../python/modules/problem.js';
import { Workspace } from '../python/workspace/workspace.js';
import { checkString, invalid, sourceText } from './arguments.js';
import { TypewellError } from './error.js';
import type { DiskOptions, MemoryOptions, Project, ProjectOptions } from './model.js';
import { OpenProject } from './project.js';

const ROOT_IN_MEMORY = '/project';

/** A host that has no disk, and so no `makeAbsolute`, lends only its stubs and its parsers. */
export function openProjectOn(
  host: Host,
  given: string | ProjectOptions,
  makeAbsolute?: (path: string) => string,
): Project {
  const options = typeof given === 'string' ? { root: given } : given;
  if (typeof options !== 'object' || options === null)
    throw invalid('openProject needs a folder, { root } or { files }');
  const allowed = options.files === undefined ? ['root', 'python'] : ['files', 'packages'];
  const [stray] = Object.entries(options).find(([key, value]) => value !== undefined && !allowed.includes(key)) ?? [];
  if (stray) throw invalid(`openProject takes { root, python } or { files, packages }, and "${stray}" does not fit`);

  if (options.files !== undefined) return openInMemory(host, options);
  if (!makeAbsolute) throw invalid('there is no disk here: give openProject { files }');
  return openOnDisk(host, options, makeAbsolute);
}

function openOnDisk(host: Host, { root, python }: DiskOptions, makeAbsolute: (path: string) => string): Project {
  const folder = makeAbsolute(checkString('root', root));
  if (python !== undefined) checkString('python', python);
  const workspace = new Workspace(host, { folders: [folder], workingFolder: folder, python });
  if (workspace.kindOf(folder) !== 'folder') throw new TypewellError('unreadableFile', `${folder} is not a folder`);
  const mistake = python && workspace.projectOf(folder).problems.find(({ source }) => source === PYTHON_OPTION);
  if (mistake) throw invalid(describeProblem({ ...mistake, source: 'python' }));
  return new OpenProject(workspace);
}

function openInMemory({ fileSystem, typeshed, parsers }: Host, { files, packages = [] }: MemoryOptions): Project {
  if (Object.prototype.toString.call(files) !== '[object Object]')
    throw invalid('files must be an object of texts by their paths');
  const memory = new MemoryFileSystem({ [`${ROOT_IN_MEMORY}/`]: '' });
  for (const [name, text] of Object.entries(files)) {
    const path = resolvePath(ROOT_IN_MEMORY, name);
    if (path === ROOT_IN_MEMORY || !isWithin(ROOT_IN_MEMORY, path))
      throw invalid(`the file "${name}" is not inside the root`);
    memory.writeFile(path, sourceText(`the text of ${name}`, text));
  }
  const installed = packageFileSystem(readPackages(packages, parsers));
  // Nothing of this machine counts, so that the same files give the same answers everywhere.
  const host = {
    fileSystem: mountFolder(mountFolder(memory, SITE_PACKAGES, installed), typeshed, fileSystem),
    typeshed,
    parsers,
    platform: 'linux',
    variables: packages.length > 0 ? { PYTHONPATH: SITE_PACKAGES } : {},
  };
  return new OpenProject(new Workspace(host, { folders: [ROOT_IN_MEMORY], workingFolder: ROOT_IN_MEMORY }));
}

function readPackages(packages: unknown, parsers: Parsers): Package[] {
  if (!Array.isArray(packages)) throw invalid('packages must be an array');
  return packages.map((given, index) => {
    try {
      return readPackage(given, parsers);
    } catch (error) {
      throw error instanceof ArchiveError ? invalid(`packages[${index}] was refused: ${error.message}`) : error;
    }
  });
}
