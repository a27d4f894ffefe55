/** Who calls a function: by its name, through its class, as an override, or after it has been handed on. */

import { isSubclass } from '../infer/classes/header.js';
import { findMember } from '../infer/classes/members.js';
import { hasReceiver, traitsOf } from '../infer/declarations/traits.js';
import type { Engine } from '../program/engine.js';
import { handleOfNode, moduleOf, nodeOf } from '../program/handles.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { classOfMethod, enclosingClass } from '../syntax/enclosing.js';
import { isSuperCall } from '../syntax/idioms.js';
import type { Attribute, Call, Expression, FunctionDef, Lambda } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { Trait } from '../types/signature.js';
import type { Type } from '../types/type.js';
import { sameElements } from '../types/type-table.js';
import { accepts } from './arguments.js';
import { holderOf } from './attributes.js';
import { aside, type Site } from './evidence.js';
import { observe, plainTypeOf } from './expressions.js';
import { descendantsOf, kinOf, ownersOf } from './families.js';
import { dispatchersOf } from './guesses/dispatch.js';
import { isCommonMember } from './guesses/members.js';
import { createFollower, type Follower, follow, followDecorators } from './handovers.js';
import { attributesNamed, mentionsWithin, Spelling, wholeOf } from './mentions.js';
import { alternativesOf, isTelling, lineageOf } from './merge.js';
import { readsOf } from './references.js';
import { createSlot, kept, keptFor, read, type SlotRules, type View } from './rounds.js';

/** `skipped` is how many parameters are bound before the first argument. */
export type Caller = {
  readonly skipped: number;
} /** A `namesake` has a receiver that is not known, and a name that no other family of classes has. */ & (
  | ({ readonly kind: 'call' | 'namesake' } & Site<Call>)
  /** Python or a library makes the call, with arguments of these types. */
  | ({ readonly kind: 'implied'; readonly types: readonly Type[] } & Site)
  /** The same, with the values of these expressions, or with each of their elements. */
  | ({ readonly kind: 'deferred'; readonly sources: readonly { node: Expression; isEach: boolean }[] } & Site)
);

const CALLERS: SlotRules<readonly Caller[]> = {
  nothing: () => [],
  isSame: (a, b) =>
    sameElements(
      a.map(({ node }) => node),
      b.map(({ node }) => node),
    ),
  isEnough: () => false,
};

/** One function's callers may lead to another's, which must then be those of the last round. */
export function callersOf(view: View, module: Module, node: FunctionDef | Lambda, lag: 0 | 1 = 0): readonly Caller[] {
  const slot = kept(view.engine, 'callers', node, () =>
    createSlot(CALLERS, (inner) => findCallers(inner, module, node)),
  );
  return read(view, slot, lag);
}

function findCallers(view: View, module: Module, node: FunctionDef | Lambda): Caller[] {
  const follower = createFollower(view);
  const holder = node.kind === 'FunctionDef' ? classOfMethod(node) : undefined;
  if (node.kind === 'Lambda') follow(follower, { module, node }, 0);
  else if (!holder) for (const site of readsOf(view.engine, module, node)) follow(follower, site, 0);
  else followMethod(follower, module, node, handleOfNode(module, holder));
  if (node.kind === 'FunctionDef') followDecorators(follower, module, node);
  // The calls that do not fit a decorated function may be meant for its wrapper.
  const isDecorated = node.kind === 'FunctionDef' && node.decorators.length > 0;
  return sampleOf(follower.callers.filter((each) => isDecorated || isFitFor(node, each)));
}

export function isFitFor(node: FunctionDef | Lambda, caller: Caller): boolean {
  return caller.kind === 'implied' || caller.kind === 'deferred' || accepts(node, caller.node, caller.skipped);
}

/** Spread evenly, since the calls of one file are much alike. */
function sampleOf(callers: Caller[]): Caller[] {
  if (callers.length <= Limit.callers) return callers;
  return Array.from(
    { length: Limit.callers },
    (_, index) => callers[Math.floor((index * callers.length) / Limit.callers)]!,
  );
}

