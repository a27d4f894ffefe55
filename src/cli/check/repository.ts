// Services that annotate code read paths from the top of the repository, wherever in it the command ran.
import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { ancestorsOf, normalizePath } from '../../python/modules/files/paths.js';
import type { Finding } from './findings.js';

export function placedInRepository(findings: readonly Finding[]): Finding[] {
  const top = topOfRepository();
  return findings.map((finding) => ({
    ...(finding.cell ? onNotebook(finding) : finding),
    file: relative(top, resolve(finding.file)).replaceAll(sep, '/') || '.',
  }));
}

/** A cell's lines are not those of its file. */
function onNotebook(finding: Finding): Finding {
  const top = { line: 1, column: 1 };
  return {
    ...finding,
    start: top,
    end: top,
    message: `Cell ${finding.cell}, line ${finding.start.line}: ${finding.message}`,
  };
}

/** Where Git is missing, GitHub's checkout unpacks an archive, which has no `.git`. */
export function topOfRepository(): string {
  const ancestors = ancestorsOf(normalizePath(process.cwd()));
  const workspace = normalizePath(process.env.GITHUB_WORKSPACE ?? '');
  return ancestors.find((above) => above === workspace || existsSync(join(above, '.git'))) ?? process.cwd();
}
