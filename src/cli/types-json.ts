// `typewell types --json PATH...`: the type of every expression, as a line for each file.

import { resolve } from 'node:path';
import { DefinitionList } from '../python/ide/definition-data.js';
import { describeExpressions } from '../python/inspect/file-types.js';
import { TypeList } from '../python/inspect/type-graph.js';
import { FileError } from '../python/modules/files/file-system.js';
import { describeProblem } from '../python/modules/problem.js';
import { moduleAt } from '../python/program/engine.js';
import { syntaxErrorsOf } from '../python/syntax/parse.js';
import type { Node } from '../python/syntax/tree.js';
import type { Project } from '../python/workspace/project.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { ExitStatus, UsageError } from './exit.js';
import { printJsonLine } from './json-lines.js';
import {
  openWorkspace,
  requirePresent,
  type WorkspaceFlags,
  warn,
  warnOfEncoding,
  warnOfLimits,
  warnOfProblems,
} from './open-workspace.js';
import { Places } from './places.js';
import { tell } from './terminal.js';

export interface TypesJsonFlags extends WorkspaceFlags {
  /** `index` counts from 1. */
  shard?: { readonly index: number; readonly count: number };
  observed: boolean;
  definitions?: boolean;
}

export async function typesAsJson(written: readonly string[], flags: TypesJsonFlags): Promise<number> {
  const { python, shard } = flags;
  const paths = written.map((path) => resolve(path));
  const workspace = openWorkspace({ python }, paths);
  requirePresent(workspace, written);
  const sources = workspace.sourceFiles(paths);
  for (const problem of sources.problems) warn(describeProblem(problem));
  // A folder stands for its Python files alone, so a reader meets cells only if it asks for them.
  const named = new Set(paths.map((path) => workspace.canonicalPath(path)));
  const files = [...sources.files, ...sources.notebooks.filter((path) => named.has(path))];
  if (files.length === 0) throw new UsageError(`there are no Python files in ${written.join(', ')}`);

  const share = files.filter((_, index) => !shard || index % shard.count === shard.index - 1);
  for (const project of new Set(share.map((path) => workspace.projectOf(path)))) warnOfProblems(project);
  const places = new Places();
  let status: number = ExitStatus.success;
  for (const path of share) {
    for (const record of recordsOf(workspace, path, places, flags)) {
      if ('error' in record) {
        tell(`typewell: ${places.pathOf(path)}: ${record.error}`);
        status = ExitStatus.couldNotRun;
      }
      await printJsonLine(record);
    }
  }
  return status;
}

/** A file that fails has a line that says why, and the others still get theirs. */
function recordsOf(
  workspace: Workspace,
  path: string,
  places: Places,
  flags: TypesJsonFlags,
): (object | { error: string })[] {
  try {
    const modules = workspace.readModules(path);
    warnOfEncoding(workspace, path, places.pathOf(path));
    return modules.map((each) => ({
      ...places.fileOf(each),
      ...typesOfFile(workspace.projectOf(each), each, places, flags),
    }));
  } catch (error) {
    return [
      { path: places.pathOf(path), error: error instanceof FileError ? error.reason : `internal error: ${error}` },
    ];
  }
}

function typesOfFile({ engine, finder }: Project, path: string, places: Places, flags: TypesJsonFlags): object {
  const module = moduleAt(engine, path);
  const list = new TypeList(places.locate);
  const view = flags.observed ? 'observed' : 'plain';
  const behind = flags.definitions ? new DefinitionList(places.locate) : undefined;
  const placeOf = (node: Node): object => {
    const extent = places.extentOf(module.file, node);
    return behind ? { ...extent, definitions: behind.indexesFor({ engine, finder, module }, node, view) } : extent;
  };
  const expressions = describeExpressions(engine, module, list, placeOf, view);
  warnOfLimits(engine);
  const hasSyntaxErrors = syntaxErrorsOf(module.file, engine.target.version).length > 0 || undefined;
  return { module: module.name, hasSyntaxErrors, expressions, types: list.types, definitions: behind?.definitions };
}
