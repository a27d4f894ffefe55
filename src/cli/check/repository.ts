// Services that annotate code read paths from the top of the repository, wherever in it the command ran.
import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { ancestorsOf, normalizePath } from '../../python/modules/files/paths.js';
import type { Finding, Located } from './findings.js';

export function placedInRepository(findings: readonly Finding[]): Finding[] {
  const top = topOfRepository();
  const placed = <T extends Located>(located: T): T => ({
    ...(located.cell ? onNotebook(located) : located),
    file: relative(top, resolve(located.file)).replaceAll(sep, '/') || '.',
  });
  return findings.map((finding) => ({ ...placed(finding), related: finding.related && placed(finding.related) }));
}

/** A cell's lines are not those of its file. */
function onNotebook<T extends Located>(located: T): T {
  const top = { line: 1, column: 1 };
  return {
    ...located,
    start: top,
    end: top,
    message: `Cell ${located.cell}, line ${located.start.line}: ${located.message}`,
  };
}

/** Where Git is missing, GitHub's checkout unpacks an archive, which has no `.git`. */
export function topOfRepository(): string {
  const ancestors = ancestorsOf(normalizePath(process.cwd()));
  const workspace = normalizePath(process.env.GITHUB_WORKSPACE ?? '');
  return ancestors.find((above) => above === workspace || existsSync(join(above, '.git'))) ?? process.cwd();
}
