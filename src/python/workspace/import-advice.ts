/** Why an import fails, in sentences that say what to do. */

import { rootImporterOf } from '../inspect/names.js';
import { comparableName, distributionsIn, importNamesOf } from '../modules/distributions.js';
import { relativePath } from '../modules/files/paths.js';
import type { ModuleDescriptor, ModuleLocation } from '../modules/module-finder.js';
import { nearestNames } from '../spelling.js';
import { printVersion } from '../syntax/target.js';
import { installAdvice } from './install-advice.js';
import type { Project } from './project.js';

const MOST_NAMED = 5;

/** The likeliest cause comes first. There is always one. */
export function adviceOnImport(project: Project, importer: ModuleLocation, descriptor: ModuleDescriptor): string[] {
  const { finder } = project;
  const { leadingDots, nameParts } = descriptor;
  const startOf = (length: number): ModuleDescriptor => ({ leadingDots, nameParts: nameParts.slice(0, length) });
  const failing = nameParts.findIndex((_, index) => !finder.resolveImport(importer, startOf(index + 1)));
  if (failing < 0) return ['The dots lead above the root of the file system.'];

  const [missing, parent] = [nameParts[failing]!, finder.resolveImport(importer, startOf(failing))];
  const near = nearestNames(missing, finder.importableNames(importer, startOf(failing)), missing.length > 5 ? 2 : 1);
  const spelling = near.length > 0 ? [`Modules with a similar name: ${near.slice(0, MOST_NAMED).join(', ')}.`] : [];
  if (
    leadingDots === 0 &&
    (parent?.form ?? 'stub') === 'stub' &&
    finder.standardModule(nameParts.slice(0, failing + 1).join('.'))
  ) {
    const version = `${printVersion(project.target.version)} (${project.reasons.version})`;
    return [`It is in the standard library of other versions of Python, but not of ${version}.`];
  }
  const elsewhere = leadingDots === 0 ? misplacedInProject(project, nameParts) : [];
  if (parent) {
    const lack = parent.isPackage ? `has no submodule "${missing}"` : 'is no package, so it has no submodules';
    return [`"${parent.name}" is ${parent.path}, which ${lack}.`, ...spelling, ...elsewhere];
  }
  const causes = [...namedAsDistribution(project, missing), ...elsewhere];
  return causes.length > 0 ? causes : [notInstalled(project, importer, missing), ...spelling];
}

/** `import pyyaml`, for `import yaml`. */
function namedAsDistribution(project: Project, name: string): string[] {
  const distribution = distributionsIn(project.files, project.searchPaths).find(
    (each) => comparableName(each.name) === comparableName(name),
  );
  const names = distribution ? importNamesOf(project.files, distribution) : [];
  if (!distribution || names.length === 0 || names.includes(name)) return [];
  const installed = `${distribution.name} ${distribution.version}`;
  return [`${installed} is installed, but is imported as ${names.slice(0, MOST_NAMED).join(' or ')}.`];
}

function misplacedInProject(project: Project, nameParts: readonly string[]): string[] {
  const endings = ['.py', '.pyi', '/__init__.py', '/__init__.pyi'].map((ending) => `/${nameParts.join('/')}${ending}`);
  const found = project.sourceFiles().files.flatMap((path) => {
    const ending = endings.find((each) => path.endsWith(each));
    if (!ending) return [];
    const [file, folder] = [path, path.slice(0, -ending.length)].map((each) => relativePath(project.root, each));
    const { name } = project.finder.moduleAt(path);
    const isImportable =
      project.finder.resolveImport(rootImporterOf(project), { leadingDots: 0, nameParts: name.split('.') })?.path ===
      path;
    return `The project has ${file}: ${isImportable ? `import it as "${name}", or ` : ''}add "${folder || '.'}" to extraPaths in the settings.`;
  });
  return found.slice(0, MOST_NAMED);
}

function notInstalled(project: Project, importer: ModuleLocation, name: string): string {
  const { environment } = project;
  const remedy = 'Make a .venv in the project, or start Typewell with --python.';
  if (!environment) return `No Python environment was found, so no installed package can be imported. ${remedy}`;
  const absence = `"${name}" is not installed in ${environment.prefix} (${environment.reason}).`;
  const command = installAdvice(project, importer, 'reportMissingImports', name);
  return environment.isDefault
    ? `${absence} That is only the machine's default Python. ${remedy}`
    : `${absence} Install the package that provides it there${command ? `: ${command}` : ''}.`;
}
