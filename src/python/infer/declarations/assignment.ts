/** What a target holds after an assignment: the value, as far as the declared type lets it show. */

import { isMangled } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import { type Frame, frameAt } from '../../program/frame.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import type { Attribute, Expression, Name, Subscript } from '../../syntax/tree.js';
import { instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isGradual, isNone, isTuple, isVariadic } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { Contains, type InstanceType, type Type } from '../../types/type.js';
import { loosened, mapUnion, membersOf, unionOf, widenLiterals } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { readMember, readSpecialMember } from '../classes/access.js';
import { selfInstanceOf } from '../classes/generics.js';
import { headerOf, isSubclass } from '../classes/header.js';
import { findMember, memberTypeOf } from '../classes/members.js';
import { parameterTypeOf, storeOf } from '../classes/stores.js';
import { createContext } from '../context.js';
import { TYPE_CYCLE } from '../cycles.js';
import { operandTypeOf } from '../expressions/expression.js';
import { isStoredFromElsewhere } from '../flow/outer-scopes.js';
import { isAssignable } from '../relations/assignable.js';
import { specializeFrom } from '../relations/expected.js';
import { isSameType } from '../relations/same.js';
import { tupleOf } from '../standard.js';
import { accessTypedDictItem } from '../typed-dicts/use.js';
import { assignedTypeOf, isTargetList } from './assigned-values.js';
import {
  declarationsThatMayStateType,
  declaredTypeOfDeclaration,
  declaredVariableType,
  typeOfSymbol,
} from './symbol-type.js';
import { withinDepth } from './widening.js';

/** Undefined where the store tells nothing of later reads. */
export function typeAfterAssignment(
  engine: Engine,
  frame: Frame,
  target: Name | Attribute | Subscript,
): Type | undefined {
  const type = ask(engine, AFTER_ASSIGNMENT, frameAt(frame, target.start), target);
  return type === engine.types.unbound ? undefined : type;
}

const AFTER_ASSIGNMENT: Query<Name | Attribute | Subscript, Type> = {
  name: 'afterAssignment',
  about: NODES,
  cycle: TYPE_CYCLE,
  compute(engine: Engine, frame: Frame, target: Name | Attribute | Subscript): Type {
    const { unbound, unknown } = engine.types;
    if (target.kind !== 'Name' && !readsWhatWasStored(engine, frame, target))
      return (target.kind === 'Attribute' && typeAfterMadeStore(engine, frame, target)) || unbound;
    const value = assignedTypeOf(engine, frame, target);
    const assigned = value === unbound ? unknown : withinDepth(engine, value);
    const filled = isNone(assigned) && target.kind === 'Name' && typeFilledByOthers(engine, frame, target);
    if (filled) return filled;
    const declared = declaredTypeOfTarget(engine, frame, target);
    if (declared && !admitsAnything(target, declared)) return narrowOnAssignment(engine, declared, assigned);
    // `view = decorate(view)` with an unknown decorator keeps the function, as `@decorate` would.
    const isUninformative = isGradual(assigned) && assigned !== engine.types.pending;
    return (isUninformative && target.kind === 'Name' && definedTypeOf(engine, frame, target)) || assigned;
  },
};

/** A library's field takes more than it gives, as `F("count") + 1`. A value of the type that it gives is read back. */
function typeAfterMadeStore(engine: Engine, frame: Frame, target: Attribute): Type | undefined {
  const receiver = operandTypeOf(engine, frame, target.value);
  const store =
    receiver.kind === 'instance' || receiver.kind === 'typeVar'
      ? storeOf(engine, receiver, target.member.name)
      : undefined;
  if (store?.kind !== 'intercepted') return undefined;
  const isMade =
    store.member?.accepts || (store.setter?.kind === 'function' && hasTrait(store.setter.of, Trait.Synthesized));
  const read = isMade && readMember(engine, receiver, target.member.name);
  if (!read) return undefined;
  const assigned = assignedTypeOf(engine, frame, target);
  if (assigned.flags & Contains.Pending) return assigned;
  // What is stored as `None` is often filled by a save, and then read.
  const isTelling = !membersOf(assigned).some(isGradual) && !isNone(assigned) && isAssignable(engine, assigned, read);
  return isTelling ? narrowOnAssignment(engine, read, widenLiterals(engine, assigned)) : loosened(engine, read);
}

/** An item of a `dict[str, Any]`, or a property whose setter says nothing, shows the value that was stored. */
function admitsAnything(target: Expression, declared: Type): boolean {
  return target.kind === 'Subscript' ? isGradual(declared) : target.kind === 'Attribute' && declared.kind === 'unknown';
}

