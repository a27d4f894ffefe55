/** The command that would install what an import lacks. */
import { comparableName } from '../modules/distributions.js';
import { namesIn } from '../modules/environments/installer.js';
import { relativePath } from '../modules/files/paths.js';
import type { ModuleLocation } from '../modules/module-finder.js';
import type { ScriptMetadata } from '../modules/script-metadata.js';
import type { Project } from './project.js';

interface Command {
  readonly text: string;
  /** The package is one that the project names. */
  readonly isDeclared: boolean;
}

/** A clause to follow the message of `rule` about the absolute import `name`. Undefined if no install would help. */
export function installAdvice(
  project: Project,
  importer: ModuleLocation,
  rule: string | undefined,
  name: string,
): string | undefined {
  const { finder } = project;
  const nameParts = name.split('.');
  const top = nameParts[0]!;
  const resolve = (parts: readonly string[]) => finder.resolveImport(importer, { leadingDots: 0, nameParts: parts });
  const commandFor = (wanted: string): Command => commandToInstall(project, importer.path, wanted);
  if (rule === 'reportMissingTypeStubs')
    return `if it has a package of stubs, run "${commandFor(`${top}-stubs`).text}"`;
  if (rule === 'reportMissingModuleSource') {
    const distribution = finder.distributionOfStub(resolve(nameParts));
    return distribution && `run "${commandFor(distribution).text}"`;
  }
  if (rule !== 'reportMissingImports' || resolve([top]) || finder.standardModule(top)) return undefined;
  const { text, isDeclared } = commandFor(top);
  // Anyone may have published a package under the name of a module.
  return isDeclared ? `run "${text}"` : `if it comes from a package of that name, run "${text}"`;
}

function commandToInstall(project: Project, importer: string, name: string): Command {
  const spellings = [name, `python-${name}`, `py${name}`, `${name}-python`].map(comparableName);
  const script = project.scriptMetadataOf(importer);
  if (script) return commandForScript(script, relativePath(project.root, importer), name, spellings);
  const { add, declared } = project.installer;
  const listed = spellings.find((spelling) => Object.hasOwn(declared, spelling));
  return { text: listed ? declared[listed]! : `${add} ${name}`, isDeclared: listed !== undefined };
}

function commandForScript(script: ScriptMetadata, path: string, name: string, spellings: readonly string[]): Command {
  const file = /^[\w./][\w./-]*$/.test(path) ? path : `'${path.replaceAll("'", String.raw`'\''`)}'`;
  const isDeclared = namesIn(script.dependencies).some((each) => spellings.includes(comparableName(each)));
  return { text: isDeclared ? `uv sync --script ${file}` : `uv add --script ${file} ${name}`, isDeclared };
}
