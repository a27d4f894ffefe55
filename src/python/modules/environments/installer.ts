/** The tool that installs a project's packages, and the packages that the project asks it for. */
import { comparableName } from '../distributions.js';
import { joinPath } from '../files/paths.js';
import { isTable, type Reader, readProjectTable, valueAt } from '../settings/documents.js';
import type { Environment } from './discovery.js';

export interface Installer {
  /** A command that takes the name of a package. */
  readonly add: string;
  /** For each package that the project depends on, by its `comparableName`, the command that installs it. */
  readonly declared: Readonly<Record<string, string>>;
}

interface Manager {
  /** Any of these files in a project's root shows that it is used. */
  readonly markers: readonly string[];
  readonly add: string;
  /** The command that installs what `pyproject.toml` declares, and its flags for an extra and for a group. */
  readonly sync?: readonly [command: string, extra: string, group: string];
}

const MANAGERS: readonly Manager[] = [
  { markers: ['uv.lock'], add: 'uv add', sync: ['uv sync', '--extra', '--group'] },
  { markers: ['poetry.lock'], add: 'poetry add', sync: ['poetry install', '--extras', '--with'] },
  { markers: ['pdm.lock', '.pdm-python'], add: 'pdm add', sync: ['pdm install', '-G', '-G'] },
  { markers: ['pixi.lock', 'pixi.toml'], add: 'pixi add' },
  { markers: ['Pipfile'], add: 'pipenv install' },
];

/** `folders` are the project's root, and then those above it that may hold its lock file. */
export function chooseInstaller(reader: Reader, folders: readonly string[], environment?: Environment): Installer {
  const { files } = reader;
  const managerIn = (folder: string): Manager | undefined =>
    MANAGERS.find(({ markers }) => markers.some((name) => files.kindOf(joinPath(folder, name))));
  const { add, sync }: Omit<Manager, 'markers'> = folders.map(managerIn).find(Boolean) ?? {
    add: plainCommandFor(reader, environment),
  };
  const manifest = readProjectTable({ ...reader, problems: [] }, joinPath(folders[0]!, 'pyproject.toml'), /dependenc/);
  const optional = (table: unknown, flag: string | undefined): [string, unknown][] =>
    Object.entries(isTable(table) ? table : {})
      .filter(([name]) => /^\w[\w.-]*$/.test(name))
      .map(([name, list]) => [` ${flag} ${name}`, list]);
  // The last to list a package wins.
  const lists: [flags: string, requirements: unknown][] = [
    ...optional(valueAt(manifest, 'project', 'optional-dependencies'), sync?.[1]),
    ...optional(valueAt(manifest, 'dependency-groups'), sync?.[2]),
    ['', valueAt(manifest, 'project', 'dependencies')],
  ];
  const commands = lists.flatMap(([flags, requirements]) =>
    namesIn([requirements].flat()).map((name) => [comparableName(name), sync ? sync[0] + flags : `${add} ${name}`]),
  );
  return { add, declared: Object.fromEntries(commands) };
}

/** `httpx` for `httpx[http2]>=0.27`. */
export function namesIn(requirements: readonly unknown[]): string[] {
  return requirements.flatMap((each) => (typeof each === 'string' && /^\w[\w.-]*/.exec(each.trim())?.[0]) || []);
}

/** The environments that uv makes have no pip. */
function plainCommandFor({ files }: Reader, environment: Environment | undefined): string {
  if (environment?.kind === 'conda') return 'conda install';
  const config = environment?.kind === 'venv' ? files.textOf(joinPath(environment.prefix, 'pyvenv.cfg')) : undefined;
  return /^uv\s*=/m.test(config ?? '') ? 'uv pip install' : 'pip install';
}
