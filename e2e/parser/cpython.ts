/** Asks a real CPython about a source, and describes our tree in the same terms. */

import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { crc32 } from 'node:zlib';
import type { ParsedFile } from '../../src/python/syntax/parse.js';
import type { Node } from '../../src/python/syntax/tree.js';
import { walk } from '../../src/python/syntax/walk.js';

export interface Verdict {
  error: string | null;
  isComparable: boolean;
  expressions: string[];
}

export function startCPython(interpreter: string) {
  const about = 'import json, sys, sysconfig; print(json.dumps([*sys.version_info[:2], sysconfig.get_path("stdlib")]))';
  const [major, minor, stdlib] = JSON.parse(execFileSync(interpreter, ['-I', '-c', about], { encoding: 'utf8' }));
  const script = fileURLToPath(new URL('cpython.py', import.meta.url));
  const child = spawn(interpreter, ['-I', script], { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    version: major * 100 + minor,
    stdlib: stdlib as string,
    async ask(request: { path: string } | { text: string }): Promise<Verdict> {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      return JSON.parse((await answers.next()).value);
    },
    stop: () => child.stdin.end(),
  };
}

/** The first expressions that only one side has. */
export function differences(file: ParsedFile, theirs: string[], version: number): string[] {
  const { ours, formatted } = describeExpressions(file);
  // Before 3.12, CPython's positions inside f-strings are unreliable.
  const isReliable = (row: string) => {
    const start = Number(row.split(' ')[1]);
    return version >= 312 || !formatted.some((string) => string.start <= start && start < string.end);
  };
  const missing = (from: string[], to: Set<string>) => from.filter((row) => !to.has(row) && isReliable(row));
  const onlyOurs = missing(ours, new Set(theirs));
  const onlyTheirs = version < 312 && theirs.length === ours.length ? [] : missing(theirs, new Set(ours));
  return [...onlyOurs.slice(0, 2).map((row) => `ours ${row}`), ...onlyTheirs.slice(0, 2).map((row) => `theirs ${row}`)];
}

function describeExpressions(file: ParsedFile) {
  const ours: string[] = [];
  const formatted: Node[] = [];
  // We keep `\N{…}` as it is written.
  const hasNamedEscape = file.text.includes('\\N{');
  walk(file.module, (node) => {
    if (node.kind === 'FormattedString') formatted.push(node);
    const kind = kindOf(node);
    if (kind && (isInComment(file, node) || isCapture(node))) return false;
    if (kind) ours.push(`${kind} ${node.start} ${node.end}${detailOf(node, hasNamedEscape)}`);
    return true;
  });
  return { ours, formatted };
}

function isInComment({ text }: ParsedFile, node: Node): boolean {
  const parent = node.parent as Partial<Record<'typeComment' | 'annotation' | 'returns', Node>> & Node;
  if (parent.typeComment === node) return true;
  if (parent.returns === node) return /#[ \t]*type:[^\n]*$/.test(text.slice(parent.start, node.start));
  return parent.kind === 'Parameter' && node.start >= parent.end;
}

/** CPython has plain strings for these names, and no expression for `case None:`. */
function isCapture(node: Node): boolean {
  const parent = node.parent!;
  if (parent.kind === 'MappingPattern') return parent.rest === node;
  if (parent.kind === 'ValuePattern') return node.kind === 'Constant';
  const captures = parent.kind === 'ExceptHandler' || parent.kind === 'CapturePattern' || parent.kind === 'StarPattern';
  return captures && parent.target === node;
}

function detailOf(node: Node, hasNamedEscape: boolean): string {
  if (node.kind === 'Name' || node.kind === 'Identifier') return ` ${node.name}`;
  if (node.kind === 'Number' && node.form === 'int') return ` ${node.value.toString(16)}`;
  return node.kind === 'String' && !hasNamedEscape ? ` ${crc32(Buffer.from(node.value, 'utf16le'))}` : '';
}

const SAME =
  'Name Constant Attribute Subscript Slice Call Compare Lambda Await Yield YieldFrom Starred List Set Tuple Dict';
const KINDS: Record<string, string> = {
  ...Object.fromEntries(SAME.split(' ').map((kind) => [kind, kind])),
  Number: 'Constant',
  String: 'Constant',
  Unary: 'UnaryOp',
  Binary: 'BinOp',
  Logical: 'BoolOp',
  Conditional: 'IfExp',
  Walrus: 'NamedExpr',
};
const COMPREHENSIONS = { list: 'ListComp', set: 'SetComp', dict: 'DictComp', generator: 'GeneratorExp' };

function kindOf(node: Node): string | undefined {
  if (node.kind === 'Comprehension') return COMPREHENSIONS[node.form];
  if (node.kind === 'FormattedString') return node.form === 'str' ? 'JoinedStr' : 'TemplateStr';
  if (node.kind === 'Argument' && node.star === '*') return 'Starred';
  if (node.kind === 'Identifier' && node.parent?.kind === 'TypeAlias') return 'Name';
  return KINDS[node.kind];
}
