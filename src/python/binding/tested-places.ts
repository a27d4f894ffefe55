/** The places that a test or a `match` may narrow, judged by form alone. Whether it does is for inference to say. */
import type * as tree from '../syntax/tree.js';
import type { Place } from './flow.js';
import { ensureItemPlace, ensurePlace, findNamedPlace } from './places.js';
import type { Scope } from './scope.js';

/** `test` is a single condition: `and`, `or` and an outermost `not` have become paths of the flow. */
export function placesTestedBy(scope: Scope, test: tree.Expression): Place[] {
  const places: Place[] = [];
  addTest(scope, test, places);
  const aliased = test.kind === 'Name' ? aliasedCondition(scope, test) : undefined;
  if (aliased) addTest(scope, aliased, places);
  return places;
}

export function placesMatchedBy(scope: Scope, subject: tree.Expression): Place[] {
  const places: Place[] = [];
  if (subject.kind !== 'Tuple') addDiscriminant(scope, subject, places);
  else for (const element of subject.elements) addReference(scope, element, places);
  return places;
}

/** The `x is None` of `is_missing = x is None`, if that is the name's only assignment. */
export function aliasedCondition(scope: Scope, name: tree.Name): tree.Expression | undefined {
  const declarations = findNamedPlace(scope, name.name)?.scope.symbols.get(name.name)?.declarations;
  const statement = declarations?.length === 1 ? declarations[0]!.node.parent : undefined;
  if (statement?.kind !== 'Assign' && statement?.kind !== 'AnnotatedAssign') return undefined;
  return statement.value;
}

function addTest(scope: Scope, test: tree.Expression, places: Place[]): void {
  switch (test.kind) {
    case 'Unary':
      if (test.operator === 'not') addTest(scope, test.operand, places);
      break;
    case 'Walrus':
      addReference(scope, test.target, places);
      addTest(scope, test.value, places);
      break;
    case 'Call':
      // The guarded value comes second in `Class.is_valid(self, value)`.
      for (const argument of test.args.slice(0, 2)) addReference(scope, argument.value, places);
      if (isCallOf(test, 'bool')) addTest(scope, test.args[0]!.value, places);
      break;
    case 'Compare':
      if (test.operators.length === 1) addComparison(scope, test, places);
      break;
    default:
      addDiscriminant(scope, test, places);
  }
}

function addComparison(scope: Scope, test: tree.Compare, places: Place[]): void {
  const operator = test.operators[0]!;
  const isOrdering = operator[0] === '<' || operator[0] === '>';
  const [left, right] = test.operands;
  const container = operator.endsWith('in') && left?.kind === 'String' && ensurePlace(scope, right!);
  // `"key" in record` shows that `record["key"]` is present.
  if (container) places.push(ensureItemPlace(container, left.value));
  for (const operand of test.operands) {
    if (operator.endsWith('in')) (operand === left ? addDiscriminant : addReference)(scope, operand, places);
    else if (isCallOf(operand, 'len') || isCallOf(operand, 'type')) addReference(scope, operand.args[0]!.value, places);
    else if (!isOrdering) addDiscriminant(scope, operand, places);
  }
}

/** A test of `a.kind` or `a[0]` may also tell apart the members of `a`. */
function addDiscriminant(scope: Scope, node: tree.Expression, places: Place[]): void {
  addReference(scope, node, places);
  const inner = node.kind === 'Walrus' ? node.value : node;
  if (inner.kind === 'Attribute' || inner.kind === 'Subscript') addReference(scope, inner.value, places);
}

function addReference(scope: Scope, node: tree.Expression, places: Place[]): void {
  const place = ensurePlace(scope, node);
  if (place && !places.includes(place)) places.push(place);
  if (node.kind === 'Walrus') addReference(scope, node.value, places);
}

/** Whether `node` is `name(argument)`. */
export function isCallOf(node: tree.Expression, name: string): node is tree.Call & { readonly callee: tree.Name } {
  return node.kind === 'Call' && node.args.length === 1 && node.callee.kind === 'Name' && node.callee.name === name;
}