/** The type that a `def` or `class` statement gives the name that is assigned to. */
export function definedTypeOf(engine: Engine, frame: Frame, target: Name): Type | undefined {
  const symbol = frame.module.bound.lookUpFrom(target, target.name);
  const declarations = symbol ? declarationsThatMayStateType(engine, frame.module, symbol) : [];
  const definition = declarations.findLast(
    ({ kind, node }) => (kind === 'function' || kind === 'class') && node.start < target.start,
  );
  return definition && declaredTypeOfDeclaration(engine, frame, definition);
}

/** `result = None`, where an inner function has `nonlocal result`, says nothing of what is read later. */
function typeFilledByOthers(engine: Engine, frame: Frame, target: Name): Type | undefined {
  const { bound } = frame.module;
  const symbol = bound.lookUpFrom(target, target.name);
  const isOwn = symbol?.scope.kind === 'function' && symbol.scope === bound.declarationAt(target)?.scope;
  return isOwn && isStoredFromElsewhere(symbol) ? typeOfSymbol(engine, frame, symbol) : undefined;
}

function narrowOnAssignment(engine: Engine, declared: Type, assigned: Type): Type {
  if (assigned.flags & Contains.Pending) return assigned;
  if (declared === assigned || isGradual(declared) || !isAssignable(engine, assigned, declared)) return declared;
  const narrowed = mapUnion(engine, assigned, (value) => {
    // `getattr(owner, "name", None)` is `Any | None`, and may be all that was declared.
    if (isGradual(value)) return value.kind === 'any' || membersOf(assigned).every(isGradual) ? declared : value;
    const fitting = membersOf(declared).filter((option) => isAssignable(engine, value, option));
    const option =
      fitting.find((candidate) => candidate.of === value.of) ?? fitting.find((candidate) => !isGradual(candidate));
    return option ? completedBy(engine, value, option) : value;
  });
  // After `name = name or getattr(owner, "name", "")`, only the `Any` brings back the `None` that was declared.
  const isGuess = assigned.kind === 'union' && assigned.args.includes(engine.types.any) && !assigned.args.some(isNone);
  return isGuess ? loosened(engine, narrowed) : narrowed;
}

/** The type that bounds what may be assigned to a target, and so what is expected of the value. */
export function declaredTypeOfTarget(engine: Engine, frame: Frame, target: Expression): Type | undefined {
  if (target.kind === 'Name') return declaredTypeOfName(engine, frame.module, target);
  if (isTargetList(target)) {
    const parts = target.elements.map((element) => declaredTypeOfTarget(engine, frame, element));
    const isUseful = parts.some((part) => part) && target.elements.every(({ kind }) => kind !== 'Starred');
    return isUseful
      ? tupleOf(
          engine,
          parts.map((part) => part ?? engine.types.unsolved),
        )
      : undefined;
  }
  if (target.kind !== 'Attribute' && target.kind !== 'Subscript') return undefined;
  const declaration = target.kind === 'Attribute' ? frame.module.bound.declarationAt(target) : undefined;
  const annotated = declaration && declaredTypeOfDeclaration(engine, frame, declaration);
  if (annotated) return annotated;

  const types = membersOf(operandTypeOf(engine, frame, target.value)).flatMap((receiver) => {
    if (isGradual(receiver)) return [];
    if (target.kind === 'Subscript') return itemTypeOf(engine, frame, receiver, target) ?? [];
    const store = storeOf(engine, receiver, target.member.name);
    return ('type' in store && store.type) || [];
  });
  return types.length > 0 ? unionOf(engine, types) : undefined;
}

function declaredTypeOfName(engine: Engine, module: Module, target: Name): Type | undefined {
  const declaration = module.bound.declarationAt(target);
  if (!declaration) return undefined;
  const symbol = module.bound.lookUp(declaration.scope, target.name);
  return (
    declaredTypeOfDeclaration(engine, module.frame, declaration) ??
    (symbol && declaredVariableType(engine, module, symbol))
  );
}

/** The annotation that a base class gives a variable of a class's body. */
export function inheritedTypeOfName(engine: Engine, module: Module, target: Name): Type | undefined {
  const holder = module.bound.declarationAt(target)?.scope;
  if (holder?.kind !== 'class' || holder.node.kind !== 'ClassDef' || holder.node.args.length === 0) return undefined;
  const cls = handleOfNode(module, holder.node);
  if (isMangled(target.name) || headerOf(engine, cls).isEnum) return undefined;
  const inherited = findMember(engine, cls, target.name, { after: cls });
  const isAnnotated = inherited?.isDeclared && inherited.isVariable && !inherited.synthesized;
  return isAnnotated ? unfold(engine, memberTypeOf(engine, inherited, selfInstanceOf(engine, cls))) : undefined;
}

