/** Putting a variable's value in the place of each use. */

import type { NameSymbol } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { referenceAt } from '../../inspect/reference-at.js';
import { namesakesIn } from '../../inspect/references.js';
import { referentsOfMember } from '../../inspect/referents/lookup.js';
import { enclosingBody, isWithin } from '../../syntax/enclosing.js';
import type { AnnotatedAssign, Assign, Expression, Name, Node } from '../../syntax/tree.js';
import { has, walk } from '../../syntax/walk.js';
import { type Change, changeOf, type Doubt, doubtAt, editsIn, refuse } from '../change.js';
import { inPlaceOf, isEchoed } from '../expressions.js';
import { namesTakenFrom } from '../imports/unused.js';
import { type Codebase, type File, inFile, type Plan } from '../plan.js';
import { mentionsOfGlobal } from '../rename/mentions.js';
import { closesLine, type Edit, lineEndAt, opensLine, replacement, sourceOf } from '../text.js';
import { isFresh, isShared, mayOvertake, readsFrame, timingOf, Weight, weightOf } from './evaluation.js';
import { blockOf, wholeLinesOf } from './layout.js';

export interface Variable {
  readonly symbol: NameSymbol;
  readonly statement: Assign | AnnotatedAssign;
  readonly value: Expression;
}

/** The variable at a cursor, if one plain assignment gives it its only value. */
export function variableAt(file: File, offset: number): Variable | undefined {
  const node = referenceAt(file, offset);
  const symbol = node?.kind === 'Name' ? file.module.bound.lookUpFrom(node, node.name) : undefined;
  const [declaration, other] = symbol?.declarations ?? [];
  const statement = declaration?.kind === 'variable' && !other ? declaration.node.parent : undefined;
  const isPlain =
    statement?.kind === 'AnnotatedAssign' || (statement?.kind === 'Assign' && statement.targets.length === 1);
  if (!isPlain || !statement.value || symbol!.scope.kind === 'class' || isShared(symbol!)) return undefined;
  return { symbol: symbol!, statement, value: statement.value };
}

export function* inlineVariable(codebase: Codebase, path: string, offset: number): Plan {
  const { change, name, isGlobal } = yield* inFile(path, (file) => {
    const variable = variableAt(file, offset)!;
    return {
      change: inlined(file, variable),
      name: variable.symbol.name,
      isGlobal: variable.symbol.scope.kind === 'module',
    };
  });
  if (isGlobal && (yield* namesTakenFrom(codebase, path, [name])).size > 0) refuse(`Other files use "${name}"`);
  return change;
}

function inlined(file: File, variable: Variable): Change {
  const { module } = file;
  const { file: parsed } = module;
  const { symbol, statement, value } = variable;
  const uses = usesOf(file, variable);
  if (uses.length === 0) refuse(`"${symbol.name}" is never used`);
  if (!opensLine(parsed, statement.start) || !closesLine(parsed, statement.end))
    refuse('The assignment shares a line with another statement');
  for (const use of uses) checkPlace(file, variable, use);
  const doubts = [
    ...doubtsOfTiming(file, variable, uses),
    ...(readsFrame(symbol.scope.node) ? [doubtAt(module, statement, 'the code looks at its own variables')] : []),
    ...(symbol.scope.kind === 'module' ? mentionsOfGlobal(file, symbol.name) : []),
  ];
  return changeOf({
    edits: editsIn(module, [removalOf(file, statement), ...uses.map((use) => inPlaceOf(parsed, use, value))]),
    doubts,
  });
}

function usesOf(file: File, { symbol, statement }: Variable): Name[] {
  const { bound, isCell } = file.module;
  if (symbol.scope.kind === 'module' && (isCell || symbol.name.startsWith('__') || statement.parent!.kind !== 'Module'))
    refuse(`"${symbol.name}" may be used in ways that cannot be seen`);
  return namesakesIn(file, symbol.name).flatMap(({ node, role, referents }) => {
    const isOwn = referents.some(
      (each) => each.kind === 'declaration' && symbol.declarations.includes(each.declaration),
    );
    if (
      node === symbol.declarations[0]!.node ||
      !(isOwn || (node.kind === 'Name' && bound.lookUpFrom(node, node.name) === symbol))
    )
      return [];
    return node.kind === 'Name' && role === 'read' ? node : refuse(`"${symbol.name}" is used as more than a value`);
  });
}

