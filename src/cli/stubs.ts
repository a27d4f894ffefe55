// `typewell stubs PACKAGE`.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { ORDINARY, replaceFile } from '../node/atomic-files.js';
import type { ModuleLocation } from '../python/modules/module-finder.js';
import { syntaxErrorsOf } from '../python/syntax/parse.js';
import { printVersion } from '../python/syntax/target.js';
import { counted } from '../python/wording.js';
import { fileAt } from '../python/workspace/codebase.js';
import { type Package, packageNamed } from '../python/workspace/package-modules.js';
import { type Stubs, stubsOf } from '../python/workspace/stubbing.js';
import { Workspace } from '../python/workspace/workspace.js';
import { messageOf } from '../runtime/transport/errors.js';
import { nameOf } from './check/findings.js';
import { commandLineOf, type SettingFlags } from './check/flags.js';
import { ExitStatus, UsageError } from './exit.js';
import { obstacleTo, openWorkspace, warn } from './open-workspace.js';
import { requirePackage } from './packages.js';
import { ProgressLine } from './progress.js';
import { tell } from './terminal.js';

export interface StubsFlags extends SettingFlags {
  python?: string;
  output?: string;
  overwrite?: boolean;
}

/** Says that a module may have any name. */
const OPEN_STUB = 'from _typeshed import Incomplete\n\ndef __getattr__(name: str) -> Incomplete: ...\n';

export async function stubs(written: string, flags: StubsFlags): Promise<number> {
  const commandLine = commandLineOf(flags);
  // Stubs leave out what is not known, which strict mode would report.
  const lenient = { ...commandLine, settings: { ...commandLine.settings, typeCheckingMode: 'standard' } };
  const named = existsSync(written) ? [resolve(written)] : [];
  const open = (): Workspace => openWorkspace({ python: flags.python, commandLine: lenient }, named);
  const workspace = open();
  const found = requirePackage(workspace, written);
  const modules = found.modules.filter(({ form }) => form !== 'namespace');
  if (!modules.some(({ form, origin }) => form !== 'stub' || origin === 'project' || origin === 'installed'))
    throw new UsageError(`found no source for ${written}`);

  const sources = modules.filter((each) => each.form === 'source' && isSound(workspace, each));
  const unstubbed = sources.filter(({ path }) => !workspace.kindOf(`${path}i`));
  const progress = new ProgressLine(process.stderr, unstubbed.length, 'Described');
  const advance = (): void => progress.advance();
  const made =
    found.modules[0]!.origin === 'project'
      ? stubsOf(
          workspace,
          open(),
          unstubbed.map(({ path }) => path),
          advance,
        )
      : stubsOfInstalled(workspace, found, unstubbed, advance);
  progress.clear();

  const output = flags.output ?? found.project.settings.stubPath?.value ?? join(found.project.root, 'typings');
  const textOf = ({ path, form }: ModuleLocation): string => {
    const own = form === 'stub' ? path : `${path}i`;
    return made.texts.get(path) ?? (workspace.kindOf(own) ? workspace.readText(own) : OPEN_STUB);
  };
  const texts = new Map(modules.map((each) => [resolve(output, `${pathInPackage(each)}.pyi`), textOf(each)]));
  await writeStubs(texts, flags);
  tell(`Wrote ${counted(texts.size, 'stub')} in ${nameOf(resolve(output))}.`);
  if (made.ignored > 0)
    tell(`"# type: ignore" marks ${counted(made.ignored, 'line')} where the definition itself has a fault.`);
  return ExitStatus.success;
}

function isSound(workspace: Workspace, { path, origin }: ModuleLocation): boolean {
  const reason = origin === 'project' ? obstacleTo(workspace, path) : undefined;
  if (reason) throw new UsageError(`cannot read ${nameOf(path)}: ${reason}`);
  const { engine, module } = fileAt(workspace, path);
  const isBroken = syntaxErrorsOf(module.file, engine.target.version).length > 0;
  if (isBroken) warn(`${nameOf(path)} has a syntax error, so its stub says nothing`);
  return !isBroken;
}

/** Without an extension. */
function pathInPackage({ name, isPackage }: ModuleLocation): string {
  return join(...name.split('.'), ...(isPackage ? ['__init__'] : []));
}

/** Only a project's code is observed. So the package is copied to a folder where it is one, with the same Python. */
function stubsOfInstalled(
  workspace: Workspace,
  { project, modules }: Package,
  sources: readonly ModuleLocation[],
  advance: () => void,
): Stubs {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-stubs-')));
  try {
    // The files may lie in an archive, so they are taken as the workspace has decoded them.
    const inUtf8 = (path: string): string =>
      (workspace.files.textOf(path) ?? '').replace(/^(\s*#.*?coding[:=]\s*)[-\w.]+/m, '$1utf-8');
    const top = modules[0]!.name.split('.')[0]!;
    const copyOf = (module: ModuleLocation): string =>
      join(root, dirname(pathInPackage(module)), basename(module.path));
    for (const module of packageNamed(workspace, project.root, top)?.modules ?? modules) {
      if (module.form === 'namespace') continue;
      mkdirSync(dirname(copyOf(module)), { recursive: true });
      writeFileSync(copyOf(module), module.form === 'native' ? '' : inUtf8(module.path));
      if (workspace.kindOf(`${module.path}i`)) writeFileSync(`${copyOf(module)}i`, inUtf8(`${module.path}i`));
    }
    const settings = { pythonVersion: printVersion(project.target.version), pythonPlatform: project.target.platform };
    const options = {
      folders: [root],
      python: project.environment?.isDefault ? undefined : project.environment?.prefix,
      commandLine: { folder: root, settings },
    };
    const [copy, scratch] = [new Workspace(workspace.host, options), new Workspace(workspace.host, options)];
    const paths = sources.map((each) => copy.canonicalPath(copyOf(each)));
    const { texts, ignored } = stubsOf(copy, scratch, paths, advance);
    return { texts: new Map(sources.map(({ path }, index) => [path, texts.get(paths[index]!)!])), ignored };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** People improve stubs by hand, so none is replaced unasked. */
async function writeStubs(texts: ReadonlyMap<string, string>, { overwrite }: StubsFlags): Promise<void> {
  try {
    const differing = [...texts].filter(([path, text]) => !existsSync(path) || readFileSync(path, 'utf8') !== text);
    const present = differing.find(([path]) => existsSync(path));
    if (present && !overwrite)
      throw new Error(
        `${nameOf(present[0])} is there already, with other content. "typewell stubs --overwrite" replaces it`,
      );
    for (const [path, text] of differing) {
      mkdirSync(dirname(path), { recursive: true });
      await replaceFile(path, Buffer.from(text), ORDINARY);
    }
  } catch (error) {
    throw new UsageError(`cannot write the stubs: ${messageOf(error)}`);
  }
}
