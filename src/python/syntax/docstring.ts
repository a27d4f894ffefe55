/** Docstrings: the string that opens a module, a class or a function, or that follows an assignment. */

import type { Node, Statement, StringLiteral } from './tree.js';
import { forEachChild } from './walk.js';

/** The text of a node's docstring, with its indentation removed as `inspect.cleandoc` does. */
export function docstringOf(node: Node): string | undefined {
  const literal = docstringNodeOf(node);
  return literal && cleanDocstring(literal.value);
}

export function docstringNodeOf(node: Node): StringLiteral | undefined {
  switch (node.kind) {
    case 'Module':
      return stringOf(node.statements[0]);
    case 'FunctionDef':
    case 'ClassDef':
      return stringOf(node.body.statements[0]);
    case 'Assign':
    case 'AnnotatedAssign':
    case 'TypeAlias':
      return stringOf(statementAfter(node));
    default:
      return undefined;
  }
}

function stringOf(statement: Node | undefined): StringLiteral | undefined {
  if (statement?.kind !== 'ExpressionStatement') return undefined;
  return statement.value.kind === 'String' && statement.value.form === 'str' ? statement.value : undefined;
}

function statementAfter(statement: Statement): Node | undefined {
  const parent = statement.parent!;
  const siblings: Node[] = [];
  forEachChild(parent, (child) => siblings.push(child));
  const next = siblings[siblings.indexOf(statement) + 1];
  const opensElse = 'otherwise' in parent && next === parent.otherwise[0];
  const opensFinally = parent.kind === 'Try' && next === parent.finalizer[0];
  return opensElse || opensFinally ? undefined : next;
}

function cleanDocstring(text: string): string {
  const [first = '', ...rest] = text.split('\n').map(expandTabs);
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  const lines = [first.trimStart(), ...rest.map((line) => line.slice(margin))];
  return lines.join('\n').replace(/^\n+/, '').trimEnd();
}

function expandTabs(line: string): string {
  if (!line.includes('\t')) return line;
  return line.replace(/([^\t]*)(\t|$)/g, (run, text: string, tab: string) =>
    tab ? text + ' '.repeat(8 - (text.length % 8)) : run,
  );
}
