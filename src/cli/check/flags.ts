// The flags of `check`, and the settings that they stand for. Those that Pyright has keep its spelling.
import { resolve } from 'node:path';
import type { CommandLine } from '../../python/modules/settings/command-line.js';
import type { Format } from './formats.js';
import { NEEDLESS_IGNORE } from './ignores.js';

export interface SettingFlags {
  project?: string;
  pythonversion?: string;
  pythonplatform?: string;
  venvpath?: string;
  typeshedpath?: string;
  skipunannotated?: boolean;
  strict?: boolean;
  rule?: [name: string, level: string][];
  exclude?: string[];
  removeUnusedIgnores?: boolean;
}

export interface ReportFlags {
  outputFormat: Format;
  level?: 'error' | 'warning';
  warnings?: boolean;
  stats?: boolean;
  verbose?: boolean;
  /** False under `--no-baseline`. */
  baseline: boolean;
}

export function commandLineOf(flags: SettingFlags): CommandLine {
  const levels = (flags.rule ?? []).map(([name, level]) => [name, level === 'true' || (level !== 'false' && level)]);
  const settings = {
    pythonVersion: flags.pythonversion,
    pythonPlatform: flags.pythonplatform,
    venvPath: flags.venvpath,
    typeshedPath: flags.typeshedpath,
    exclude: flags.exclude,
    typeCheckingMode: flags.strict ? 'strict' : undefined,
    analyzeUnannotatedFunctions: flags.skipunannotated ? false : undefined,
    ...Object.fromEntries(levels),
    ...(flags.removeUnusedIgnores && { [NEEDLESS_IGNORE]: 'warning' }),
  };
  return { folder: process.cwd(), settings, project: flags.project && resolve(flags.project) };
}
