// `typewell coverage [PATHS]`, and Pyright's `--verifytypes`.

import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { ORDINARY, replaceFile } from '../node/atomic-files.js';
import { isPublicModule } from '../python/inspect/coverage/interface.js';
import { codeOf } from '../python/inspect/implementation.js';
import { isAuxiliary } from '../python/inspect/suggesting/reach.js';
import { ancestorsOf, joinPath, parentOf } from '../python/modules/files/paths.js';
import { syntaxErrorsOf } from '../python/syntax/parse.js';
import { fileAt } from '../python/workspace/codebase.js';
import { stubOf } from '../python/workspace/package-modules.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { messageOf } from '../runtime/transport/errors.js';
import { nameOf } from './check/findings.js';
import { commandLineOf, type SettingFlags } from './check/flags.js';
import { htmlOf } from './coverage/html.js';
import { pyrightRecordOf, recordOf } from './coverage/json.js';
import {
  percent,
  type Report,
  reportOnExpressions,
  reportOnInterface,
  type Source,
  scoreOf,
} from './coverage/report.js';
import { textOf } from './coverage/text.js';
import { ExitStatus, UsageError } from './exit.js';
import { printJsonLine } from './json-lines.js';
import { openWorkspace, warn, warnOfEncoding } from './open-workspace.js';
import { requirePackage } from './packages.js';
import { sourcesNamed } from './sources.js';
import { paletteFor, printLine, tell } from './terminal.js';

export interface CoverageFlags extends SettingFlags {
  python?: string;
  public?: boolean;
  json?: boolean;
  html?: string;
  failUnder?: number;
}

export interface VerifyTypesFlags extends SettingFlags {
  python?: string;
  outputFormat: string;
  ignoreexternal?: boolean;
}

export async function coverage(written: readonly string[], flags: CoverageFlags): Promise<number> {
  // `--html app.py` would take a source for the page's name.
  if (flags.html !== undefined && !/\.html?$/i.test(flags.html))
    throw new UsageError(`--html must name a file that ends in .html, and not ${flags.html}`);
  const workspace = openFor(written, flags);
  const report = flags.public
    ? reportOnInterface(publicModulesOf(workspace, written), { ignoresExternal: false })
    : reportOnExpressions(ownSourcesOf(workspace, written), flags.html !== undefined);
  if (flags.html)
    await writePage(
      flags.html,
      htmlOf(
        report,
        written.join(', ').replace(/^\.?$/, () => basename(process.cwd())),
      ),
    );
  if (flags.json) await printJsonLine(recordOf(report));
  else printReport(report);

  const score = scoreOf(report, report.total);
  if (score >= (flags.failUnder ?? 0)) return ExitStatus.success;
  tell(`typewell: the coverage is ${percent(score)}, which is under ${flags.failUnder}%`);
  return ExitStatus.findings;
}

/** As in Pyright, it fails unless the package is marked as typed and its whole interface is declared. */
export async function verifyTypes(name: string, flags: VerifyTypesFlags): Promise<number> {
  const workspace = openFor([name], flags);
  const sources = publicModulesOf(workspace, [name]);
  const report = reportOnInterface(sources, { ignoresExternal: flags.ignoreexternal ?? false });
  const depth = requirePackage(workspace, name).modules[0]!.name.split('.').length;
  const folders = ancestorsOf(parentOf(sources[0]!.path)).slice(0, depth);
  const isMarked = folders.some(
    (folder) => folder.endsWith('-stubs') || workspace.kindOf(joinPath(folder, 'py.typed')),
  );
  const errors = isMarked ? [] : [`${name} has no py.typed file, so checkers may pass over its annotations`];
  if (flags.outputFormat === 'pyright') await printJsonLine(pyrightRecordOf(report, name, errors));
  else if (flags.outputFormat === 'json') await printJsonLine(recordOf(report));
  else printReport(report);
  tell(...errors.map((error) => `typewell: ${error}`));
  return isMarked && scoreOf(report, report.total) === 100 ? ExitStatus.success : ExitStatus.findings;
}

function openFor(written: readonly string[], flags: SettingFlags & { python?: string }): Workspace {
  const paths = written.filter((each) => existsSync(each)).map((each) => resolve(each));
  return openWorkspace({ python: flags.python, commandLine: commandLineOf(flags) }, paths);
}

function ownSourcesOf(workspace: Workspace, written: readonly string[]): Source[] {
  return sourcesNamed(workspace, written).map((path) => {
    const { engine, module } = fileAt(workspace, path);
    warnOfEncoding(workspace, path, nameOf(path));
    if (syntaxErrorsOf(module.file, engine.target.version).length > 0)
      warn(`${nameOf(path)} has a syntax error, so its figures are rough`);
    return { path, project: workspace.projectOf(path) };
  });
}

/** Of the packages that are named, or of all that the paths hold. A stub speaks for its source. */
function publicModulesOf(workspace: Workspace, written: readonly string[]): Source[] {
  const inPaths = (paths: readonly string[]): Source[] =>
    ownSourcesOf(workspace, paths).filter(({ path }) => {
      const { engine, module } = fileAt(workspace, path);
      const isOwn = codeOf(engine, module).isLibrary === module.isLibrary;
      return isOwn && isPublicModule(module.name) && module.name !== 'setup' && !isAuxiliary(engine, module);
    });
  const inPackage = (name: string): Source[] => {
    const { project, modules } = requirePackage(workspace, name);
    const readable = modules.filter(({ form }) => form === 'source' || form === 'stub');
    return readable
      .filter((each) => isPublicModule(`top${each.name.slice(modules[0]!.name.length)}`))
      .map(({ path }) => ({ project, path }));
  };
  const isPlainFolder = (each: string): boolean =>
    workspace.kindOf(each) === 'folder' && !workspace.kindOf(`${each}/__init__.py`);
  const sources =
    written.length === 0
      ? inPaths([])
      : written.flatMap((each) => (isPlainFolder(each) ? inPaths([each]) : inPackage(each)));
  if (sources.length === 0) throw new UsageError(`found no public modules in ${written.join(', ') || 'this folder'}`);
  const stubbed = sources.map((each) => ({ ...each, path: stubOf(workspace, each.project, each.path) ?? each.path }));
  return [...new Map(stubbed.map((each) => [each.path, each])).values()];
}

function printReport(report: Report): void {
  for (const line of textOf(report, paletteFor(process.stdout))) printLine(line);
}

async function writePage(path: string, page: string): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    await replaceFile(resolve(path), Buffer.from(page), ORDINARY);
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${messageOf(error)}`);
  }
}
