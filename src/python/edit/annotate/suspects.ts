/** Which annotations an error may follow from: those that it breaks, and those that its values flow from. */
import type { Declaration } from '../../binding/scope.js';
import type { Diagnostic } from '../../check/diagnostics.js';
import { relatedPlaceOf } from '../../check/related.js';
import { calledSignaturesOf, computedTypeOf } from '../../infer/answers.js';
import { overriddenBy } from '../../inspect/inheritance.js';
import type { ProjectModule } from '../../inspect/reference-at.js';
import { referentsOf, referentsOfMember } from '../../inspect/referents/lookup.js';
import { nameNodeOf } from '../../inspect/referents/referent.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { declared, type Referent } from '../../program/referent.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import { sourceOfTarget } from '../../syntax/idioms.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import type { Argument, Call, FunctionDef, Node, Parameter } from '../../syntax/tree.js';
import { forEachChild } from '../../syntax/walk.js';

/** The name of a parameter, a function or a variable. */
export interface Suspect {
  readonly path: string;
  readonly nameOffset: number;
}

interface Lead {
  readonly module: Module;
  readonly node: Node;
}

const CONTAINER_STORES = /^(?:append|appendleft|add|insert|extend|update|setdefault)$/;
const MOST_LEADS = 400;

/** The nearest first. */
export function* suspectsOf(file: ProjectModule, error: Diagnostic): Generator<Suspect> {
  const related = relatedPlaceOf(file.engine, file.module, error);
  const isParameter =
    related && smallestNodeCovering(related.module.file, related.start, related.end).parent?.kind === 'Parameter';
  if (isParameter) yield { path: related.module.path, nameOffset: related.start };
  const node = smallestNodeCovering(file.module.file, error.start, error.end);
  const pending = [
    ...inSignature(file, node, error.message),
    ...brokenBy(file, node),
    { module: file.module, node: operationAround(node) },
  ];
  const seen = new Set<Node>();
  for (const { module, node } of pending) {
    if (seen.has(node) || module.isLibrary) continue;
    if (seen.add(node).size > MOST_LEADS) return;
    const declaration = module.bound.declarationAt(node);
    if (declaration) yield { path: module.path, nameOffset: nameNodeOf(declaration).start };
    pending.push(...sourcesOf({ engine: file.engine, module }, node, declaration));
  }
}

/** An error about an override marks the method, and names the parameter. */
function inSignature(file: ProjectModule, { parent }: Node, message: string): Lead[] {
  const named =
    parent?.kind === 'FunctionDef' ? parent.parameters.filter(({ name }) => message.includes(`"${name.name}"`)) : [];
  return named.flatMap((node) => [...inBases(file, node), { module: file.module, node }]);
}

/** An error in `a.b` marks `b` alone. */
function operationAround(node: Node): Node {
  return node.kind === 'Identifier' ? node.parent! : node;
}

/** The declarations whose promise the code at a node may fail to keep. */
function brokenBy(file: ProjectModule, node: Node): Lead[] {
  const { module } = file;
  const whole = operationAround(node);
  if (whole.kind === 'FunctionDef' || whole.kind === 'Parameter')
    return [{ module, node: whole }, ...inBases(file, whole)];
  const parent = whole.parent!;
  if (whole.kind === 'Module') return [];
  if (parent.kind === 'Argument' && parent.parent?.kind === 'Call') {
    const { callee } = parent.parent;
    // `rows.append(row)` breaks the annotation of `rows`.
    const receivers =
      callee.kind === 'Attribute' && CONTAINER_STORES.test(callee.member.name)
        ? declarationsOf(file, callee.value)
        : [];
    return [...parametersFor(file, parent.parent, parent), ...receivers];
  }
  if (parent.kind === 'Parameter') return [{ module, node: parent }];
  if (parent.kind === 'Assign')
    return parent.targets.flatMap((target) =>
      declarationsOf(file, target.kind === 'Subscript' ? target.value : target),
    );
  if (parent.kind === 'AnnotatedAssign') return [{ module, node: parent.target }];
  const holder =
    /^(?:Return|Yield|YieldFrom)$/.test(parent.kind) || whole.kind === 'Return' ? enclosingFunction(whole) : undefined;
  return holder ? [{ module, node: holder }] : [];
}

function inBases({ engine, module }: ProjectModule, node: FunctionDef | Parameter): Lead[] {
  const own = module.bound.declarationAt(node);
  return leadsTo(own ? overriddenBy(engine, declared(module, own)) : []);
}

function leadsTo(referents: readonly Referent[]): Lead[] {
  return referents.flatMap((each) =>
    each.kind === 'declaration' && each.declaration.kind !== 'class'
      ? { module: each.module, node: each.declaration.node }
      : [],
  );
}

/** The special methods that give the value of `a[0]` or `a + b`, and the items of a loop. */
function specialMethodsOf({ engine, module }: ProjectModule, node: Node): Lead[] {
  const methodOf = (receiver: Node, name: string): Lead[] =>
    leadsTo(referentsOfMember(engine, computedTypeOf(engine, module, receiver) ?? engine.types.unknown, name));
  const { parent } = node;
  return [
    ...(node.kind === 'Subscript' ? methodOf(node.value, '__getitem__') : []),
    ...(node.kind === 'Binary' && node.operator === '+' ? methodOf(node.left, '__add__') : []),
    ...(parent && 'iterable' in parent && parent.iterable === node
      ? [...methodOf(node, '__iter__'), ...methodOf(node, '__getitem__')]
      : []),
  ];
}

function parametersFor({ engine, module }: ProjectModule, call: Call, argument: Argument): Lead[] {
  return calledSignaturesOf(engine, module, call).flatMap(({ of: { declaration, parameters } }) => {
    const callee = declaration && nodeOf(engine, declaration);
    const name = argument.name?.name ?? parameters[call.args.indexOf(argument)]?.name;
    const node = callee?.kind === 'FunctionDef' ? callee.parameters.find((each) => each.name.name === name) : undefined;
    return node ? { module: moduleOf(declaration!), node } : [];
  });
}

function declarationsOf({ engine, module }: ProjectModule, node: Node): Lead[] {
  const name = node.kind === 'Attribute' ? node.member : node;
  if (name.kind !== 'Name' && name.kind !== 'Identifier') return [];
  return leadsTo(referentsOf(engine, module, name));
}

function sourcesOf(file: ProjectModule, node: Node, declaration: Declaration | undefined): Lead[] {
  const { module } = file;
  const here = (nodes: readonly (Node | undefined)[]): Lead[] =>
    nodes.flatMap((each) => (each ? { module, node: each } : []));
  if (node.kind === 'FunctionDef') return node.returns ? [] : here(resultsOf(module, node));
  // Without an annotation, a parameter has that of the method which it overrides.
  if (node.kind === 'Parameter') return node.annotation ? [] : inBases(file, node);
  if (node.kind === 'ClassDef') return [];
  const receiver = node.kind === 'Attribute' ? node.value : undefined;
  if (declaration) return [...declarationsOf(file, node), ...here([sourceOfTarget(node), receiver])];
  const children: Node[] = [];
  forEachChild(node, (child) => void (child.kind !== 'Identifier' && children.push(child)));
  return [...declarationsOf(file, node), ...specialMethodsOf(file, node), ...here(children)];
}

function resultsOf({ bound }: Module, node: FunctionDef): (Node | undefined)[] {
  const { returns, yields } = bound.scopeInside(node);
  return [...returns, ...yields].map(({ value }) => value);
}
