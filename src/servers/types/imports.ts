// Where modules are.
import type { Project } from '../../python/workspace/project.js';
import type { ModuleName } from '../../tsp/protocol.js';
import type { Analysis } from '../session.js';
import type { Uris } from '../uris.js';

/** A namespace package gives its folder, so that it can be told from a module that is missing. */
export function resolveImport({ project, module }: Analysis, uris: Uris, name: ModuleName): string | null {
  const isEmpty = name.leadingDots === 0 && name.nameParts.length === 0;
  if (isEmpty || name.nameParts.some((part) => /^$|[./\\]/.test(part))) return null;
  const location = project.finder.resolveImport(module.location, name);
  // A compiled extension is no document.
  return location && location.form !== 'native' ? uris.uriOf(location.path) : null;
}

/** Clients rebuild qualified names from the nearest of these, so every module must lie under one. */
export function searchPathsOf(project: Project, uris: Uris): string[] {
  return [...new Set(project.finder.importRoots())].map((path) => uris.uriOf(path));
}
