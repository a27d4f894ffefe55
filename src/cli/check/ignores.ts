// `--add-ignores` and `--remove-unused-ignores`.
import { isUtf8 } from 'node:buffer';
import { ignoreRemovals } from '../../python/edit/ignores.js';
import { applyEdits, type Edit } from '../../python/edit/text.js';
import { LineIndex } from '../../python/syntax/lines.js';
import { skipAnyString } from '../../python/syntax/scanning/string-extent.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { byFile, type Finding, nameOf, spanOfFinding } from './findings.js';
import { rewrite } from './rewrite.js';

export const NEEDLESS_IGNORE = 'reportUnnecessaryTypeIgnoreComment';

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

function removalsFor(text: string, findings: readonly Finding[]): Edit[] {
  const lines = new LineIndex(text);
  return ignoreRemovals(
    text,
    findings.map((finding) => spanOfFinding(lines, finding)),
  );
}
