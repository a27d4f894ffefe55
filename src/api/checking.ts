/** Diagnostics as the library gives them, of one file and of a project. */

import { decodingErrorsOf } from '../python/check/decoding.js';
import type { Diagnostic as Found } from '../python/check/diagnostics.js';
import { MemoryAllowance } from '../python/check/memory.js';
import { withoutAbsent } from '../python/inspect/encoding.js';
import { catchFileError, FileError } from '../python/modules/files/file-system.js';
import { messageOfProblem, type Problem } from '../python/modules/problem.js';
import { moduleAt } from '../python/program/engine.js';
import type { Module } from '../python/program/module.js';
import { withoutKnown } from '../python/workspace/baseline.js';
import { coverageOf } from '../python/workspace/coverage.js';
import type { Project } from '../python/workspace/project.js';
import { shownDiagnosticsOf } from '../python/workspace/shown-diagnostics.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { invalid } from './arguments.js';
import { TypewellError } from './error.js';
import type { CheckResult, Diagnostic } from './model.js';
import { locationOf } from './type-objects.js';

export function diagnosticsIn(project: Project, module: Module, among: 'all' | 'new'): Diagnostic[] {
  const found = shownDiagnosticsOf(project, module, { hints: false });
  const shown = among === 'new' ? withoutKnown(project.baseline, module, found) : found;
  return [...decodingErrorsOf(project.files, module), ...shown].flatMap(
    ({ severity, rule, message, ...span }: Found) =>
      severity === 'hint' ? [] : withoutAbsent({ location: locationOf(module, span), severity, rule, message }),
  );
}

export function checkProject(workspace: Workspace, paths: readonly string[], among: 'all' | 'new'): CheckResult {
  const root = workspace.folders[0]!;
  const named = paths.map((path) => workspace.canonicalPath(path));
  const absent = named.find((path) => !workspace.kindOf(path));
  if (absent) throw new TypewellError('unreadableFile', `Cannot read ${absent}: no such file or folder`);
  const sources = workspace.sourceFiles(named.length > 0 ? named : undefined);
  const { files, settingsProblems, brokenNotebooks, remarks } = coverageOf(workspace, sources, root, named);
  const problems = [...settingsProblems, ...sources.problems, ...brokenNotebooks].map(diagnosticOfProblem);
  if (files.length === 0 && !problems.some(isError))
    throw invalid(['there is no Python file to check', ...remarks.map(({ text }) => text)].join('. '));

  const allowance = new MemoryAllowance();
  const found = workspace.modulesOf(files).flatMap((path) => {
    const text = catchFileError(() => workspace.readText(path));
    if (text instanceof FileError)
      return diagnosticOfProblem({ source: path, severity: 'error', message: `cannot read the file: ${text.reason}` });
    const project = workspace.projectOf(path);
    const module = moduleAt(project.engine, path);
    const diagnostics = diagnosticsIn(project, module, among);
    allowance.charge(project.engine, module);
    return diagnostics;
  });
  const diagnostics = [...problems, ...found];
  return { passed: !diagnostics.some(isError), files, diagnostics, remarks: remarks.map(({ text }) => text) };
}

/** It lies at the start of its file, which need not be one that `textOf` can give. */
function diagnosticOfProblem(problem: Problem): Diagnostic {
  const start = { line: 0, character: 0, offset: 0 };
  return {
    location: { path: problem.source, start, end: start },
    severity: problem.severity === 'warning' ? 'warning' : 'error',
    message: messageOfProblem(problem) + (problem.line === undefined ? '' : ` (line ${problem.line})`),
  };
}

function isError({ severity }: Diagnostic): boolean {
  return severity === 'error';
}
