/** The diagnostics of one file, as plain data. They are kept until a change could alter them. */

import type { Problem } from '../infer/context.js';
import type { Settings } from '../modules/settings/settings.js';
import { untilNextChange } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import { giveNotice, withoutNotices } from '../program/marks.js';
import type { Module } from '../program/module.js';
import { catchUp, takeDigests } from '../program/results.js';
import { RULES, type RuleDefinition, tagOf } from '../rules.js';
import type { Span } from '../syntax/tree.js';
import { type Directives, needlessSuppressions, readDirectives, suppress } from './directives.js';
import { FileCheck } from './file-check.js';
import { type Fingerprint, fingerprintOf } from './fingerprints.js';
import { isIgnored, levelOf, type Policy, policyFor, policyKeyOf } from './policy.js';
import type { Related } from './related.js';
import { relatedBy } from './related.js';
import type { Findings } from './unit-check.js';

export type Severity = 'error' | 'warning' | 'information' | 'hint';

/** Its range is in UTF-16 offsets. */
export interface Diagnostic extends Span {
  readonly severity: Severity;
  /** Undefined for what no setting switches off, such as a syntax error. */
  readonly rule: string | undefined;
  readonly message: string;
  readonly tag: RuleDefinition['tag'];
  /** Of an error or a warning in the code. */
  readonly fingerprint?: Fingerprint | undefined;
  /** Read it through `relatedPlaceOf`. */
  readonly related?: Related | undefined;
}

export interface CheckOptions {
  /** Whether to look for unused, unreachable and deprecated code where those rules are off. By default, yes. */
  readonly hints?: boolean;
}

interface Report {
  readonly diagnostics: readonly Diagnostic[];
  readonly limits: readonly { readonly line: number; readonly marks: number }[];
}

/** A check that the engine has paused. */
interface Progress {
  readonly policy: Policy;
  readonly directives: Directives;
  readonly check: FileCheck;
}

/**
 * In source order. It is the same array for as long as nothing that it rests on changes, and then the file is not even
 * parsed. A check that the engine pauses goes on from the same statement when it is asked for again.
 */
export function diagnosticsOf(
  engine: Engine,
  module: Module,
  settings: Settings,
  { hints = true }: CheckOptions = {},
): readonly Diagnostic[] {
  if (isIgnored(settings, module.path)) return NONE;
  const { diagnostics, limits } = withoutNotices(engine, () => reportOn(engine, module, settings, hints));
  for (const { marks, line } of limits) giveNotice(engine, marks, { path: module.path, line });
  return diagnostics;
}

/** Whether `diagnosticsOf` would have nothing to check. Deciding may take inference, and so be paused. */
export function isChecked(
  engine: Engine,
  path: string,
  settings: Settings,
  { hints = true }: CheckOptions = {},
): boolean {
  if (isIgnored(settings, path)) return true;
  withoutNotices(engine, () => catchUp(engine));
  return engine.graph.fileAt(path)?.reports?.[policyKeyOf(settings, path, hints)] !== undefined;
}

const NONE: readonly Diagnostic[] = [];

function reportOn(engine: Engine, module: Module, settings: Settings, hints: boolean): Report {
  catchUp(engine);
  const key = policyKeyOf(settings, module.path, hints);
  const { file } = module.units;
  let report = file.reports?.[key] as Report | undefined;
  if (!report) {
    const paused = untilNextChange<Progress>(engine, `check ${key}`);
    const progress = paused.get(module) ?? begin(engine, module, policyFor(settings, module.path, hints));
    paused.set(module, progress);
    report = reportOf(engine, module, progress, progress.check.finish());
    paused.delete(module);
    file.reports = { ...file.reports, [key]: report };
    engine.graph.isStored = false;
  }
  takeDigests(engine);
  return report;
}

function begin(engine: Engine, module: Module, policy: Policy): Progress {
  const directives = readDirectives(module.file, policy);
  return { policy, directives, check: new FileCheck(engine, module, policy) };
}

function reportOf(
  engine: Engine,
  module: Module,
  progress: Progress,
  { problems, unchecked, limits }: Findings<Span>,
): Report {
  const { directives } = progress;
  const { lines } = module.file;
  const shown = (problem: Problem): Diagnostic[] => diagnosticsFor(module, progress, problem);
  const found = [
    ...directives.problems.flatMap(shown),
    ...problems.flatMap(({ at, rule, message, link }) =>
      shown({ kind: 'problem', node: at, rule, message }).map((each) =>
        link ? { ...each, related: relatedBy(engine, link) } : each,
      ),
    ),
  ];
  // Code that was not checked may need its comments under another target.
  const spared = [...unchecked, ...limits.map(({ at }) => at)].map(({ start, end }) => ({
    start,
    end: lines.endOf(lines.lineAt(end)),
  }));
  return {
    diagnostics: inOrderAndDistinct([...found, ...needlessSuppressions(directives, spared).flatMap(shown)]),
    limits: limits.map(({ at, marks }) => ({ line: lines.lineAt(at.start), marks })),
  };
}

function diagnosticsFor(module: Module, { policy, directives }: Progress, problem: Problem): Diagnostic[] {
  const { rule, message, node } = problem;
  const tag = tagOf(rule);
  const level = levelOf(policy, rule);
  const isSilent = level === 'none' || suppress(module.file, directives, problem);
  if (isSilent && !(tag && policy.showsHints)) return [];
  const { start, end } = node;
  const known = RULES.has(rule) ? rule : undefined;
  const isFault = !isSilent && level !== 'information';
  return [
    {
      start,
      end,
      severity: isSilent ? 'hint' : level,
      rule: known,
      message: typeof message === 'string' ? message : message(),
      tag,
      fingerprint: isFault ? fingerprintOf(module.file, { start, end, rule: known }) : undefined,
    },
  ];
}

function inOrderAndDistinct(found: readonly Diagnostic[]): Diagnostic[] {
  const distinct = new Map(found.map((each) => [`${each.start} ${each.end} ${each.message}`, each]));
  return [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end);
}
