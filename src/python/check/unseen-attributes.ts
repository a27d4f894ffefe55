/** Attributes that no class declares, and that a metaclass, a decorator or a method's inner function sets. */

import { nominalInstanceOf } from '../infer/classes/generics.js';
import { headerOf, metaclassOf } from '../infer/classes/header.js';
import { findMember } from '../infer/classes/members.js';
import { storedNamesOf } from '../infer/classes/stored-attributes.js';
import { frameworkOf } from '../infer/framework.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { classOfMethod, enclosingFunction } from '../syntax/enclosing.js';
import { isStoredTo, lastNameOf } from '../syntax/idioms.js';
import type { Attribute, ClassDef, Node } from '../syntax/tree.js';
import { has } from '../syntax/walk.js';
import type { Handle } from '../types/handle.js';
import { isFunctionLike, signaturesOf } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { type Checker, typeOf } from './checker.js';
import { untypedDecoratorsOf } from './untyped-decorators.js';

export function isSetUnseen(cx: Checker, { value, member: { name } }: Attribute): boolean {
  const { engine } = cx;
  const receiver = typeOf(cx, value);
  if (!isFunctionLike(receiver)) return isSetOnClass(engine, receiver, name);
  const { declaration } = signaturesOf(receiver)[0]!.of;
  return (
    declaration !== undefined &&
    untypedDecoratorsOf(engine, declaration).some((decorator) => !decorator || sets(decorator.node, name))
  );
}

/** As by a decorator that is like `dataclass`, from a library that is not installed or has no annotations. */
export function mayBeGivenConstructor(engine: Engine, callee: Type): boolean {
  const cls = callee.kind === 'class' ? nominalInstanceOf(engine, callee.of)?.of : undefined;
  if (!cls || findMember(engine, cls, '__init__')?.owner.standardName !== 'builtins.object') return false;
  const decorators = ancestorsWithSource(engine, cls).flatMap((each) => untypedDecoratorsOf(engine, each));
  return decorators.some((decorator) => !decorator || sets(decorator.node, '__init__'));
}

function isSetOnClass(engine: Engine, receiver: Type, name: string): boolean {
  const cls = nominalInstanceOf(engine, receiver.kind === 'class' ? receiver.of : receiver)?.of;
  // A fault in the use of a declared member stands.
  if (!cls || findMember(engine, cls, name)) return false;
  const ancestors = ancestorsWithSource(engine, cls);
  const metaclass = metaclassOf(engine, cls);
  const isMetaclass = headerOf(engine, cls).mro.some(({ of }) => of.standardName === 'builtins.type');
  const makers = isMetaclass
    ? ancestors
    : metaclass.kind === 'instance'
      ? ancestorsWithSource(engine, metaclass.of)
      : [];
  return (
    makers.some((maker) => sets(readWhole(engine, maker), name)) ||
    ancestors.some((each) => untypedDecoratorsOf(engine, each).some((one) => one && sets(one.node, name))) ||
    (receiver.kind !== 'class' && ancestors.some((each) => isSetByInnerFunction(engine, each, name)))
  );
}

/** What a framework's own classes make is for the framework to say. */
function ancestorsWithSource(engine: Engine, cls: Handle): Handle[] {
  return headerOf(engine, cls)
    .mro.map(({ of }) => of)
    .filter(
      (each) => !moduleOf(each).isStub && !frameworkOf(engine, each) && nodeOf(engine, each)?.kind === 'ClassDef',
    );
}

function readWhole(engine: Engine, cls: Handle): ClassDef {
  moduleOf(cls).units.readText();
  return nodeOf(engine, cls) as ClassDef;
}

/** `made.name = ...`, `namespace["name"] = ...` or `setattr(made, "name", ...)`. */
function sets(code: Node, name: string): boolean {
  return has(code, (part) => {
    if (part.kind === 'Attribute') return part.member.name === name && isStoredTo(part);
    if (part.kind !== 'String' || part.value !== name) return false;
    const holder = part.parent!;
    if (holder.kind === 'Subscript') return isStoredTo(holder);
    const call = holder.kind === 'Argument' ? holder.parent : undefined;
    return call?.kind === 'Call' && /^(setattr|setdefault)$/.test(lastNameOf(call));
  });
}

function isSetByInnerFunction(engine: Engine, cls: Handle, name: string): boolean {
  if (!storedNamesOf(engine, moduleOf(cls), nodeOf(engine, cls) as ClassDef).includes(name)) return false;
  const node = readWhole(engine, cls);
  return has(node, (part) => {
    if (part.kind !== 'Attribute' || part.member.name !== name || part.value.kind !== 'Name') return false;
    const receiver = part.value.name;
    let owner = enclosingFunction(part);
    while (owner && !owner.parameters.some((each) => each.name.name === receiver)) owner = enclosingFunction(owner);
    return isStoredTo(part) && owner?.parameters[0]?.name.name === receiver && classOfMethod(owner) === node;
  });
}