function itemTypeOf(engine: Engine, frame: Frame, receiver: Type, target: Subscript): Type | undefined {
  if (receiver.kind === 'instance' && headerOf(engine, receiver.of).isTypedDict) {
    return accessTypedDictItem(
      createContext(engine, frame),
      receiver,
      target,
      operandTypeOf(engine, frame, target.index),
      'write',
    );
  }
  const setter = readSpecialMember(engine, receiver, '__setitem__');
  if (setter?.kind !== 'overloaded') return setter && parameterTypeOf(engine, setter, 1);
  const index = operandTypeOf(engine, frame, target.index);
  const overload = setter.args.find((candidate) => isAssignable(engine, index, parameterTypeOf(engine, candidate, 0)));
  return overload && parameterTypeOf(engine, overload, 1);
}

/** False if code stands between the store and the read that may change the value's type. */
function readsWhatWasStored(engine: Engine, frame: Frame, target: Attribute | Subscript): boolean {
  return membersOf(operandTypeOf(engine, frame, target.value)).every((receiver) => {
    if (isGradual(receiver)) return target.kind === 'Attribute';
    if (target.kind === 'Subscript') {
      const setter = receiver.kind === 'instance' ? findMember(engine, receiver.of, '__setitem__') : undefined;
      return setter !== undefined && (setter.synthesized !== undefined || isStandardContainer(engine, setter.owner));
    }
    const store = storeOf(engine, receiver, target.member.name);
    if (store.kind !== 'intercepted') return store.kind !== 'noSetter';
    const read = readMember(engine, receiver, target.member.name);
    return !read || store.type.kind === 'unknown' || isSameType(engine, read, store.type);
  });
}

/** Other classes may convert what they are given, as `EmailMessage` turns a string into a header. */
function isStandardContainer(engine: Engine, cls: Handle): boolean {
  const isMutableCollection = ({ of }: InstanceType): boolean =>
    of.standardName === 'typing.MutableMapping' || of.standardName === 'typing.MutableSequence';
  return cls.standardName !== undefined && headerOf(engine, cls).mro.some(isMutableCollection);
}

/** Takes from the declared type what the value leaves open: `rows: list[int] = list()`. */
function completedBy(engine: Engine, value: Type, declared: Type): Type {
  if (!((value.flags | declared.flags) & (Contains.Unknown | Contains.Any))) return value;
  if (value.kind === 'class' && declared.kind === 'class') return isGradual(value.of) ? declared : value;
  // `Any` was declared to be rid of the variables, which each use would otherwise have to solve.
  if (value.kind === 'function' && declared.kind === 'function')
    return value.of.typeParameters.length > 0 && declared.flags & Contains.Any && !hasTrait(declared.of, Trait.Gradual)
      ? declared
      : value;
  if (value.kind !== 'instance' || declared.kind !== 'instance' || value.args.length === 0) return value;
  if (isTuple(value)) return completedTuple(engine, value, declared);
  const isRelated = isSubclass(engine, value.of, declared.of) || headerOf(engine, declared.of).isProtocol;
  if (!isRelated) return value;
  const model = value.of === declared.of ? declared : specializeFrom(engine, value.of, declared);
  const args = value.args.map((arg, i) => {
    const wanted = model.args[i];
    if (!wanted || wanted.kind === 'unknown') return arg;
    return wanted.kind === 'any' || arg.flags & (Contains.Unknown | Contains.Any) ? wanted : arg;
  });
  return instanceOf(engine, value.of, args);
}

function completedTuple(engine: Engine, value: InstanceType, declared: InstanceType): Type {
  if (!isTuple(declared) || !(value.flags & (Contains.Unknown | Contains.Any))) return value;
  if (value.args.some(isVariadic)) return declared;
  const [first] = declared.args;
  const wantedAt = (i: number): Type | undefined => (first?.kind === 'repeated' ? first.of : declared.args[i]);
  if (declared.args.length > 1 && declared.args.some(isVariadic)) return value;
  return tupleOf(
    engine,
    value.args.map((element, i) => narrowOnAssignment(engine, unfold(engine, wantedAt(i) ?? element), element)),
  );
}
