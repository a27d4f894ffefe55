/** A module's diagnostics as people and agents see them: with what only its project knows, and no cache holds. */
import { type CheckOptions, type Diagnostic, diagnosticsOf } from '../check/diagnostics.js';
import { isIgnored } from '../check/policy.js';
import type { Module } from '../program/module.js';
import { installAdvice } from './install-advice.js';
import { withoutNotebookNames } from './notebook-names.js';
import type { Project } from './project.js';

export function shownDiagnosticsOf(project: Project, module: Module, options: CheckOptions): Diagnostic[] {
  const found = withoutNotebookNames(project, module, diagnosticsOf(project.engine, module, project.settings, options));
  return [...faultsOfScript(project, module), ...found.map((each) => withAdvice(project, module, each))];
}

function faultsOfScript(project: Project, { path }: Module): Diagnostic[] {
  const { at, fault } = project.scriptMetadataOf(path) ?? {};
  if (!at || !fault || isIgnored(project.settings, path)) return [];
  const message = `The script's metadata is not used: ${fault}`;
  return [{ ...at, severity: 'warning', rule: undefined, message, tag: undefined }];
}

function withAdvice(project: Project, module: Module, diagnostic: Diagnostic): Diagnostic {
  const { start, end, rule, message } = diagnostic;
  const name = rule?.startsWith('reportMissing') ? module.text.slice(start, end) : '';
  const advice = /^\w[\w.]*$/.test(name) && installAdvice(project, module.location, rule, name);
  return advice ? { ...diagnostic, message: `${message}; ${advice}` } : diagnostic;
}
