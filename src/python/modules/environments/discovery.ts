/** Chooses a project's environment: the first of `candidatesFor` that is one. docs/environments.md has the order. */

import { printVersion } from '../../syntax/target.js';
import { ancestorsOf, baseName, isAbsolute, joinPath, parentOf, relativePath, resolvePath } from '../files/paths.js';
import type { Problem } from '../problem.js';
import type { Reader } from '../settings/documents.js';
import { problemWith, type Setting, type Settings, severityOfUnmet } from '../settings/settings.js';
import {
  type Installation,
  installationOfInterpreter,
  isEnvironmentFolder,
  isLibraryFolder,
  readInstallation,
} from './installation.js';
import { findOnPath, type InterpreterSearch, readNamedPython } from './interpreters.js';
import {
  condaEnvironments,
  isCondaBase,
  pdmInterpreter,
  pipenvEnvironment,
  pixiEnvironments,
  poetryEnvironment,
  redirectedEnvironments,
} from './managers.js';

export interface Environment extends Installation {
  /** Why it was chosen, for people. */
  readonly reason: string;
  /** It is the machine's default, which nobody chose for this project. */
  readonly isDefault: boolean;
}

export interface Discovery extends InterpreterSearch {
  readonly settings: Settings;
  /** The roots of the projects around this one, nearest first. */
  readonly enclosing: readonly string[];
  /** Further folders whose environment it may share: those above the workspace, within its repository. */
  readonly above: readonly string[];
  /** From `--python`: an interpreter, an environment's folder or a name on PATH. */
  readonly python: string | undefined;
  /** The environment that uv made for the script that is meant. */
  readonly scriptPrefix: string | undefined;
}

/** The folders in which tools put a project's environment. */
const ENVIRONMENT_FOLDERS = ['.venv', 'venv', 'env', '.env', '.conda'];

export const PYTHON_OPTION = '--python';

export function discoverEnvironment(discovery: Discovery): Environment | undefined {
  for (const candidate of candidatesFor(discovery)) if (candidate) return candidate;
  return undefined;
}

function* candidatesFor(discovery: Discovery): Generator<Environment | undefined> {
  const { reader, root, settings, enclosing, above, python } = discovery;
  const { VIRTUAL_ENV: activated, CONDA_PREFIX: conda } = reader.host.variables;
  const condaPrefix = conda ? resolvePath(root, conda) : undefined;
  const activePrefix = activated ? resolvePath(root, activated) : undefined;
  // pre-commit activates the environment in which it installed Typewell, which seldom has the project's packages.
  const isHooks = !!reader.host.variables.PRE_COMMIT && baseName(activePrefix ?? '').startsWith('py_env-');
  if (python !== undefined) yield named(discovery, python, { source: PYTHON_OPTION });
  yield inFolder(reader, discovery.scriptPrefix, "the script's own, made by uv");
  if (isLibraryFolder(root)) yield inFolder(reader, prefixAround(reader, root), 'the one that it is installed in');
  if (settings.venv) yield configured(reader, settings.venv, settings.venvPath);
  // An editor or a shell knows of one environment for a whole monorepo, so a member's own is the better guess.
  if (enclosing.length > 0) yield* ownEnvironments(reader, root, "the project's own");
  if (settings.pythonPath) yield selectedInEditor(discovery, settings.pythonPath);
  if (!isHooks) yield inFolder(reader, activePrefix, 'activated: VIRTUAL_ENV');
  if (condaPrefix && !isCondaBase(reader, condaPrefix)) yield inFolder(reader, condaPrefix, 'activated: CONDA_PREFIX');
  yield* ownEnvironments(reader, root, "the project's own");
  for (const folder of [...enclosing, ...above]) yield* ownEnvironments(reader, folder, `that of ${folder}`);
  const hooks = isHooks && inFolder(reader, activePrefix, "that of pre-commit's hook");
  if (hooks) yield { ...hooks, isDefault: true };
  const base = condaPrefix && inFolder(reader, condaPrefix, "conda's base: CONDA_PREFIX");
  if (base) yield { ...base, isDefault: true };
  const onPath = findOnPath(discovery, ['python3', 'python']);
  if (onPath) yield { ...onPath, reason: 'the first Python on PATH', isDefault: true };
}

