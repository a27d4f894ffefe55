/** What some code would have to be given, and to give back, if it were a function of its own. */

import { maySwallow } from '../../inspect/obligations.js';
import { docstringNodeOf } from '../../syntax/docstring.js';
import { enclosingBody, isWithin } from '../../syntax/enclosing.js';
import type { FunctionDef, Name, Node, Return, Span, Statement } from '../../syntax/tree.js';
import { has, walk } from '../../syntax/walk.js';
import { type Doubt, doubtAt, refuse } from '../change.js';
import type { File } from '../plan.js';
import { sourceOf } from '../text.js';
import { isShared, readsFrame } from './evaluation.js';
import { blockOf } from './layout.js';
import { type Access, loopsAround, Variables } from './variables.js';

/** A variable, with the nodes that tell its type. */
export interface Passed {
  readonly name: string;
  readonly nodes: readonly Node[];
}

export interface Extraction {
  /** One expression, or statements of one block. */
  readonly nodes: readonly Node[];
  readonly span: Span;
  readonly isExpression: boolean;
  /** Undefined for code of the module itself. */
  readonly home: FunctionDef | undefined;
  readonly inputs: readonly Passed[];
  readonly outputs: readonly Passed[];
  /** The module's names that it assigns. */
  readonly globals: readonly string[];
  readonly returns: readonly Return[];
  /** Its end can be reached. */
  readonly finishes: boolean;
  readonly awaits: boolean;
  readonly yields: boolean;
  readonly doubts: readonly Doubt[];
}

export function extractionOf(file: File, nodes: readonly Node[]): Extraction {
  const { module } = file;
  const { bound } = module;
  const first = nodes[0]!;
  const span = { start: first.start, end: nodes.at(-1)!.end };
  const isExpression = !blockOf(first);
  let home = enclosingBody(first);
  while (home?.kind === 'Lambda') home = enclosingBody(home);
  if (home?.kind === 'ClassDef') refuse("Code in a class's body makes the class's members");
  const own = ownNodesOf(nodes);
  const scope = home ? bound.scopeInside(home) : bound.moduleScope;
  const variables = new Variables(module, scope, home?.body.statements ?? module.file.module.statements);
  const passage = variables.through(nodes);
  const yields = own.some(({ kind }) => kind === 'Yield' || kind === 'YieldFrom');
  const awaits = own.some(
    (node) => node.kind === 'Await' || ('isAsync' in node && node.isAsync && node.kind !== 'FunctionDef'),
  );
  const returns = own.filter((node) => node.kind === 'Return');
  const finishes = passage.assigned !== undefined;

  if (own.some((node) => leavesLoop(node, span))) refuse('It leaves a loop that lies outside it');
  if (returns.length > 0 && finishes && home?.body.statements.at(-1) !== nodes.at(-1))
    refuse('It returns on only some of its paths');
  if (yields && (isExpression || home?.isAsync)) refuse('It yields in a way that "yield from" cannot pass on');
  if (own.some(holdsForScope)) refuse('It has a statement that holds for its whole scope');
  if (isExpression && has(first, ({ kind }) => kind === 'Walrus')) refuse('It assigns a variable');
  if (docstringNodeOf(home ?? module.file.module)?.parent === first) refuse('It has the docstring');
  if (home ? readsFrame(home) : nodes.some(readsFrame)) refuse('The code looks at its own variables');
  if (nodes.some((each) => has(each, (node) => node.kind === 'Name' && scope.outerNames.has(node.name))))
    refuse('It uses a name that is declared global or nonlocal');

  const isFramed = /stacklevel|_getframe|currentframe|\bstack\(\)/.test(sourceOf(module.file, span));
  const doubts = isFramed ? [doubtAt(module, span, 'it counts the frames of the stack')] : [];
  const common = { nodes, span, isExpression, home, returns, finishes, awaits, yields, doubts };
  const inner = innerVariablesOf(file, nodes, span, doubts);
  const written = variables.within(span).filter(({ isWrite, isDeferred }) => isWrite && !isDeferred);
  if (!home) {
    const isFixed = ({ kind }: Node): boolean => /^(?:AnnotatedAssign|FunctionDef|ClassDef|Delete)$/.test(kind);
    if (own.some(isFixed)) refuse("It declares or deletes the module's names");
    return { ...common, inputs: inner, outputs: [], globals: grouped(written).map(({ name }) => name) };
  }

  checkSharing(file, variables, first, span, doubts);
  const live = isExpression ? new Set<string>() : variables.liveAfter(nodes.at(-1) as Statement);
  const changed = grouped(written).filter(({ name }) => live.has(name));
  checkInterruptions(file, variables, nodes, changed, finishes, doubts);
  const outputs = finishes && returns.length === 0 ? changed : [];
  const kept = outputs.filter(({ name }) => !passage.assigned!.has(name));
  const read = grouped(passage.inherited).filter(
    ({ name }) => variables.boundnessAt(first, name) !== 'never' || !written.some((each) => each.name === name),
  );
  const inputs = [
    ...read,
    ...kept.filter(({ name }) => !read.some((each) => each.name === name)).map(({ name }) => ({ name, nodes: [] })),
  ];
  for (const { name } of inputs) {
    const boundness = variables.boundnessAt(first, name);
    const isWritten = written.some((each) => each.name === name);
    if (boundness === 'never' || (boundness === 'perhaps' && isWritten)) refuse(`"${name}" may have no value yet`);
    if (boundness === 'perhaps') doubts.push(doubtAt(module, span, `"${name}" may have no value yet`));
  }
  return { ...common, inputs: [...inputs, ...inner], outputs, globals: [] };
}