function checkPlace(file: File, { symbol, statement, value }: Variable, use: Name): void {
  const { bound, file: parsed } = file.module;
  const isDeferred = enclosingBody(use) !== enclosingBody(statement);
  const isAfter = use.start > statement.end && use.end <= blockOf(statement)!.at(-1)!.end;
  if (!isAfter && !(isDeferred && symbol.scope.kind === 'module'))
    refuse(`"${symbol.name}" is used where this assignment may not have run`);
  for (let outer: Node | undefined = use.parent; outer; outer = outer.parent) {
    const cannotHold =
      outer.kind === 'FormattedString'
        ? /["'\\#{}\r\n]/.test(sourceOf(parsed, value)) || isEchoed(parsed, use)
        : /Pattern$|^String$/.test(outer.kind);
    if (cannotHold) refuse('The value cannot be written in a pattern, a quoted annotation or this f-string');
  }
  for (const name of freeNamesOf(file, value)) {
    const source = bound.lookUpFrom(name, name.name);
    if (bound.lookUpFrom(use, name.name) !== source)
      refuse(`"${name.name}" means something else where "${symbol.name}" is used`);
    const loop = outermostLoopOf(use, statement);
    const changes = ({ node }: { node: Node }): boolean =>
      isDeferred
        ? node.start > statement.start || outermostLoopOf(statement) !== undefined
        : node.start > statement.start &&
          node.start < Math.max(loop?.end ?? 0, use.start) &&
          !isAssignedAfter(node, use, loop);
    if (source && (source.declarations.some(changes) || isDeleted(source)))
      refuse(`"${name.name}" changes before "${symbol.name}" is used`);
  }
}

/** In `a = b + x`, the target comes first in the text and last in time. */
function isAssignedAfter({ parent }: Node, use: Name, loop: Node | undefined): boolean {
  return !loop && (parent?.kind === 'Assign' || parent?.kind === 'AugmentedAssign') && isWithin(use, parent.value);
}

function isDeleted({ scope, name }: NameSymbol): boolean {
  return has(
    scope.node,
    (node) => node.kind === 'Name' && node.name === name && /^(?:Delete|ExceptHandler)$/.test(node.parent!.kind),
  );
}

function doubtsOfTiming(file: File, { statement, value }: Variable, uses: readonly Name[]): Doubt[] {
  const { engine, module } = file;
  const weight = weightOf(file, value);
  const [use] = uses as [Name];
  const isOnce =
    uses.length === 1 && !outermostLoopOf(use, statement) && enclosingBody(use) === enclosingBody(statement);
  if (weight === Weight.steady && (isOnce || !isFresh(value))) return [];
  const block = blockOf(statement)!;
  const timing = isOnce ? timingOf(use) : undefined;
  const between =
    timing && block.includes(timing.statement)
      ? block.slice(block.indexOf(statement) + 1, block.indexOf(timing.statement))
      : undefined;
  const passed = between?.every((each) => each.kind === 'Assign' && each.targets.every(({ kind }) => kind === 'Name'))
    ? [...between, ...timing!.earlier]
    : undefined;
  const order = passed
    ? mayOvertake(file, value, passed)
    : weight === Weight.reads && (isOnce || !isFresh(value))
      ? 'perhaps'
      : 'no';
  if (order === 'no') refuse('The value would be evaluated at another time, or another number of times');
  if (order === 'perhaps') return [doubtAt(module, use, 'the value is now read later')];
  // Without a name, a temporary file is deleted at once.
  const type = value.kind === 'Call' ? computedTypeOf(engine, module, value) : undefined;
  const isHeld = type && ['__del__', '__exit__'].some((name) => referentsOfMember(engine, type, name).length > 0);
  const isWatched = value.kind === 'Call' && module.text.includes('weakref');
  return (isHeld || isWatched) && !/^(?:Return|WithItem)$/.test(use.parent!.kind)
    ? [doubtAt(module, use, 'the object may be freed sooner')]
    : [];
}

function freeNamesOf({ module: { bound } }: File, value: Expression): Name[] {
  const names: Name[] = [];
  walk(value, (node) => {
    const scope = node.kind === 'Name' ? bound.lookUpFrom(node, node.name)?.scope : undefined;
    if (node.kind === 'Name' && !(scope && isWithin(scope.node, value))) names.push(node);
  });
  return names;
}

/** Of those that do not hold `outside` too. */
function outermostLoopOf(node: Node, outside?: Node): Node | undefined {
  let loop: Node | undefined;
  for (let outer = node.parent; outer && !(outside && isWithin(outside, outer)); outer = outer.parent) {
    const first =
      outer.kind === 'For' ? outer.iterable : outer.kind === 'Comprehension' ? outer.clauses[0]!.iterable : undefined;
    if (outer.kind === 'While' || (first && !isWithin(node, first))) loop = outer;
  }
  return loop;
}

/** A comment after the assignment stays. */
function removalOf({ module: { file } }: File, statement: Node): Edit {
  const comment = file.text.slice(statement.end, lineEndAt(file, statement.end)).indexOf('#');
  const isRemark =
    comment >= 0 && !/^#\s*(?:type|pyright|typewell|noqa)\b/.test(file.text.slice(statement.end + comment));
  return replacement(
    isRemark ? { start: statement.start, end: statement.end + comment } : wholeLinesOf(file, statement),
    '',
  );
}
