// Services that annotate code read paths from the top of the repository, wherever in it the command ran.
import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { ancestorsOf, normalizePath } from '../../python/modules/files/paths.js';
import type { Finding } from './findings.js';

export function placedInRepository(findings: readonly Finding[]): Finding[] {
  const top = topOfRepository();
  return findings.map((finding) => ({
    ...finding,
    file: relative(top, resolve(finding.file)).replaceAll(sep, '/') || '.',
  }));
}

/** Where Git is missing, GitHub's checkout unpacks an archive, which has no `.git`. */
function topOfRepository(): string {
  const ancestors = ancestorsOf(normalizePath(process.cwd()));
  const workspace = normalizePath(process.env.GITHUB_WORKSPACE ?? '');
  return ancestors.find((above) => above === workspace || existsSync(join(above, '.git'))) ?? process.cwd();
}
