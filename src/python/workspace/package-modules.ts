/** A package by its name or its path, with all the modules in it. */
import { codeOf } from '../inspect/implementation.js';
import { rootImporterOf } from '../inspect/names.js';
import { joinPath } from '../modules/files/paths.js';
import type { ModuleLocation } from '../modules/module-finder.js';
import { moduleAt, moduleFor } from '../program/engine.js';
import type { Project } from './project.js';
import type { Workspace } from './workspace.js';

export interface Package {
  readonly project: Project;
  /** What Python would import, and not a stub that lies elsewhere. The package itself is first. */
  readonly modules: readonly ModuleLocation[];
}

/** A name is looked for from `folder`. */
export function packageNamed(workspace: Workspace, folder: string, written: string): Package | undefined {
  const path = workspace.canonicalPath(written);
  const file = [joinPath(path, '__init__.py'), path].find(
    (each) => /\.pyi?$/.test(each) && workspace.kindOf(each) === 'file',
  );
  const project = workspace.projectOf(file ?? folder);
  const { finder } = project;
  const importer = finder.moduleAt(joinPath(folder, '__main__.py'));
  const found = file
    ? finder.moduleAt(file)
    : finder.resolveImport(importer, { leadingDots: 0, nameParts: written.split('.') });
  if (!found) return undefined;
  const real = (module: ModuleLocation): ModuleLocation => finder.implementationOf(module) ?? module;
  const modules = [real(found)];
  // A link may lead back to a folder above it.
  const seen = new Set([workspace.realPathOf(modules[0]!.path)]);
  for (const parent of modules) {
    for (const name of parent.isPackage ? finder.submoduleNames(parent) : []) {
      const child = finder.resolveSubmodule(parent, name);
      const place = child && workspace.realPathOf(real(child).path);
      if (!child || !place || seen.has(place)) continue;
      seen.add(place);
      modules.push(real(child));
    }
  }
  return { project, modules };
}

/** The stub that has a module's types. For a library, only one that lies beside its source counts. */
export function stubOf(workspace: Workspace, project: Project, path: string): string | undefined {
  const { engine, finder } = project;
  const code = codeOf(engine, moduleAt(engine, path));
  const found = finder.resolveImport(rootImporterOf(project), { leadingDots: 0, nameParts: code.name.split('.') });
  if (found?.form === 'stub' && !code.isLibrary && codeOf(engine, moduleFor(engine, found)) === code) return found.path;
  return workspace.kindOf(`${path}i`) ? `${path}i` : undefined;
}
