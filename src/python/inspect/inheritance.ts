/** What a class inherits from, and what its members override. */

import { type FunctionDeclaration, isMangled } from '../binding/scope.js';
import { defaultInstanceOf } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { classScopeOf } from '../infer/classes/members.js';
import { isAssignable } from '../infer/relations/assignable.js';
import type { Engine } from '../program/engine.js';
import { moduleOf } from '../program/handles.js';
import { type DeclaredReferent, declared, type Referent } from '../program/referent.js';
import type { Handle } from '../types/handle.js';
import type { InstanceType } from '../types/type.js';
import { isMarked } from './marks.js';
import { ownerOf, referentsInClass } from './referents/referent.js';
import { isNamedByCallers, isSameSymbol } from './symbol-id.js';

/** These are never called through a base, so those of a subclass override nothing. */
const CONSTRUCTORS = new Set(['__init__', '__new__', '__post_init__', '__init_subclass__']);

export function basesOf(engine: Engine, cls: Handle): readonly InstanceType[] {
  return headerOf(engine, cls).bases;
}

/** In the order in which Python searches them. */
export function ancestorsOf(engine: Engine, cls: Handle): Handle[] {
  return headerOf(engine, cls)
    .mro.slice(1)
    .map(({ of }) => of);
}

/** A class derives from itself too. */
export function derivesFrom(engine: Engine, cls: Handle, base: Handle): boolean {
  return headerOf(engine, cls).mro.some(({ of }) => isSameSymbol(engine, of, base));
}

/** Whether a class fits a protocol, with whatever type arguments. */
export function implementsProtocol(engine: Engine, cls: Handle, protocol: Handle): boolean {
  return (
    headerOf(engine, protocol).isProtocol &&
    isAssignable(engine, defaultInstanceOf(engine, cls), defaultInstanceOf(engine, protocol))
  );
}

export interface Method extends DeclaredReferent {
  readonly declaration: FunctionDeclaration;
}

/** Of a class's own body: the getter of each property, and the last definition of any other method. */
export function overridableMethodsOf(engine: Engine, cls: Handle, isWanted: (name: string) => boolean): Method[] {
  const module = moduleOf(cls);
  return [...(classScopeOf(engine, cls)?.symbols.values() ?? [])].flatMap(({ name, declarations }) => {
    const [first] = declarations;
    if (!first || !isWanted(name)) return [];
    const declaration = isMarked(engine, declared(module, first), 'property') ? first : declarations.at(-1)!;
    if (declaration.kind !== 'function') return [];
    const method: Method = { kind: 'declaration', module, declaration };
    return isMarked(engine, method, 'final') ? [] : method;
  });
}

/** What a member overrides in the bases of its class; for a method's parameter, its namesakes there. */
export function overriddenBy(engine: Engine, referent: Referent): DeclaredReferent[] {
  if (referent.kind === 'module') return [];
  const { module, declaration } = referent;
  if (declaration.kind === 'parameter') {
    const method =
      isNamedByCallers(engine, module, declaration.node) && module.bound.declarationAt(declaration.node.parent!);
    const methods = method ? overriddenBy(engine, declared(module, method)) : [];
    return methods.flatMap((each) => parameterOf(each, declaration.name));
  }
  const owner = ownerOf(referent);
  if (!owner || isMangled(declaration.name) || CONSTRUCTORS.has(declaration.name)) return [];
  return ancestorsOf(engine, owner).flatMap((base) => referentsInClass(engine, base, declaration.name));
}

export function isConstructor(name: string): boolean {
  return CONSTRUCTORS.has(name);
}

export function parameterOf({ module, declaration }: DeclaredReferent, name: string): DeclaredReferent[] {
  const parameters = declaration.kind === 'function' ? declaration.node.parameters : [];
  const parameter = parameters.find((each) => each.name.name === name);
  const found = parameter && module.bound.declarationAt(parameter);
  return found ? [declared(module, found)] : [];
}
