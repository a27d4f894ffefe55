/** Comments that address the checker: `# type: ignore`, `# pyright: ignore[rule]` and `# pyright: strict, rule=false`. */

import type { Problem } from '../infer/context.js';
import { codeCovers } from '../modules/settings/mypy/codes.js';
import type { Settings } from '../modules/settings/settings.js';
import type { Module } from '../program/module.js';
import type { InferenceSwitches } from '../rules.js';
import { RULES } from '../rules.js';
import { type Comment, commentsOf } from '../syntax/comments.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';
import { isMode, type Policy, policyFor, setMode, setOption } from './policy.js';

/** One directive, from its `#`. A comment may hold several. */
export interface Suppression extends Span {
  readonly isPyrights: boolean;
  /** Undefined for all. */
  readonly rules: readonly NamedRule[] | undefined;
  /** mypy's, where they are obeyed. */
  readonly codes?: readonly string[];
}

interface NamedRule extends Span {
  readonly name: string;
}

export interface Directives {
  /** A `# type: ignore` before any code. */
  wholeFile: Suppression | undefined;
  readonly byLine: Map<number, Suppression[]>;
  readonly problems: Problem[];
  /** The rules that each has silenced. */
  readonly needed: Map<Suppression, Set<string>>;
}

const MENTION = /#\s*(?:type:\s*ignore|pyright:|typewell:|mypy:)/;
const MYPY_IGNORES_FILE = /^ mypy: (?:.*,)?\s*ignore[-_]errors(?:\s*=\s*[Tt]rue)?\s*(?:,|$)/;
const IGNORE = /(?:^|#)\s*(type|pyright|typewell):\s*ignore(?:\s*\[([^\]]*)\]|(?![\w-]))/g;
const OPTIONS = /^\s*(?:pyright|typewell):(?!\s*ignore\b)([^#]*)/;

/** Also amends `policy` by the file's options. */
export function readDirectives(file: ParsedFile, policy: Policy): Directives {
  const directives: Directives = {
    wholeFile: undefined,
    byLine: new Map(),
    problems: [],
    needed: new Map(),
  };
  if (!MENTION.test(file.text)) return directives;
  const comments = commentsOf(file).filter(({ text }) => text.includes(':'));
  for (const comment of comments) {
    for (const message of applyOptions(file, comment, policy))
      directives.problems.push({ kind: 'problem', rule: 'reportInvalidDirective', node: comment, message });
  }
  for (const comment of comments) readSuppressions(file, comment, policy, directives);
  return directives;
}

export function switchesIn(module: Module, settings: Settings): InferenceSwitches {
  const policy = policyFor(settings, module.path, false);
  if (/#\s*(?:pyright|typewell):(?!\s*ignore\b)/.test(module.text)) readDirectives(module.file, policy);
  return policy.switches;
}

/** Whether a comment on any of its lines silences a problem. That comment then counts as needed. */
export function suppress(file: ParsedFile, directives: Directives, problem: Problem): boolean {
  if (problem.rule === 'reportUnnecessaryTypeIgnoreComment') return false;
  const found = directives.wholeFile ?? suppressionOnLines(file, directives, problem);
  if (found) directives.needed.set(found, (directives.needed.get(found) ?? new Set<string>()).add(problem.rule));
  return found !== undefined;
}

/** To be asked last. Comments within the `spared` spans are let be. */
export function needlessSuppressions({ byLine, wholeFile, needed }: Directives, spared: readonly Span[]): Problem[] {
  const problem = (node: Span, message: string): Problem => ({
    kind: 'problem',
    rule: 'reportUnnecessaryTypeIgnoreComment',
    node,
    message,
  });
  return [...byLine.values(), wholeFile ?? []].flat().flatMap((suppression) => {
    if (spared.some((span) => span.start <= suppression.start && suppression.start <= span.end)) return [];
    const silenced = needed.get(suppression);
    // A fork of Pyright may need it for a rule of its own.
    const isForOthers = suppression.isPyrights && suppression.rules?.some(({ name }) => !RULES.has(name));
    if (!silenced && !isForOthers) return problem(suppression, 'This comment silences nothing');
    const needless = suppression.rules?.filter(({ name }) => RULES.has(name) && !silenced?.has(name)) ?? [];
    return needless.map((rule) => problem(rule, `This comment silences nothing of ${rule.name}`));
  });
}

function suppressionOnLines(
  file: ParsedFile,
  { byLine }: Directives,
  { rule, node }: Problem,
): Suppression | undefined {
  if (byLine.size === 0) return undefined;
  const { lines } = file;
  // The fault of one entry is that of the whole dict too.
  const holder = MISFIT.test(rule) ? smallestNodeCovering(file, node.start, node.end)?.parent : undefined;
  const start = holder?.kind === 'DictEntry' ? holder.parent!.start : node.start;
  const opening = start < node.start ? byLine.get(lines.lineAt(start))?.find((each) => covers(each, rule)) : undefined;
  for (let line = lines.lineAt(node.start), last = lines.lineAt(node.end); line <= last; line++) {
    const found = byLine.get(line)?.find((each) => covers(each, rule));
    if (found) return found;
  }
  return opening;
}

const MISFIT = /^report(?:AssignmentType|ReturnType|AttributeAccessIssue)$/;

function covers({ rules, codes }: Suppression, rule: string): boolean {
  return rules?.some(({ name }) => name === rule) ?? codes?.some((code) => codeCovers(code, rule)) ?? true;
}

/** Gives the reasons for which any were refused. */
function applyOptions(file: ParsedFile, comment: Comment, policy: Policy): string[] {
  const options = OPTIONS.exec(comment.text)?.[1]
    ?.split(',')
    .map((option) => option.trim())
    .filter(Boolean);
  if (!options) return [];
  const lineStart = file.lines.startOf(file.lines.lineAt(comment.start));
  if (file.text.slice(lineStart, comment.start).trim()) return ['A comment that sets options needs a line of its own'];

  for (const mode of options.filter(isMode)) setMode(policy, mode);
  return options
    .filter((option) => !isMode(option))
    .flatMap((option) => {
      const [key = '', value] = option.split('=').map((part) => part.trim());
      const fault = setOption(policy, key, value === 'true' || (value === 'false' ? false : value));
      return fault ? `${key}: ${fault}` : [];
    });
}

function readSuppressions(file: ParsedFile, comment: Comment, policy: Policy, directives: Directives): void {
  const startsLine = (): boolean => file.lines.startOf(file.lines.lineAt(comment.start)) === comment.start;
  if (policy.switches.enableTypeIgnoreCodes && MYPY_IGNORES_FILE.test(comment.text) && startsLine()) {
    directives.wholeFile = { start: comment.start, end: comment.end, rules: undefined, isPyrights: false };
    // mypy never calls it needless.
    directives.needed.set(directives.wholeFile, new Set());
  }
  for (const { 0: whole, 1: tool, 2: list, index } of comment.text.matchAll(IGNORE)) {
    const isStandard = tool === 'type';
    if (isStandard && !policy.switches.enableTypeIgnoreComments) continue;
    // The codes after `type: ignore` are those of other checkers.
    const rules =
      isStandard || list === undefined
        ? undefined
        : namedRules(list, comment.start + index + whole.length - list.length);
    const codes =
      isStandard && policy.switches.enableTypeIgnoreCodes ? (list?.match(/[^\s,]+/g) ?? undefined) : undefined;
    // `comment.text` starts after the `#`, which is then no part of the match.
    const start = comment.start + (whole.startsWith('#') ? index + 1 : 0);
    const suppression = {
      start,
      end: comment.start + 1 + index + whole.length,
      rules,
      codes,
      isPyrights: tool === 'pyright',
    };
    const line = file.lines.lineAt(comment.start);
    if (isStandard && comment.end <= (file.module.statements[0]?.start ?? 0)) directives.wholeFile = suppression;
    else directives.byLine.set(line, [...(directives.byLine.get(line) ?? []), suppression]);
  }
}

/** `offset` is where `list` starts in the file. */
function namedRules(list: string, offset: number): NamedRule[] {
  return [...list.matchAll(/[^\s,]+/g)].map(({ 0: name, index }) => ({
    name,
    start: offset + index,
    end: offset + index + name.length,
  }));
}
