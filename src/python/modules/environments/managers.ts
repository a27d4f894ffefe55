/** Where Poetry, Pipenv, pixi and conda keep the environments that they make for a project. */
import { baseName, joinPath, normalizePath, parentOf, resolvePath } from '../files/paths.js';
import { type Reader, readProjectTable, readTable, valueAt } from '../settings/documents.js';

export function poetryEnvironment(reader: Reader, root: string): string | undefined {
  const { files, host } = reader;
  const isLocked = files.kindOf(joinPath(root, 'poetry.lock')) === 'file';
  const project = readProjectTable(reader, joinPath(root, 'pyproject.toml'), isLocked ? /./ : /poetry/);
  if (!project || !host.digest) return undefined;
  const name = valueAt(project, 'project', 'name') ?? valueAt(project, 'tool', 'poetry', 'name') ?? 'non-package-mode';
  const location = nativePath(reader, files.fileSystem.realPath(root));
  const digest = host.digest(host.platform === 'win32' ? location.toLowerCase() : location);
  const stem = `${safeName(
    String(name)
      .toLowerCase()
      .replace(/[-_.]+/g, '-'),
  )}-${digest.slice(0, 8)}`;
  const folder = poetryFolder(reader, root);
  if (!folder) return undefined;
  const minorOf = (entry: string): number => Number(entry.slice(entry.lastIndexOf('.') + 1));
  const made = [...files.entriesOf(folder).keys()].filter((entry) => entry.startsWith(`${stem}-py`));
  // `poetry env use` records its choice among several.
  const chosen =
    made.length > 1 ? valueAt(readIfThere(reader, joinPath(folder, 'envs.toml')), stem, 'minor') : undefined;
  const entry = made.find((each) => each === `${stem}-py${chosen}`) ?? made.sort((a, b) => minorOf(b) - minorOf(a))[0];
  return entry && joinPath(folder, entry);
}

function poetryFolder(reader: Reader, root: string): string | undefined {
  const { variables } = reader.host;
  const defaults = poetryDefaults(reader);
  const configFolder = variables.POETRY_CONFIG_DIR ?? defaults.config;
  const configs = [joinPath(root, 'poetry.toml'), ...(configFolder ? [`${configFolder}/config.toml`] : [])].map(
    (file) => readIfThere(reader, normalizePath(file)),
  );
  const configured = (...keys: string[]): string | undefined =>
    configs.map((config) => valueAt(config, ...keys)).find((value) => typeof value === 'string');
  const cache = variables.POETRY_CACHE_DIR ?? configured('cache-dir') ?? defaults.cache;
  const folder = variables.POETRY_VIRTUALENVS_PATH ?? configured('virtualenvs', 'path') ?? '{cache-dir}/virtualenvs';
  if (!cache && folder.includes('{cache-dir}')) return undefined;
  return resolvePath(
    root,
    folder.replace('{cache-dir}', () => cache ?? '').replace(/^~/, () => homeOf(reader) ?? '~'),
  );
}

function poetryDefaults(reader: Reader): { cache?: string; config?: string } {
  const { platform, variables } = reader.host;
  const home = homeOf(reader);
  const below = (folder: string | undefined, rest: string): string | undefined => folder && `${folder}/${rest}`;
  if (platform === 'win32') {
    return { cache: below(variables.LOCALAPPDATA, 'pypoetry/Cache'), config: below(variables.APPDATA, 'pypoetry') };
  }
  if (platform === 'darwin') {
    return {
      cache: below(home, 'Library/Caches/pypoetry'),
      config: below(home, 'Library/Application Support/pypoetry'),
    };
  }
  return {
    cache: below(variables.XDG_CACHE_HOME || below(home, '.cache'), 'pypoetry'),
    config: below(variables.XDG_CONFIG_HOME || below(home, '.config'), 'pypoetry'),
  };
}

