/** Following a function forwards, through variables, tables, attributes, arguments and results, to where it is called. */

import { expectedTypeOf } from '../infer/answers.js';
import { defaultInstanceOf } from '../infer/classes/generics.js';
import { findMember } from '../infer/classes/members.js';
import { signatureOf } from '../infer/declarations/function.js';
import { standardInstance, strType } from '../infer/standard.js';
import { handleOfNode, moduleOf, nodeOf } from '../program/handles.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { step } from '../program/query.js';
import { classOfMethod, enclosingBody, enclosingFunction, isWithin } from '../syntax/enclosing.js';
import { isStoredTo } from '../syntax/idioms.js';
import type { Argument, Call, Expression, FunctionDef, Node } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { isPositional } from '../types/signature.js';
import type { Type } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { parameterFor } from './arguments.js';
import { attributesOn, holderOf } from './attributes.js';
import { type Caller, callersOf } from './callers.js';
import { ADDS_ONE, methodCallOn } from './containers.js';
import { aside, type Site } from './evidence.js';
import { observe, plainTypeOf } from './expressions.js';
import { attributesNamed, Spelling } from './mentions.js';
import { alternativesOf, isTelling } from './merge.js';
import { readsOf } from './references.js';
import { methodOf } from './returns.js';
import type { View } from './rounds.js';

export interface Follower {
  readonly view: View;
  readonly callers: Caller[];
  readonly seen: Set<Node>;
  hops: number;
}

const GIVES_ITEMS = /^(get|pop|values|items|copy|setdefault)$/;
const KEEPS_ITEMS = /^(list|tuple|set|dict|sorted|reversed|enumerate|zip|iter|next|staticmethod)$/;

export function createFollower(view: View): Follower {
  return { view, callers: [], seen: new Set(), hops: 0 };
}

/** `node` gives the function, or a container that holds it. */
export function follow(
  follower: Follower,
  { module, node }: Site<Expression>,
  skipped: number,
  kind: 'call' | 'namesake' = 'call',
): void {
  const { seen, view } = follower;
  if (seen.has(node) || seen.size > Limit.mentions * Limit.handovers || isStoredTo(node)) return;
  seen.add(node);
  step(view.engine);
  const parent = node.parent!;
  const onwards = (next: Node): void => follow(follower, { module, node: next as Expression }, skipped, kind);
  if (parent.kind === 'Call') follower.callers.push({ kind, module, node: parent, skipped });
  // A namesake that is not called is as likely some other class's attribute.
  if (kind === 'namesake') return;
  switch (parent.kind) {
    case 'FunctionDef':
      if (parent.decorators.includes(node))
        follower.callers.push({
          kind: 'implied',
          module,
          node,
          skipped,
          types: [signatureOf(view.engine, module, parent)],
        });
      return;
    case 'List':
    case 'Set':
    case 'Tuple':
    case 'Logical':
    case 'Starred':
      onwards(parent);
      return;
    case 'Conditional':
    case 'Subscript':
    case 'DictEntry':
    case 'Comprehension': {
      const isCarried =
        parent.kind === 'Conditional'
          ? parent.test !== node
          : parent.kind === 'Comprehension'
            ? parent.element === node
            : parent.value === node;
      if (isCarried) onwards(parent.kind === 'DictEntry' ? parent.parent! : parent);
      return;
    }
    case 'Attribute':
      if (GIVES_ITEMS.test(parent.member.name) && methodCallOn(node)) onwards(parent.parent!);
      return;
    case 'Assign':
      for (const target of parent.targets) followStore(follower, module, target, skipped);
      return;
    case 'For':
    case 'ForClause':
    case 'AnnotatedAssign':
      if (parent.kind === 'AnnotatedAssign' ? parent.value === node : parent.iterable === node)
        followStore(follower, module, parent.target, skipped);
      return;
    case 'Parameter':
      if (parent.defaultValue === node) followAll(follower, () => readsOf(view.engine, module, parent), skipped);
      return;
    case 'Argument':
      if (parent.parent?.kind === 'Call') followArgument(follower, module, parent.parent, parent, skipped);
      return;
    case 'Return':
      followResult(follower, module, enclosingFunction(parent), skipped);
      return;
  }
}

/** A decorator is given the function, and may call it. */
export function followDecorators(follower: Follower, module: Module, node: FunctionDef): void {
  const { view } = follower;
  for (const decorator of node.decorators) {
    for (const { site, skipped } of definitionsCalledBy(view, module, decorator)) {
      const parameter = site.node.parameters[skipped];
      if (parameter) followAll(follower, () => readsOf(view.engine, site.module, parameter), 0);
    }
  }
}

function followAll(follower: Follower, sites: () => readonly Site<Expression>[], skipped: number): void {
  if (follower.hops >= Limit.handovers) return;
  follower.hops++;
  for (const site of sites()) follow(follower, site, skipped);
  follower.hops--;
}

