/** What may be assigned, deleted and unpacked. */

import type { Expression, Identifier, Name, Node, Starred } from '../tree.js';
import type { Review } from './syntax-errors.js';

type Action = 'assign to' | 'delete';

export function checkTargets(review: Review, node: Node): void {
  switch (node.kind) {
    case 'Assign':
    case 'Delete':
      for (const target of node.targets) checkTarget(review, target, node.kind === 'Delete' ? 'delete' : 'assign to');
      return;
    case 'For':
    case 'ForClause':
    case 'WithItem':
    case 'Walrus':
      if (node.target) checkTarget(review, node.target, 'assign to');
      return;
    case 'AugmentedAssign':
      checkSingleTarget(review, node.target, `"${node.operator}=" needs`);
      return;
    case 'AnnotatedAssign':
      checkSingleTarget(review, node.target, 'An annotation needs');
  }
}

export function checkStarred(review: Review, node: Starred): void {
  const parent = node.parent!;
  switch (parent.kind) {
    case 'Tuple':
    case 'List':
    case 'Set':
    case 'Parameter':
    case 'TypeParameter':
      return;
    case 'Comprehension':
      if (parent.form === 'dict') review.fail(node, 'A dict comprehension unpacks with "**"');
      else review.needs(315, 'Unpacking in a comprehension', node);
      return;
    default:
      // The rules for targets report `del *a` and `*a += 1`.
      if (parent.kind === 'Delete' || (isSingleAssignment(parent) && parent.target === node)) return;
      review.fail(node, 'Unpacking with "*" must be part of a tuple, a list or a set');
  }
}

/** `__debug__` is a constant. This rule has the bindings that are no targets. */
export function checkBoundName(review: Review, node: Name | Identifier): void {
  if (node.name === '__debug__' && isBinding(node, node.parent!)) review.fail(node, 'Cannot assign to "__debug__"');
}

function isBinding(node: Name | Identifier, parent: Node): boolean {
  if (parent.kind === 'ImportAlias') return node === (parent.asName ?? parent.parts[0]);
  if (parent.kind === 'ExceptHandler') return node === parent.target;
  if (node.kind === 'Name') return ['CapturePattern', 'StarPattern', 'MappingPattern'].includes(parent.kind);
  return !['Attribute', 'ModulePath', 'Global', 'Nonlocal'].includes(parent.kind);
}

function isSingleAssignment(node: Node): node is Extract<Node, { kind: 'AugmentedAssign' | 'AnnotatedAssign' }> {
  return node.kind === 'AugmentedAssign' || node.kind === 'AnnotatedAssign';
}

function checkSingleTarget(review: Review, target: Expression, subject: string): void {
  if (target.kind === 'Name' || target.kind === 'Attribute') checkTarget(review, target, 'assign to');
  else if (target.kind !== 'Subscript') {
    review.fail(target, `${subject} a name, an attribute or a subscript, not ${describe(target)}`);
  }
}

function checkTarget(review: Review, target: Expression, action: Action): void {
  if (target.kind === 'Name' || target.kind === 'Attribute') {
    const { name } = target.kind === 'Name' ? target : target.member;
    if (name === '__debug__') review.fail(target, `Cannot ${action} "__debug__"`);
  } else if (target.kind === 'Tuple' || target.kind === 'List') {
    for (const element of target.elements) checkTarget(review, element, action);
    const second = target.elements.filter(({ kind }) => kind === 'Starred')[1];
    if (second && action === 'assign to') review.fail(second, 'Only one target can have a "*"');
  } else if (target.kind === 'Starred' && action === 'assign to') {
    checkTarget(review, target.value, action);
  } else if (target.kind !== 'Subscript') {
    review.fail(target, `Cannot ${action} ${describe(target)}`);
  }
}

function describe(expression: Expression): string {
  switch (expression.kind) {
    case 'Constant':
      return `"${expression.value}"`;
    case 'Number':
    case 'String':
    case 'FormattedString':
      return 'a literal';
    case 'Call':
    case 'Lambda':
    case 'Tuple':
    case 'List':
    case 'Set':
    case 'Comprehension':
      return `a ${expression.kind.toLowerCase()}`;
    case 'Dict':
      return 'a dictionary';
    case 'Starred':
      return 'an unpacking';
    case 'Compare':
      return 'a comparison';
    default:
      return 'the result of an operation';
  }
}
