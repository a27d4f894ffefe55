/** All that is wrong with a project's settings, each on its line. */
import { policyProblemsOf } from '../check/policy.js';
import type { Configuration } from '../modules/configuration.js';
import type { FileCache } from '../modules/files/file-cache.js';
import { isAbsolute, joinPath, parentOf, relativePath } from '../modules/files/paths.js';
import { distinctProblems, type Problem } from '../modules/problem.js';
import { withLine } from '../modules/settings/key-lines.js';
import type { PathPattern } from '../modules/settings/path-pattern.js';
import { EDITOR_SOURCE, problemWith, type Setting } from '../modules/settings/settings.js';
import { holdsInstalledCode, SKIPPED_NAME, sourcesBelow } from './source-kinds.js';

export function settingsProblemsOf(files: FileCache, { settings, problems }: Configuration): Problem[] {
  const idle = [settings.include, settings.strict].flatMap((setting) => (setting ? idlePatterns(files, setting) : []));
  return distinctProblems([...problems, ...policyProblemsOf(settings), ...idle]).map((each) => withLine(files, each));
}

/** A misspelt entry would leave code unchecked, or checked leniently, without a sign. */
function idlePatterns(files: FileCache, setting: Setting<readonly PathPattern[]>): Problem[] {
  const { source, value, written } = setting;
  return value.flatMap((pattern, index) => {
    const base = files.canonicalPath(pattern.base);
    const kind = files.kindOf(base);
    if (kind === 'file' ? pattern.matches(base) : kind && matchesSource(files, base, pattern)) return [];
    const isThere = kind === 'folder' && matchesFolder(files, base, pattern);
    const shown = isAbsolute(source) ? relativePath(parentOf(source), pattern.text) || '.' : pattern.text;
    // An editor's settings serve many projects.
    const severity = isThere || source === EDITOR_SOURCE ? 'warning' : 'error';
    const message = `"${shown}" ${isThere ? 'holds no Python files' : 'matches nothing'}`;
    return problemWith({ source, written: `${written}[${index}]` }, message, severity);
  });
}

function matchesSource(files: FileCache, base: string, pattern: PathPattern): boolean {
  if (holdsInstalledCode(files, base)) return true;
  for (const path of sourcesBelow(files, base, (folder) => pattern.mayMatchBelow(folder)))
    if (pattern.matches(path)) return true;
  return false;
}

/** Whether it names `folder`, or a folder just inside it, which may be a link. */
function matchesFolder(files: FileCache, folder: string, pattern: PathPattern): boolean {
  const inner = [...files.entriesOf(folder)].filter(([name, kind]) => kind === 'folder' && !SKIPPED_NAME.test(name));
  return [folder, ...inner.map(([name]) => joinPath(folder, name))].some((path) => pattern.matches(path));
}