function followStore(follower: Follower, module: Module, target: Expression, skipped: number): void {
  const { view } = follower;
  const { engine } = view;
  const readsOn = (cls: Handle, name: string): Site<Expression>[] =>
    attributesOn(view, cls, attributesNamed(engine, module, name, Spelling.member));
  if (target.kind === 'Subscript') followStore(follower, module, target.value, skipped);
  else if (target.kind === 'Tuple') for (const part of target.elements) followStore(follower, module, part, skipped);
  else if (target.kind === 'Attribute') {
    const [receiver] = alternativesOf(
      engine,
      aside(view, { module, node: target }, () => observe(view, module, target.value)),
    );
    const cls = receiver && holderOf(receiver);
    if (cls) followAll(follower, () => readsOn(cls, target.member.name), skipped);
  } else if (target.kind === 'Name') {
    const definition =
      module.bound.declarationAt(target) ?? module.bound.lookUpFrom(target, target.name)?.declarations[0];
    if (definition?.kind === 'variable') followAll(follower, () => readsOf(engine, module, definition.node), skipped);
    const holder = enclosingBody(target);
    // `visit_List = visit_Tuple` is a method too.
    const isMethod =
      target.parent?.kind === 'Assign' && plainTypeOf(engine, module, target.parent.value).kind === 'function';
    if (holder?.kind === 'ClassDef')
      followAll(follower, () => readsOn(handleOfNode(module, holder), target.name), isMethod ? 1 : skipped);
  }
}

function followArgument(follower: Follower, module: Module, call: Call, argument: Argument, skipped: number): void {
  const { view, callers } = follower;
  const { engine } = view;
  const { callee, args } = call;
  const name = callee.kind === 'Name' ? callee.name : callee.kind === 'Attribute' ? callee.member.name : '';
  const site = { module, node: argument.value };
  const others = args.filter((each) => each !== argument && !each.name && !each.star).map(({ value }) => value);
  const defer = (nodes: readonly Expression[], isEach: boolean): void =>
    void callers.push({ kind: 'deferred', ...site, skipped, sources: nodes.map((node) => ({ node, isEach })) });

  if (name === 'isinstance' || name === 'issubclass' || name === 'super') return;
  if (name === 'partial' && args[0] === argument) {
    defer(others, false);
    follow(follower, { module, node: call }, skipped + others.length);
  } else if ((name === 'map' || name === 'filter') && callee.kind === 'Name') defer(others, true);
  else if (argument.name?.name === 'key' && /^(sorted|min|max|sort|groupby)$/.test(name))
    defer(name === 'sort' && callee.kind === 'Attribute' ? [callee.value] : others, true);
  else if (KEEPS_ITEMS.test(name) && callee.kind === 'Name') follow(follower, { module, node: call }, skipped);
  else {
    const definitions = definitionsCalledBy(view, module, callee);
    for (const { site: called, skipped: bound } of definitions) {
      const parameter = parameterFor(called.node, argument, bound);
      if (parameter) followAll(follower, () => readsOf(engine, called.module, parameter), skipped);
    }
    if (definitions.length > 0) return;
    if (callee.kind === 'Attribute' && ADDS_ONE.has(name)) followStore(follower, module, callee.value, skipped);
    const types = parametersExpectedOf(view, site) ?? parametersOfSubstitution(view, name);
    if (types) callers.push({ kind: 'implied', ...site, skipped, types });
  }
}

/** What the annotation of a library's function says that it will pass. */
function parametersExpectedOf({ engine }: View, { module, node }: Site<Expression>): Type[] | undefined {
  const expected = expectedTypeOf(engine, module, node);
  const callable = expected && membersOf(expected).find((each) => each.kind === 'function');
  const types = callable?.of.parameters.filter(isPositional).map(({ type }) => type);
  return types?.some(isTelling) ? types : undefined;
}

/** `pattern.sub(function, text)`, where the pattern is not known. */
function parametersOfSubstitution({ engine }: View, name: string): Type[] | undefined {
  return name === 'sub' || name === 'subn' ? [standardInstance(engine, 're.Match', [strType(engine)])] : undefined;
}

/** What a function returns goes to its calls; and from a decorator, to the calls of what it decorates. */
function followResult(follower: Follower, module: Module, holder: FunctionDef | undefined, skipped: number): void {
  if (!holder || follower.hops >= Limit.handovers) return;
  const { view } = follower;
  for (const caller of callersOf(view, module, holder, 1)) {
    const decorated = caller.node.parent;
    if (caller.kind === 'call') followAll(follower, () => [caller], skipped);
    if (caller.kind !== 'implied' || decorated?.kind !== 'FunctionDef') continue;
    const isNamed = (each: Caller): boolean =>
      each.kind !== 'call' || each.module !== module || !isWithin(each.node, holder);
    follower.callers.push(...callersOf(view, caller.module, decorated, 1).filter(isNamed));
    const cls = classOfMethod(decorated);
    const self = cls && defaultInstanceOf(view.engine, handleOfNode(caller.module, cls));
    if (self)
      follower.callers.push({ kind: 'implied', module: caller.module, node: caller.node, skipped, types: [self] });
  }
}

/** The project's functions that a callee runs, each with the number of its parameters that are bound. */
export function definitionsCalledBy(
  view: View,
  module: Module,
  callee: Expression,
): { site: Site<FunctionDef>; skipped: number }[] {
  const { engine } = view;
  const type = aside(view, { module, node: callee }, () => observe(view, module, callee));
  return alternativesOf(engine, type).flatMap((each) => {
    if (each.kind === 'function') {
      const { declaration, boundTo } = each.of;
      const node = declaration && !declaration.module.isLibrary ? nodeOf(engine, declaration) : undefined;
      return node?.kind === 'FunctionDef'
        ? { site: { module: moduleOf(declaration!), node }, skipped: boundTo ? 1 : 0 }
        : [];
    }
    const name = each.kind === 'class' ? '__init__' : '__call__';
    const cls = holderOf(each);
    const owner = cls && findMember(engine, cls, name)?.owner;
    const site = owner && !owner.module.isLibrary ? methodOf(engine, owner, name) : undefined;
    return site ? { site, skipped: 1 } : [];
  });
}
