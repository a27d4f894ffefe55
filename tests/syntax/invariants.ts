/** What must hold of every tree. */

import { type ParsedFile, parseFile, syntaxErrorsOf } from '../../src/python/syntax/parse.js';
import type { Expression, FunctionDef, Node } from '../../src/python/syntax/tree.js';
import { forEachChild, walk } from '../../src/python/syntax/walk.js';

/** Throws unless the lazy and the eager parse of `text` are the same, well-formed tree. */
export function checkInvariants(text: string, isStub = false): void {
  const lazy = parseFile(text, { isStub, bodies: 'lazy' });
  const eager = parseFile(text, { isStub, bodies: 'eager' });
  const errors = syntaxErrorsOf(eager, 314);
  ensure(listNodes(lazy) === listNodes(eager), 'the lazy and the eager tree differ');
  ensure(JSON.stringify(syntaxErrorsOf(lazy, 314)) === JSON.stringify(errors), 'the lazy and the eager errors differ');
  for (const { start, end } of errors)
    ensure(0 <= start && start <= end && end <= text.length, 'an error is out of range');

  const ids = new Set<number>();
  walk(lazy.module, (node) => {
    ensure(!ids.has(node.id), 'an id is used twice');
    ids.add(node.id);
    checkChildren(lazy, node);
    if (node.kind === 'Missing') ensure(errors.length > 0, 'an expression is missing without an error');
    if (node.kind === 'FunctionDef' && errors.length === 0) checkNotes(node);
  });
}

function listNodes(file: ParsedFile): string {
  const rows: string[] = [];
  walk(file.module, (node) => rows.push(`${node.kind} ${node.start} ${node.end} ${node.parent?.start}`));
  return rows.join('\n');
}

function checkChildren(file: ParsedFile, node: Node): void {
  let previousEnd = node.start;
  ensure(node.start <= node.end, `${node.kind} at ${node.start} ends before it starts`);
  forEachChild(node, (child) => {
    ensure(child.parent === node, `${child.kind} at ${child.start} has the wrong parent`);
    if (file.source.hasTypeComments && isAnnotationOf(node, child)) return;
    if (previousEnd > child.start || child.end > node.end)
      ensure(false, `${child.kind} at ${child.start} is out of place`);
    previousEnd = child.end;
  });
}

function isAnnotationOf(node: Node, child: Node): boolean {
  return ['typeComment', 'annotation', 'returns'].some((field) => Reflect.get(node, field) === child);
}

function checkNotes(definition: FunctionDef): void {
  const { notes, statements } = definition.body;
  const receiver = definition.parameters[0]?.name.name;
  let yields = false;
  const checkStore = (target: Expression | undefined): void => {
    if (target?.kind === 'Tuple' || target?.kind === 'List') target.elements.forEach(checkStore);
    if (target?.kind === 'Starred') checkStore(target.value);
    if (target?.kind !== 'Attribute' || target.value.kind !== 'Name' || target.value.name !== receiver) return;
    ensure(notes.storedAttributes.includes(target.member.name), `the store at ${target.start} is not noted`);
  };
  const check = (node: Node): void => {
    if (node.kind === 'Raise') ensure(notes.mayRaise, `the raise at ${node.start} is not noted`);
    if (node.kind === 'Global')
      for (const { name } of node.names) ensure(notes.globals.includes(name), 'global not noted');
    if (node.kind === 'Yield' || node.kind === 'YieldFrom') yields ||= functionOf(node) === definition;
    if (node.kind === 'Assign') node.targets.forEach(checkStore);
    else if ('target' in node) checkStore(node.target);
  };
  for (const statement of statements) walk(statement, check);
  ensure(notes.yields === yields, `the function at ${definition.start} has the wrong note of yields`);
}

function functionOf(node: Node): Node | undefined {
  let outer = node.parent;
  while (outer && !('body' in outer && node.start >= outer.body.start)) outer = outer.parent;
  return outer;
}

function ensure(condition: boolean, complaint: string): void {
  if (!condition) throw new Error(complaint);
}
