// `typewell env [MODULE]`: what was chosen for a project and why, or where an import is looked for.
import { PYTHON_OPTION } from '../python/modules/environments/discovery.js';
import { joinPath } from '../python/modules/files/paths.js';
import type { Attempt } from '../python/modules/import-resolver.js';
import { isIdentifier } from '../python/modules/module-files.js';
import type { ModuleDescriptor, ModuleLocation } from '../python/modules/module-finder.js';
import { describeProblem, isFatal } from '../python/modules/problem.js';
import { printVersion } from '../python/syntax/target.js';
import type { Project } from '../python/workspace/project.js';
import { describeProject } from '../python/workspace/project-data.js';
import { ExitStatus, UsageError } from './exit.js';
import { jsonLineOf } from './json-lines.js';
import { openWorkspace, type WorkspaceFlags } from './open-workspace.js';
import { type Palette, paletteFor, printable, printLine } from './terminal.js';

export interface EnvFlags extends WorkspaceFlags {
  /** The file or folder whose project is meant; by default the working folder. */
  from?: string;
  json?: boolean;
}

const FORMS: Record<ModuleLocation['form'], string> = {
  source: 'source',
  stub: 'a stub',
  namespace: 'a namespace package',
  native: 'a compiled extension with no stub',
};

export function env(moduleName: string | undefined, flags: EnvFlags): number {
  const workspace = openWorkspace(flags);
  const from = workspace.canonicalPath(flags.from ?? '.');
  const kind = workspace.kindOf(from);
  if (!kind) throw new UsageError(`${flags.from}: no such file or folder`);
  const project = workspace.projectOf(from);
  const { problems } = project;
  const refusal = problems.find(({ source }) => source === PYTHON_OPTION);
  if (refusal) throw new UsageError(describeProblem(refusal));

  const importer = kind === 'file' ? from : joinPath(from, '__main__.py');
  let isFound = true;
  if (moduleName !== undefined) isFound = showImport(project, importer, moduleName, flags);
  else if (flags.json) printLine(jsonLineOf(describeProject(project)));
  else showProject(project);
  for (const problem of problems)
    process.stderr.write(
      `typewell: ${problem.severity === 'warning' ? 'warning: ' : ''}${printable(describeProblem(problem))}\n`,
    );
  if (problems.some(isFatal)) return ExitStatus.couldNotRun;
  return isFound && problems.length === 0 ? ExitStatus.success : ExitStatus.findings;
}

function showProject({ root, settings, environment, target, reasons, searchPaths }: Project): void {
  const palette = paletteFor(process.stdout);
  const row = (label: string, value: string, reason: string): void =>
    printLine(`${palette.bold(label.padEnd(12))} ${explained(value, reason, palette)}`);
  row('Root', root, reasons.root);
  row('Settings', settings.file ?? 'none', '');
  row('Environment', environment?.prefix ?? 'none', environment?.reason ?? 'no Python was found');
  row('Version', printVersion(target.version), reasons.version);
  row('Platform', target.platform ?? 'all', reasons.platform);
  printLine(`\n${palette.bold('Search paths')}`);
  for (const { path, reason } of searchPaths) printLine(`  ${explained(path, reason, palette)}`);
}

function showImport({ finder }: Project, importerPath: string, name: string, { json }: EnvFlags): boolean {
  const [importer, descriptor] = [finder.moduleAt(importerPath), parseModuleName(name)];
  const module = finder.resolveImport(importer, descriptor);
  const attempts = finder.placesTried(importer, descriptor);
  const source = module?.form === 'stub' ? finder.sourceOf(module) : undefined;
  if (json) {
    printLine(jsonLineOf({ module: module ?? null, source: source?.path ?? null, attempts }));
    return module !== undefined;
  }
  const palette = paletteFor(process.stdout);
  printLine(palette.bold('Places tried'));
  for (const attempt of attempts) printLine(`  ${describeAttempt(attempt, module, palette)}`);
  printLine();
  if (!module) printLine(palette.red(`${name} was not found for Python ${printVersion(finder.target.version)}`));
  else
    printLine(
      `${name} is ${explained(module.path, FORMS[module.form] + (module.isPyTyped ? ', py.typed' : ''), palette)}`,
    );
  if (source) printLine(`Its source is ${printable(source.path)}`);
  return module !== undefined;
}

function describeAttempt(
  { folder, name, found }: Attempt,
  chosen: ModuleLocation | undefined,
  palette: Palette,
): string {
  if (found === undefined) return palette.dim(`absent  ${printable(joinPath(folder, name))}`);
  return `${found === chosen?.path ? palette.green('chosen') : 'found '}  ${printable(found)}`;
}

function parseModuleName(name: string): ModuleDescriptor {
  const bare = name.replace(/^\.+/, '');
  const nameParts = bare === '' ? [] : bare.split('.');
  if (name !== '' && nameParts.every(isIdentifier)) return { leadingDots: name.length - bare.length, nameParts };
  throw new UsageError(`"${name}" is not the name of a module, such as os.path; to name a file or folder, use --from`);
}

function explained(value: string, reason: string, palette: Palette): string {
  return printable(value) + (reason && palette.dim(`  (${printable(reason)})`));
}