function followMethod(follower: Follower, module: Module, node: FunctionDef, cls: Handle): void {
  const { engine } = follower.view;
  const { name } = node.name;
  const marks = traitsOf(engine, module, node);
  const skipped = hasReceiver(node, marks) ? 1 : 0;
  const isBoundToClass = (marks.traits & Trait.ClassMethod) !== 0;
  if (name === '__init__' || name === '__new__' || name === '__call__') {
    for (const site of constructorsOf(engine, cls, name)) {
      const { parent } = site.node;
      if (name !== '__call__') follow(follower, site, 1);
      else if (parent?.kind === 'Call' && parent.callee === site.node)
        follow(follower, { module: site.module, node: parent }, 1);
    }
  }
  for (const site of readsOf(engine, module, node)) follow(follower, site, 0);
  for (const site of dispatchersOf(engine, module, cls, name)) follow(follower, site, skipped);
  for (const site of name.startsWith('__')
    ? attributesInFamily(engine, cls, name)
    : attributesNamed(engine, module, name, Spelling.member)) {
    const how = howReached(follower.view, site, cls);
    if (how)
      follow(
        follower,
        site,
        how === 'onClass' && !isBoundToClass ? 0 : skipped,
        how === 'namesake' ? 'namesake' : 'call',
      );
  }
}

/** Whether `receiver.name` may be the method that `cls` declares. */
function howReached(view: View, site: Site<Attribute>, cls: Handle): 'onInstance' | 'onClass' | 'namesake' | undefined {
  const { engine } = view;
  const { module, node } = site;
  const { name } = node.member;
  if (isSuperCall(node.value)) {
    const holder = enclosingClass(node);
    const after = holder && handleOfNode(module, holder);
    const users = after ? [after, ...descendantsOf(engine, after)] : [];
    return users.some((user) => findMember(engine, user, name, { after: after! })?.owner === cls)
      ? 'onInstance'
      : undefined;
  }
  const plain = plainTypeOf(engine, module, node.value);
  if (!isTelling(plain) && isPeculiarTo(engine, cls, name)) return 'namesake';
  for (const receiver of alternativesOf(
    engine,
    aside(view, site, () => observe(view, module, node.value)),
  )) {
    const holder = holderOf(receiver);
    if (!holder) continue;
    const isExact = receiver.kind === 'class' && receiver.detail !== 'orSubclass';
    const isOverridden = !isExact && kinOf(engine, holder).has(cls) && !isSubclass(engine, holder, cls);
    if (isOverridden || findMember(engine, holder, name)?.owner === cls)
      return receiver.kind === 'class' ? 'onClass' : 'onInstance';
  }
  return undefined;
}

function isPeculiarTo(engine: Engine, cls: Handle, name: string): boolean {
  const eldest = lineageOf(engine, cls).findLast((each) => findMember(engine, each, name))!;
  if (!eldest || eldest.module.isLibrary || isCommonMember(engine, name)) return false;
  return ownersOf(engine, moduleOf(cls), name).every((owner) => isSubclass(engine, owner, eldest));
}

/** The expressions for the classes that have this constructor: their names, `cls`, `type(self)` and `self.__class__`. */
function constructorsOf(engine: Engine, cls: Handle, name: string): Site<Expression>[] {
  const users = [cls, ...descendantsOf(engine, cls)].filter((each) => findMember(engine, each, name)?.owner === cls);
  const named = users.slice(0, Limit.callers).flatMap((user) => {
    const node = nodeOf(engine, user);
    return node?.kind === 'ClassDef' ? readsOf(engine, moduleOf(user), node) : [];
  });
  const unnamed = lineageOf(engine, cls).flatMap((each) =>
    ['cls', '__class__', 'type']
      .flatMap((word) => mentionsInClass(engine, each, word))
      .flatMap(({ module, node }) => {
        const callee = node.kind === 'Name' && node.name === 'type' ? node.parent! : node;
        const call = callee.parent;
        if (call?.kind !== 'Call' || call.callee !== callee) return [];
        const type = plainTypeOf(engine, module, call.callee);
        return type.kind === 'class' && type.of.kind === 'typeVar' ? { module, node: call.callee } : [];
      }),
  );
  return [...named, ...unnamed];
}

/** A special or private method is called by name only within its family. */
function attributesInFamily(engine: Engine, cls: Handle, name: string): Site<Attribute>[] {
  return [...kinOf(engine, cls)]
    .flatMap((each) => mentionsInClass(engine, each, name))
    .flatMap(({ module, node }) => (node.kind === 'Attribute' ? { module, node } : []));
}

function mentionsInClass(engine: Engine, cls: Handle, word: string): readonly Site[] {
  return keptFor(engine, 'mentions of a class', cls, word, () => {
    const module = moduleOf(cls);
    const holder = module.isLibrary ? undefined : nodeOf(engine, cls);
    return (holder ? mentionsWithin(module, holder, word) : []).map((node) => ({ module, node: wholeOf(node) }));
  });
}