export function pipenvEnvironment(reader: Reader, root: string): string | undefined {
  const { files, host } = reader;
  if (!host.digest || files.kindOf(joinPath(root, 'Pipfile')) !== 'file') return undefined;
  const real = files.fileSystem.realPath(root);
  const digest = host.digest(nativePath(reader, joinPath(real, 'Pipfile')));
  return resolvePath(root, `${workonHome(reader)}/${safeName(baseName(real))}-${digest.slice(0, 8)}`);
}

/** A `.venv` that is a file holds a path, or the name of one of Pipenv's or virtualenvwrapper's environments. */
export function redirectedEnvironments(reader: Reader, root: string): string[] {
  const written = firstLineOf(reader, joinPath(root, '.venv'));
  return written ? [resolvePath(root, written), resolvePath(root, `${workonHome(reader)}/${written}`)] : [];
}

/** The interpreter that `pdm use` chose. */
export function pdmInterpreter(reader: Reader, root: string): string | undefined {
  const written = firstLineOf(reader, joinPath(root, '.pdm-python'));
  return written && resolvePath(root, written);
}

/** `default` first, then the others by name. */
export function pixiEnvironments({ files }: Reader, root: string): string[] {
  const folder = joinPath(root, '.pixi/envs');
  const names = files.kindOf(folder) ? [...files.entriesOf(folder).keys()].sort() : [];
  return [...new Set(['default', ...names])].map((name) => joinPath(folder, name));
}

function firstLineOf({ files }: Reader, file: string): string | undefined {
  return files.kindOf(file) === 'file'
    ? files
        .textOf(file)
        ?.trim()
        .split(/[\r\n]/, 1)[0]
    : undefined;
}

function workonHome(reader: Reader): string {
  const [{ platform, variables }, home] = [reader.host, homeOf(reader)];
  const data = variables.XDG_DATA_HOME || `${home}/.local/share`;
  return variables.WORKON_HOME || (platform === 'win32' ? `${home}/.virtualenvs` : `${data}/virtualenvs`);
}

/** The places where the environment that `environment.yml` names may be. */
export function condaEnvironments(reader: Reader, root: string): string[] {
  const { files, host } = reader;
  const file = ['environment.yml', 'environment.yaml']
    .map((name) => joinPath(root, name))
    .find((path) => files.kindOf(path));
  const name = file && /^name:[ \t]*["']?([\w.+-]+)/m.exec(files.textOf(file) ?? '')?.[1];
  if (!name) return [];
  const { CONDA_EXE: conda, CONDA_PREFIX: active, MAMBA_ROOT_PREFIX: mamba } = host.variables;
  const home = homeOf(reader);
  const recorded = home ? (files.textOf(normalizePath(`${home}/.conda/environments.txt`)) ?? '').split(/\r?\n/) : [];
  const usual = home
    ? ['.conda', 'miniforge3', 'miniconda3', 'anaconda3', 'micromamba'].map((base) => `${home}/${base}`)
    : [];
  const bases = [conda && parentOf(parentOf(normalizePath(conda))), active, mamba, ...usual].filter(Boolean);
  const candidates = [...bases.map((base) => `${base}/envs/${name}`), ...recorded].map(normalizePath);
  return candidates.filter((path) => baseName(path) === name);
}

/** Whether the active conda environment is the one that conda activates in every shell. */
export function isCondaBase({ files, host }: Reader, prefix: string): boolean {
  const name = host.variables.CONDA_DEFAULT_ENV;
  return name === 'base' || name === 'root' || files.kindOf(joinPath(prefix, 'condabin')) === 'folder';
}

function readIfThere(reader: Reader, file: string): unknown {
  return reader.files.kindOf(file) === 'file' ? readTable(reader, file) : undefined;
}

function safeName(name: string): string {
  return name.replace(/[ $`!*@"\\\r\n\t]/g, '_').slice(0, 42);
}

function nativePath({ host }: Reader, path: string): string {
  return host.platform === 'win32' ? path.replaceAll('/', '\\') : path;
}

export function homeOf({ host: { platform, variables } }: Reader): string | undefined {
  return platform === 'win32' ? variables.USERPROFILE : variables.HOME;
}