/** Without what lies in the bodies of its functions and classes. */
function ownNodesOf(roots: readonly Node[]): Node[] {
  const body = enclosingBody(roots[0]!);
  const nodes: Node[] = [];
  for (const root of roots) walk(root, (node) => enclosingBody(node) === body && nodes.push(node));
  return nodes;
}

function leavesLoop(node: Node, span: Span): boolean {
  const holds = (loop: Node): boolean =>
    isWithin(loop, span) && 'statements' in loop && node.end <= loop.statements.at(-1)!.end;
  return (node.kind === 'Break' || node.kind === 'Continue') && !loopsAround(node).some(holds);
}

function holdsForScope(node: Node): boolean {
  if (node.kind === 'ImportFrom') return node.isWildcard || node.module.parts[0]?.name === '__future__';
  return node.kind === 'Global' || node.kind === 'Nonlocal';
}

function grouped(accesses: readonly Pick<Access, 'name' | 'node'>[]): Passed[] {
  return [...new Set(accesses.map(({ name }) => name))].map((name) => ({
    name,
    nodes: accesses.filter((each) => each.name === name).map(({ node }) => node),
  }));
}

/** Those of the comprehensions and lambdas around an expression. */
function innerVariablesOf({ module }: File, nodes: readonly Node[], span: Span, doubts: Doubt[]): Passed[] {
  const names: Name[] = [];
  for (const root of nodes) {
    walk(root, (node) => {
      const scope = node.kind === 'Name' ? module.bound.lookUpFrom(node, node.name)?.scope : undefined;
      if (scope?.kind === 'typeParameters' && !isWithin(scope.node, span)) refuse('It uses a type parameter');
      if ((scope?.kind === 'lambda' || scope?.kind === 'comprehension') && !isWithin(scope.node, span))
        names.push(node as Name);
    });
  }
  const isLazy = nodes.some((root) =>
    has(root, (node) => node.kind === 'Lambda' || (node.kind === 'Comprehension' && node.form === 'generator')),
  );
  if (isLazy && names.length > 0)
    doubts.push(doubtAt(module, span, `a closure no longer sees "${names[0]!.name}" change`));
  return grouped(names.map((node) => ({ name: node.name, node })));
}

/** A closure shares a variable with its function, and the new function would have a copy. */
function checkSharing({ module }: File, variables: Variables, first: Node, span: Span, doubts: Doubt[]): void {
  const inside = variables.within(span);
  const reach = loopsAround(first).at(-1)?.start ?? span.end;
  for (const { name, node, isWrite, isDeferred } of inside) {
    const all = variables.accesses.filter((each) => each.name === name);
    const symbol = module.bound.lookUpFrom(node, name);
    const isOutside = (each: Access): boolean => !inside.includes(each);
    if (symbol && isShared(symbol)) refuse(`Another function assigns "${name}"`);
    if (all.some((each) => each.node.parent?.kind === 'Delete')) refuse(`"${name}" is deleted`);
    if (isWrite && all.some((each) => each.isDeferred && isOutside(each))) refuse(`A closure uses "${name}"`);
    const changes = all.filter((each) => isDeferred && each.isWrite && each.node.start >= reach);
    if (changes.some((each) => each.node.start >= span.end))
      refuse(`A closure in it uses "${name}", which is assigned later`);
    if (changes.length > 0) doubts.push(doubtAt(module, node, `a closure no longer sees "${name}" change`));
  }
}

/** If the code raises half way, what it has assigned so far is lost. */
function checkInterruptions(
  file: File,
  variables: Variables,
  nodes: readonly Node[],
  changed: readonly Passed[],
  finishes: boolean,
  doubts: Doubt[],
): void {
  const last = nodes.at(-1)!;
  const early = changed.filter(
    ({ nodes: writes }) => !finishes || last.kind !== 'Assign' || writes.some((each) => each.start < last.start),
  );
  for (let outer = last.parent; outer && outer.kind !== 'FunctionDef'; outer = outer.parent) {
    if (outer.kind !== 'Try' && (outer.kind !== 'With' || !maySwallow(file, outer))) continue;
    const goesOn = outer.kind === 'With' || outer.handlers.length > 0;
    const cleanUp =
      outer.kind === 'Try' ? [...outer.handlers, ...outer.finalizer].flatMap((each) => variables.within(each)) : [];
    const seen = new Set([
      ...cleanUp.filter((each) => !each.isWrite).map(({ name }) => name),
      ...(goesOn ? variables.liveAfter(outer) : []),
    ]);
    const lost = early.find(({ name }) => seen.has(name));
    if (lost && outer.kind === 'Try') refuse(`After an exception, "${lost.name}" would have its old value`);
    if (lost) doubts.push(doubtAt(file.module, last, `after an exception, "${lost.name}" has its old value`));
  }
}
