/** Whether what a call calls is a given function, method or class, and how surely. */

import type { Declaration, NameSymbol } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { nominalInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { findMember } from '../../infer/classes/members.js';
import { resolveReference } from '../../infer/names/resolve.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { isSuperCall } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isGradual, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import type { CallMatch, Sighting } from '../data.js';
import { derivesFrom, implementsProtocol } from '../inheritance.js';
import { alternativesOf, holderOfMembers, memberNamed } from '../members.js';
import { isGuessed, observedTypeOf } from '../observed.js';
import { idOf, idOfHandle, isSameSymbol, type SymbolId } from '../symbol-id.js';
import { idOfSymbol, kindOfSymbol, type NamedSymbol, qualifiedNameOfSymbol, valueOfSymbol } from '../symbols.js';
import { mockedBy } from './mocks.js';

export interface Verdict {
  readonly match: CallMatch;
  /** The qualified name of what the types say is called. */
  readonly callee?: string;
  /** Only its spelling speaks for it, or a library's class, as any `dict` might be the project's subclass. */
  readonly isRemote?: boolean;
  readonly observed?: Sighting;
  /** It calls a mock that has the target's signature. */
  readonly isMock?: boolean;
}

interface Method {
  readonly owner: Handle;
  readonly name: string;
}

export const DOUBTFUL: Verdict = { match: 'unknownReceiver' };
const GUESS: Verdict = { ...DOUBTFUL, isRemote: true };
const MOCK: Verdict = { ...DOUBTFUL, observed: 'target', isMock: true };
const SUREST_FIRST: readonly CallMatch[] = ['exact', 'inherited', 'override', 'unknownReceiver'];
/** Python calls these for `C()` and for `value()`. */
const IMPLICIT_METHOD = /^__(init|new|call)__$/;

/** Undefined if `callee` is not the target. */
export function verdictOn(
  engine: Engine,
  module: Module,
  callee: Expression,
  target: NamedSymbol,
  followed = new Map<NameSymbol, Verdict | undefined>(),
): Verdict | undefined {
  const isNamed = callee.kind === 'Attribute' && callee.member.name === target.name;
  if (isNamed && isMethod(engine, target)) {
    const isFixed = isSuperCall(callee.value);
    return withEvidence(engine, module, callee.value, (type) => onReceiver(engine, type, target.member, isFixed));
  }
  if (kindOfSymbol(engine, target) === 'class' || (isMethod(engine, target) && IMPLICIT_METHOD.test(target.name))) {
    const verdict = amongAlternatives(engine, module, callee, (type) => onCalledObject(engine, type, target));
    if (verdict) return verdict;
  }

  const resolution = resolveReference(engine, module, callee);
  if (resolution.kind === 'declaration') {
    const { module: home, symbol } = resolution;
    if (symbol.name === ownNameOf(target) && isTarget(engine, idOf(engine, resolution), target)) return exactly(target);
    if (symbol.declarations.some((each) => isMockOf(engine, home, each, target))) return MOCK;
    if (!followed.has(symbol)) {
      // `a = b; b = a` must end.
      followed.set(symbol, undefined);
      const values = symbol.declarations.map(referenceAssignedBy);
      followed.set(symbol, combined(values.map((value) => value && verdictOn(engine, home, value, target, followed))));
    }
    return followed.get(symbol);
  }
  return isNamed ? withEvidence(engine, module, callee.value, (type) => onModule(engine, type, target)) : undefined;
}

/** Whether a file must spell the target's name in order to call it. An import can rename anything but a method. */
export function isCalledByName(engine: Engine, target: NamedSymbol): boolean {
  return isMethod(engine, target) && !IMPLICIT_METHOD.test(target.name);
}

function isMethod(engine: Engine, target: NamedSymbol): target is NamedSymbol & { kind: 'member' } {
  return target.kind === 'member' && kindOfSymbol(engine, target) !== 'class';
}

function amongAlternatives(
  engine: Engine,
  module: Module,
  node: Expression,
  judge: (type: Type) => Verdict | undefined,
): Verdict | undefined {
  const type = computedTypeOf(engine, module, node)!;
  // Code that seems never to run has no types, and still needs a codemod's care.
  const alternatives = type.kind === 'never' ? [engine.types.unknown] : alternativesOf(engine, type);
  return combined(alternatives.filter((alternative) => !isNone(alternative)).map(judge));
}

/** Evidence never makes a call sure, nor takes one off the list: it only says which doubts to look at first. */
function withEvidence(
  engine: Engine,
  module: Module,
  receiver: Expression,
  judge: (type: Type) => Verdict | undefined,
): Verdict | undefined {
  const plain = amongAlternatives(engine, module, receiver, judge);
  const observed = !plain || plain.match === 'unknownReceiver' ? observedTypeOf(engine, module, receiver) : undefined;
  if (!observed) return plain;
  const verdicts = alternativesOf(engine, observed).flatMap((type) => (isNone(type) ? [] : (judge(type) ?? [])));
  if (verdicts.some(({ isRemote }) => !isRemote))
    return {
      ...DOUBTFUL,
      ...plain,
      isRemote: (plain?.isRemote ?? true) && isGuessed(engine, module, receiver),
      observed: 'target',
    };
  return plain && verdicts.length === 0 ? { ...plain, observed: 'other' } : plain;
}

/** The least sure of the verdicts. If only some possibilities lead to the target, nothing is proved. */
function combined(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  const found = verdicts.filter((verdict) => verdict !== undefined);
  if (found.length === 0) return undefined;
  const leastSure = found.reduce((a, b) => (SUREST_FIRST.indexOf(b.match) > SUREST_FIRST.indexOf(a.match) ? b : a));
  return {
    ...(found.length < verdicts.length ? DOUBTFUL : leastSure),
    isRemote: found.every(({ isRemote }) => isRemote),
  };
}

/** `isFixed`: the receiver's type is the very class in which Python looks, and not perhaps a base of it. */
function onReceiver(engine: Engine, receiver: Type, { owner, name }: Method, isFixed: boolean): Verdict | undefined {
  if (isGradual(receiver.kind === 'class' ? receiver.of : receiver)) return GUESS;
  const cls = holderOfMembers(engine, receiver)?.of;
  if (!cls) return undefined;
  const found = findMember(engine, cls, name)?.owner;
  if (!found) {
    // What a class lacks is looked for on its metaclass.
    const metaclass = receiver.kind === 'class' ? nominalInstanceOf(engine, receiver) : undefined;
    if (headerOf(engine, cls).hasUnknownBase) return GUESS;
    return metaclass && onReceiver(engine, metaclass, { owner, name }, isFixed);
  }
  const callee = `${found.fullName}.${name}`;
  if (isSameSymbol(engine, found, owner))
    return { match: isSameSymbol(engine, cls, owner) ? 'exact' : 'inherited', callee };
  if (derivesFrom(engine, cls, owner)) return { match: 'override', callee };
  if (isFixed || (receiver.kind === 'class' && receiver.detail !== 'orSubclass')) return undefined;
  const isRemote = cls.module.isLibrary && !owner.module.isLibrary;
  if (derivesFrom(engine, owner, cls)) return { match: 'override', callee, isRemote };
  return implementsProtocol(engine, owner, cls) ? { ...DOUBTFUL, callee, isRemote } : undefined;
}

/** `Store()` calls the class and its `__init__`; `store()` calls `__call__`. */
function onCalledObject(engine: Engine, called: Type, target: NamedSymbol): Verdict | undefined {
  if (called.kind !== (target.name === '__call__' ? 'instance' : 'class')) return undefined;
  const cls = holderOfMembers(engine, called)?.of;
  if (!cls) return undefined;
  if (isMethod(engine, target)) {
    return derivesFrom(engine, cls, target.member.owner) ? onReceiver(engine, called, target.member, true) : undefined;
  }
  const wanted = holderOfMembers(engine, valueOfSymbol(engine, target))?.of;
  if (!wanted || !derivesFrom(engine, cls, wanted)) return undefined;
  const isInherited = ['__init__', '__new__'].every(
    (name) => findMember(engine, cls, name)?.owner === findMember(engine, wanted, name)?.owner,
  );
  return {
    match: isSameSymbol(engine, cls, wanted) ? 'exact' : isInherited ? 'inherited' : 'override',
    callee: cls.fullName,
  };
}

/** `holder.save()`, where only inference can tell that `holder` is a module. */
function onModule(engine: Engine, holder: Type, target: NamedSymbol): Verdict | undefined {
  if (isGradual(holder)) return GUESS;
  const found = memberNamed(engine, holder, target.name);
  return found && isTarget(engine, idOfSymbol(engine, found), target) ? exactly(target) : undefined;
}

/** That of an ordinary method does not count, since it is called with `self`. */
function isMockOf(engine: Engine, module: Module, variable: Declaration, target: NamedSymbol): boolean {
  return mockedBy(engine, module, variable).some((model) => {
    const id = idOf(engine, model);
    if (!isMethod(engine, target)) return isTarget(engine, id, target);
    return /^__(init|new)__$/.test(target.name) && id.key === idOfHandle(engine, target.member.owner).key;
  });
}

function exactly(target: NamedSymbol): Verdict {
  return { match: 'exact', callee: qualifiedNameOfSymbol(target) };
}

/** The `store.save` of `save = store.save`. */
function referenceAssignedBy({ node }: Declaration): Expression | undefined {
  const { parent } = node;
  const value = parent?.kind === 'Assign' || parent?.kind === 'AnnotatedAssign' ? parent.value : undefined;
  return value?.kind === 'Name' || value?.kind === 'Attribute' ? value : undefined;
}

function isTarget(engine: Engine, { key }: SymbolId, target: NamedSymbol): boolean {
  return key === idOfSymbol(engine, target).key;
}

function ownNameOf(target: NamedSymbol): string {
  return target.kind === 'declaration' ? target.declaration.name : target.name;
}
