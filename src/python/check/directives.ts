/** Comments that address the checker: `# type: ignore`, `# pyright: ignore[rule]` and `# pyright: strict, rule=false`. */
import type { Problem } from '../infer/context.js';
import { type Comment, commentsOf } from '../syntax/comments.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';
import { isMode, type Policy, setMode, setOption } from './policy.js';

export interface Suppression extends Span {
  /** Undefined for all. */
  readonly rules: readonly string[] | undefined;
}

export interface Directives {
  /** A `# type: ignore` before any code. */
  wholeFile: Suppression | undefined;
  readonly byLine: Map<number, Suppression[]>;
  readonly problems: Problem[];
}

const MENTION = /#\s*(?:type:\s*ignore|pyright:|typewell:)/;
const IGNORE = /(?:^|#)\s*(type|pyright|typewell):\s*ignore(?:\s*\[([^\]]*)\]|(?![\w-]))/g;
const OPTIONS = /^\s*(?:pyright|typewell):(?!\s*ignore\b)([^#]*)/;

/** Also amends `policy` by the file's options. */
export function readDirectives(file: ParsedFile, policy: Policy): Directives {
  const directives: Directives = { wholeFile: undefined, byLine: new Map(), problems: [] };
  if (!MENTION.test(file.text)) return directives;
  const comments = commentsOf(file);
  for (const comment of comments) {
    for (const message of applyOptions(file, comment, policy))
      directives.problems.push({ kind: 'problem', rule: 'reportInvalidDirective', node: comment, message });
  }
  for (const comment of comments) readSuppressions(file, comment, policy, directives);
  return directives;
}

/** The comment that silences a problem, on any of its lines. */
export function suppressionOf(
  file: ParsedFile,
  directives: Directives,
  { rule, node }: Problem,
): Suppression | undefined {
  if (directives.wholeFile || directives.byLine.size === 0) return directives.wholeFile;
  const last = file.lines.lineAt(node.end);
  for (let line = file.lines.lineAt(node.start); line <= last; line++) {
    const found = directives.byLine.get(line)?.find(({ rules }) => rules?.includes(rule) ?? true);
    if (found) return found;
  }
  return undefined;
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
  for (const [, tool, list] of comment.text.matchAll(IGNORE)) {
    const isStandard = tool === 'type';
    if (isStandard && !policy.switches.enableTypeIgnoreComments) continue;
    // The codes after `type: ignore` are those of other checkers.
    const rules = isStandard ? undefined : list?.split(',').map((rule) => rule.trim());
    const suppression = { start: comment.start, end: comment.end, rules };
    const line = file.lines.lineAt(comment.start);
    if (isStandard && comment.end <= (file.module.statements[0]?.start ?? 0)) directives.wholeFile = suppression;
    else directives.byLine.set(line, [...(directives.byLine.get(line) ?? []), suppression]);
  }
}