function* ownEnvironments(reader: Reader, root: string, whose: string): Generator<Environment | undefined> {
  const forUv = reader.host.variables.UV_PROJECT_ENVIRONMENT;
  if (forUv) yield inFolder(reader, resolvePath(root, forUv), `${whose}: UV_PROJECT_ENVIRONMENT`);
  yield chosenInPdm(reader, root, `${whose}: .pdm-python`);
  for (const prefix of redirectedEnvironments(reader, root)) yield inFolder(reader, prefix, `${whose}, named in .venv`);
  for (const name of ENVIRONMENT_FOLDERS) yield inFolder(reader, joinPath(root, name), `${whose}: ${name}`);
  for (const prefix of pixiEnvironments(reader, root))
    yield inFolder(reader, prefix, `${whose}: ${relativePath(root, prefix)}`);
  yield inFolder(reader, poetryEnvironment(reader, root), `${whose}, made by Poetry`);
  yield inFolder(reader, pipenvEnvironment(reader, root), `${whose}, made by Pipenv`);
  for (const prefix of condaEnvironments(reader, root)) yield inFolder(reader, prefix, `${whose}: environment.yml`);
}

/** The project names the interpreter, so it is never started. Without a virtual environment, PDM uses `__pypackages__`. */
function chosenInPdm(reader: Reader, root: string, reason: string): Environment | undefined {
  const executable = pdmInterpreter(reader, root);
  const installation = executable && installationOfInterpreter(reader, reader.files.canonicalPath(executable));
  if (!installation) return undefined;
  const { kind, version, sitePackages } = installation;
  const local = version && kind !== 'venv' ? [joinPath(root, `__pypackages__/${printVersion(version)}/lib`)] : [];
  const present = local.filter((folder) => reader.files.kindOf(folder) === 'folder');
  return { ...installation, sitePackages: [...present, ...sitePackages], reason, isDefault: false };
}

function prefixAround({ files }: Reader, sitePackages: string): string | undefined {
  // `lib/python3.13/site-packages`, or `Lib/site-packages`.
  return ancestorsOf(sitePackages)
    .slice(2, 4)
    .find((above) => isEnvironmentFolder(files.entriesOf(above)));
}

function inFolder(reader: Reader, prefix: string | undefined, reason: string): Environment | undefined {
  if (prefix === undefined || reader.files.kindOf(prefix) !== 'folder') return undefined;
  const installation = readInstallation(reader, reader.files.canonicalPath(prefix));
  return installation && { ...installation, reason, isDefault: false };
}

function configured(reader: Reader, venv: Setting<string>, venvPath?: Setting<string>): Environment | undefined {
  const prefix = resolvePath(venvPath?.value ?? parentOf(venv.source), venv.value);
  const environment = inFolder(reader, prefix, `venv in ${venv.source}`);
  if (!environment) reader.problems.push(problemWith(venv, complaintOf(reader, prefix), severityOfUnmet(venv)));
  return environment;
}

function selectedInEditor(discovery: Discovery, { value, source, key }: Setting<string>): Environment | undefined {
  const { reader, untrusted } = discovery;
  // An editor passes on a workspace's own choice as if it were the user's.
  const isSupplied = untrusted.some((folder) =>
    /python\.(?:pythonPath|defaultInterpreterPath)|typewell\.python/.test(
      reader.files.textOf(joinPath(folder, '.vscode/settings.json')) ?? '',
    ),
  );
  const host = isSupplied ? { ...reader.host, probeInterpreter: undefined } : reader.host;
  return named({ ...discovery, reader: { ...reader, host } }, value, { source, key });
}

function named(
  search: InterpreterSearch,
  python: string,
  place: Pick<Problem, 'source' | 'key'>,
): Environment | undefined {
  const installation = readNamedPython(search, python);
  if (!installation)
    search.reader.problems.push({ ...place, message: complaintOf(search.reader, python), severity: 'error' });
  return installation && { ...installation, reason: `named by ${place.key ?? place.source}`, isDefault: false };
}

function complaintOf({ files }: Reader, python: string): string {
  if (!isAbsolute(python)) return `no Python called ${python} is on PATH`;
  switch (files.kindOf(python)) {
    case 'folder':
      return `${python} is not a Python environment`;
    case 'file':
      return `${python} is not a Python 3 interpreter, or is the workspace's own and so is never started`;
    default:
      return `${python} does not exist`;
  }
}
