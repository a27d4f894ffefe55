/**
 * All that decides how a project is analysed: settings, environment, target and search paths. It is plain data that
 * follows from the files, so after a change it is made again and compared.
 */
import type { Target } from '../syntax/target.js';
import { discoverEnvironment, type Environment } from './environments/discovery.js';
import { chooseInstaller, type Installer } from './environments/installer.js';
import { uvWorkspaceOf } from './environments/uv.js';
import type { FileCache } from './files/file-cache.js';
import { ancestorsOf, joinPath } from './files/paths.js';
import type { Host } from './host.js';
import { distinctProblems, type Problem } from './problem.js';
import { orderSearchPaths } from './search-order.js';
import type { SearchPath } from './search-path.js';
import { type CommandLine, withCommandLine } from './settings/command-line.js';
import type { Reader, Table } from './settings/documents.js';
import { readEditorSettings } from './settings/editor-settings.js';
import { NO_SETTINGS, overlaySettings, problemWith, type Settings } from './settings/settings.js';
import { readMypySettingsIn, readNamedSettings, readSettingsIn, type SettingsFile } from './settings/settings-file.js';
import { chooseOldestVersion, choosePlatform, chooseVersion, withinRange } from './settings/target-choice.js';
import type { VersionRange } from './settings/version-range.js';

/** Where a project lies, and what it is told from outside. */
export interface Site {
  readonly root: string;
  /** The roots of the projects around it, nearest first. The last of these, or else `root`, is the workspace folder. */
  readonly enclosing: readonly string[];
  readonly workspaceFolders: readonly string[];
  readonly editorSettings: Table;
  readonly python: string | undefined;
  readonly commandLine: CommandLine | undefined;
  /** Set for the scripts that differ from the rest of their project. */
  readonly script?: { readonly versions: VersionRange | undefined; readonly prefix: string | undefined };
}

export interface Configuration {
  readonly root: string;
  readonly settings: Settings;
  readonly environment: Environment | undefined;
  readonly installer: Installer;
  readonly scriptPrefix: string | undefined;
  readonly target: Target;
  /** The oldest Python that the project supports. */
  readonly oldestVersion: number;
  readonly reasons: { readonly version: string; readonly platform: string };
  readonly searchPaths: readonly SearchPath[];
  readonly problems: readonly Problem[];
}

/** The settings of the project, or else those of the nearest one around it, between the editor's and the command's. */
export function readSettings(reader: Reader, site: Site, executionRoot?: string): Settings {
  const { root, enclosing, editorSettings, commandLine } = site;
  const editor = readEditorSettings(reader, editorSettings, enclosing.at(-1) ?? root);
  const { file, layer = NO_SETTINGS, mypy } = findSettings(reader, site) ?? {};
  const part = layer.executionEnvironments?.value.find((candidate) => candidate.root === executionRoot);
  const written = [editor, layer, part?.settings ?? NO_SETTINGS].reduce(overlaySettings);
  return { ...withCommandLine(reader, written, commandLine), file, mypy };
}

/** mypy's are read only where no project around has ours or Pyright's. */
function findSettings(reader: Reader, { root, enclosing, commandLine }: Site): SettingsFile | undefined {
  if (commandLine?.project) return readNamedSettings(reader, commandLine.project);
  for (const read of [readSettingsIn, readMypySettingsIn]) {
    for (const folder of [root, ...enclosing]) {
      const found = read(reader, folder);
      if (found) return found;
    }
  }
  return undefined;
}

/** `executionRoot` picks one of the settings' execution environments. */
export function configure(host: Host, files: FileCache, site: Site, executionRoot?: string): Configuration {
  const reader: Reader = { host, files, problems: [] };
  const { root, enclosing, python, script } = site;
  const settings = readSettings(reader, site, executionRoot);
  const projectFolders = [root, ...enclosing];
  const ownFolders = [...projectFolders, ...site.workspaceFolders];
  const top = projectFolders.at(-1)!;
  const inRepository = foldersAbove(files, top);
  const uvWorkspace = inRepository.length === 0 && uvWorkspaceOf(reader, top);
  const above = uvWorkspace ? [uvWorkspace] : inRepository;
  const untrusted = [...ownFolders, ...above];
  const scriptPrefix = script?.prefix;
  const environment = discoverEnvironment({
    reader,
    root,
    enclosing,
    above,
    untrusted,
    settings,
    python,
    scriptPrefix,
  });
  const version = withinRange(chooseVersion(reader, projectFolders, settings, environment), script?.versions);
  const platform = choosePlatform(reader, settings);
  const typeshed = chooseTypeshed(reader, settings);
  const roots = executionRoot ? [executionRoot] : projectFolders;
  const searchPaths = orderSearchPaths(reader, { roots, projectFolders, ownFolders, settings, environment, typeshed });
  return {
    root: roots[0]!,
    settings,
    environment,
    scriptPrefix,
    installer: chooseInstaller(reader, [...projectFolders, ...above], environment),
    target: { version: version.value, platform: platform.value, ...dialectOf(settings) },
    oldestVersion: chooseOldestVersion(reader, projectFolders, version),
    reasons: { version: version.reason, platform: platform.reason },
    searchPaths,
    problems: distinctProblems(reader.problems),
  };
}

/** The folders above `folder` that may belong with it: up to the top of its repository, or with none, projects' roots. */
export function foldersAbove(files: FileCache, folder: string): string[] {
  const ancestors = ancestorsOf(folder);
  const top = ancestors.findIndex((above) => files.kindOf(joinPath(above, '.git')));
  if (top >= 0) return ancestors.slice(1, top + 1);
  return ancestors.slice(1).filter((above) => files.kindOf(joinPath(above, 'pyproject.toml')));
}

function dialectOf({ defineConstant, disableBytesTypePromotions, useLibraryCodeForTypes }: Settings): Partial<Target> {
  return {
    ...(defineConstant && { constants: defineConstant.value }),
    ...(disableBytesTypePromotions?.value === false && { promotesBytes: true }),
    ...(useLibraryCodeForTypes?.value === false && { skipsUntypedLibraries: true }),
  };
}

function chooseTypeshed({ host, files, problems }: Reader, { typeshedPath }: Settings): string {
  if (!typeshedPath) return host.typeshed;
  const { value } = typeshedPath;
  if (files.kindOf(joinPath(value, 'stdlib/builtins.pyi')) === 'file') return value;
  problems.push(
    problemWith(typeshedPath, `${value} is not a copy of typeshed: it has no stdlib/builtins.pyi`, 'error'),
  );
  return host.typeshed;
}
