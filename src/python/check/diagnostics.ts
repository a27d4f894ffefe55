/** The diagnostics of one file, as plain data. */

import { createContext, type Problem } from '../infer/context.js';
import type { Settings } from '../modules/settings/settings.js';
import type { Engine } from '../program/engine.js';
import { sideTable } from '../program/frame.js';
import { giveNotice, Mark, withoutNotices } from '../program/marks.js';
import type { Module } from '../program/module.js';
import { RULES, type Rule, type RuleDefinition } from '../rules.js';
import type { Span } from '../syntax/tree.js';
import { type Directives, readDirectives, suppress } from './directives.js';
import { marksThatExplain } from './imprecision.js';
import { withParentheses } from './parentheses.js';

import { isIgnored, type Policy, policyFor } from './policy.js';
import { linesOf, type Task, tasksOfModule } from './traversal.js';

export type Severity = 'error' | 'warning' | 'information' | 'hint';

/** Its range is in UTF-16 offsets. */
export interface Diagnostic extends Span {
  readonly severity: Severity;
  /** Undefined for what no setting switches off, such as a syntax error. */
  readonly rule: string | undefined;
  readonly message: string;
  readonly tag: RuleDefinition['tag'];
}

export interface CheckOptions {
  /** Whether to look for unused, unreachable and deprecated code where those rules are off. By default, yes. */
  readonly hints?: boolean;
}

/** A check that is under way or finished. It lives with the module's types, and is dropped with them. */
interface Progress {
  readonly settings: Settings;
  readonly policy: Policy;
  readonly directives: Directives;
  /** The last is next. */
  readonly tasks: Task[];
  readonly found: Diagnostic[];
  readonly limits: { marks: number; line: number }[];
  result: readonly Diagnostic[] | undefined;
}

const PROGRESS = {};

/** In source order. A check that the engine pauses goes on from the same statement when it is asked for again. */
export function diagnosticsOf(
  engine: Engine,
  module: Module,
  settings: Settings,
  { hints = true }: CheckOptions = {},
): readonly Diagnostic[] {
  if (isIgnored(settings, module.path)) return [];
  const progress = progressOf(module, settings, hints);
  const { tasks, policy } = progress;
  while (tasks.length > 0) {
    // Spelled out, since V8 is slow to add fields after a spread.
    const { frame, notes, trials } = createContext(engine, module.frame);
    const cx = { engine, frame, notes, trials, module, policy };
    engine.runner.marks = 0;
    const next = withoutNotices(engine, () => tasks.at(-1)!(cx)) ?? [];
    const { marks } = engine.runner;
    let noticed = marks & Mark.erased;
    const isExplained = (problem: Problem): boolean => {
      const causes = levelOf(policy, problem.rule) === 'none' ? 0 : marksThatExplain(problem.rule, marks);
      noticed |= causes;
      return causes !== 0;
    };
    // Wording may ask queries too, so nothing is recorded until it is done.
    const found = cx.notes.flatMap(
      (note) => (note.kind === 'problem' && !isExplained(note) && diagnosticFor(module, progress, note)) || [],
    );
    const { at } = tasks.pop()!;
    if (noticed && at) {
      progress.limits.push({ marks: noticed, line: module.file.lines.lineAt(at.start) });
      progress.directives.unchecked.push(linesOf(cx, at, at));
    }
    for (const task of next.toReversed()) tasks.push(task);
    for (const diagnostic of found) progress.found.push(diagnostic);
  }
  for (const { marks, line } of progress.limits) giveNotice(engine, marks, { path: module.path, line });
  progress.result ??= inOrderAndDistinct(progress.found);
  return progress.result;
}

function progressOf(module: Module, settings: Settings, hints: boolean): Progress {
  const table = sideTable<Progress>(module.frame, PROGRESS);
  const known = table.get(Number(hints));
  if (known?.settings === settings) return known;
  const policy = policyFor(settings, module.path, hints);
  const directives = readDirectives(module.file, policy);
  const tasks = tasksOfModule(module, directives).toReversed();
  const progress = { settings, policy, directives, tasks, found: [], limits: [], result: undefined };
  table.set(Number(hints), progress);
  return progress;
}

function diagnosticFor(module: Module, { policy, directives }: Progress, problem: Problem): Diagnostic | undefined {
  const { rule, message } = problem;
  const tag = RULES.get(rule)?.tag;
  const level = levelOf(policy, rule);
  const node = level === 'none' ? problem.node : withParentheses(module.file, problem.node);
  const isSilent = level === 'none' || suppress(module.file, directives, { ...problem, node });
  if (isSilent && !(tag && policy.showsHints)) return undefined;
  return {
    start: node.start,
    end: node.end,
    severity: isSilent ? 'hint' : level,
    rule: RULES.has(rule) ? rule : undefined,
    message: typeof message === 'string' ? message : message(),
    tag,
  };
}

function levelOf({ levels }: Policy, rule: Rule): Exclude<Severity, 'hint'> | 'none' {
  return rule === 'revealType' ? 'information' : (levels.get(rule) ?? 'error');
}

function inOrderAndDistinct(found: readonly Diagnostic[]): Diagnostic[] {
  const distinct = new Map(found.map((each) => [`${each.start} ${each.end} ${each.message}`, each]));
  return [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end);
}
