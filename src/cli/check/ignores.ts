// `--add-ignores` and `--remove-unused-ignores`.
import { isUtf8 } from 'node:buffer';
import { LineIndex } from '../../python/syntax/lines.js';
import { skipAnyString } from '../../python/syntax/scanning/string-extent.js';
import type { Span } from '../../python/syntax/tree.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { byFile, type Finding, nameOf, type Place } from './findings.js';
import { rewrite } from './rewrite.js';

export const NEEDLESS_IGNORE = 'reportUnnecessaryTypeIgnoreComment';

interface Edit extends Span {
  readonly text: string;
}

type Editor = (text: string, findings: readonly Finding[]) => Edit[];

export function addIgnores(
  workspace: Workspace,
  files: readonly string[],
  findings: readonly Finding[],
): Promise<string[]> {
  const errors = findings.filter(({ severity, rule }) => severity === 'error' && rule && rule !== NEEDLESS_IGNORE);
  return editFiles(workspace, files, errors, additionsFor);
}

export function removeIgnores(
  workspace: Workspace,
  files: readonly string[],
  findings: readonly Finding[],
): Promise<string[]> {
  return editFiles(
    workspace,
    files,
    findings.filter(({ rule }) => rule === NEEDLESS_IGNORE),
    removalsFor,
  );
}

/** Gives the files that it changed. */
async function editFiles(
  workspace: Workspace,
  files: readonly string[],
  findings: readonly Finding[],
  editor: Editor,
): Promise<string[]> {
  const found = byFile(findings.filter(({ cell }) => cell === undefined));
  const changed: string[] = [];
  for (const path of files.filter((each) => found.has(nameOf(each)))) {
    await rewrite(workspace, path, (bytes = Buffer.alloc(0)) => {
      // Latin-1 gives back every byte, and counts columns as any encoding of one byte a character does.
      const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
      const [, mark = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(bytes.toString(encoding))!;
      // It has changed since it was checked, perhaps under another name, or has wider characters.
      if (outlineOf(text) !== outlineOf(workspace.readText(path))) return undefined;
      const edits = editor(text, found.get(nameOf(path))!);
      if (edits.length > 0) changed.push(path);
      return Buffer.from(mark + applyEdits(text, edits), encoding);
    });
  }
  return changed;
}

function outlineOf(text: string): string {
  return text.replace(/[^\0-\x7f]/g, '?');
}

function applyEdits(text: string, edits: readonly Edit[]): string {
  let [result, at] = ['', 0];
  for (const edit of edits.toSorted((left, right) => left.start - right.start)) {
    result += text.slice(at, Math.max(at, edit.start)) + edit.text;
    at = Math.max(at, edit.end);
  }
  return result + text.slice(at);
}

function additionsFor(text: string, findings: readonly Finding[]): Edit[] {
  const lines = new LineIndex(text);
  const continued = continuedLines(text, lines);
  const rulesByLine = new Map<number, Set<string>>();
  for (const { start, end, rule } of findings) {
    let line = start.line - 1;
    while (continued.has(line)) line++;
    if (line < end.line) rulesByLine.set(line, (rulesByLine.get(line) ?? new Set<string>()).add(rule!));
  }
  return [...rulesByLine].map(([line, rules]) => {
    const [content, names, end] = [lines.textOf(line), [...rules].sort().join(', '), lines.endOf(line)];
    const start = lines.startOf(line) + content.replace(/[ \t]+$/, '').length;
    const hasOurs = /# typewell: ignore\[\w[\w, ]*\][ \t]*$/.test(content);
    return hasOurs
      ? { start: start - 1, end, text: `, ${names}]` }
      : { start, end, text: `  # typewell: ignore[${names}]` };
  });
}

/** The lines that end within a string or after a backslash, where a comment would change the program. */
function continuedLines(text: string, lines: LineIndex): Set<number> {
  const continued = new Set<number>();
  const landmark = /#[^\r\n]*|['"]|\\(?=[\r\n])/g;
  for (let found = landmark.exec(text); found; found = landmark.exec(text)) {
    if (found[0] === '\\') continued.add(lines.lineAt(found.index));
    if (found[0] !== '"' && found[0] !== "'") continue;
    landmark.lastIndex = skipAnyString(text, found.index, text.length);
    for (let line = lines.lineAt(found.index); line < lines.lineAt(landmark.lastIndex); line++) continued.add(line);
  }
  return continued;
}

/** Each finding marks one directive from its `#`, or one rule of a directive that is needed for others. */
function removalsFor(text: string, findings: readonly Finding[]): Edit[] {
  const lines = new LineIndex(text);
  const offsetOf = ({ line, column }: Place): number =>
    [...lines.textOf(line - 1)].slice(0, column - 1).join('').length;
  return [...new Set(findings.map(({ start }) => start.line - 1))].map((line) => {
    const spans = findings
      .filter(({ start }) => start.line - 1 === line)
      .map(({ start, end }) => ({ start: offsetOf(start), end: offsetOf(end) }));
    const rest = spans.sort((left, right) => right.start - left.start).reduce(withoutPart, lines.textOf(line));
    const isGone = rest.trim() === '' && line + 1 < lines.lineCount;
    return {
      start: lines.startOf(line),
      end: isGone ? lines.startOf(line + 1) : lines.endOf(line),
      text: isGone ? '' : rest,
    };
  });
}

function withoutPart(line: string, { start, end }: Span): string {
  const [before, after] = [line.slice(0, start), line.slice(end)];
  if (line[start] !== '#')
    return /^\s*,/.test(after) ? before + after.replace(/^\s*,\s*/, '') : before.replace(/,\s*$/, '') + after;
  // Words after the directive must stay a comment.
  const remark = after.trim();
  return remark === '' ? before.replace(/[ \t]+$/, '') : before + (remark.startsWith('#') ? remark : `# ${remark}`);
}
