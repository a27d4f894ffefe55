/** Unannotated descriptors that stand in for `property`, as most libraries' own `cached_property` does. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { FunctionDef } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import type { InstanceType, Type } from '../../types/type.js';
import { signatureOf } from '../declarations/function.js';
import { returnTypeOf } from '../declarations/returns.js';
import { nominalInstanceOf } from './generics.js';
import { findMember, type Member, specializeMember } from './members.js';
import { storedAttributeOf } from './stored-attributes.js';

/** What the method that `descriptor` decorates returns, if reading it on `receiver` comes down to calling that. */
export function readHandMadeProperty(
  engine: Engine,
  member: Member,
  descriptor: InstanceType,
  receiver: Type,
): Type | undefined {
  const method = lastFunctionOf(member);
  if (method?.decorators.length !== 1 || method.parameters.length !== 1) return undefined;
  const argument = remember(engine, 'getterArgument', descriptor, '', () => getterArgumentOf(engine, descriptor));
  if (!argument || (argument === 'instance' && receiver.kind === 'class')) return undefined;
  const self = receiver.kind === 'class' ? receiver.of : receiver;
  const instance = nominalInstanceOf(engine, self);
  const signature = signatureOf(engine, moduleOf(member.owner), method);
  const getter = instance && specializeMember(engine, member, signature, instance, self);
  return getter?.kind === 'function' ? returnTypeOf(engine, getter) : undefined;
}

/** What `__get__` passes to a function that the descriptor has stored: `self.getter(instance)`. */
function getterArgumentOf(engine: Engine, descriptor: InstanceType): 'instance' | 'owner' | undefined {
  const hook = findMember(engine, descriptor.of, '__get__', { onClass: true });
  const node = hook && lastFunctionOf(hook);
  if (!node || node.returns) return undefined;
  moduleOf(hook.owner).units.readBody(node);
  const [self, instance, owner] = node.parameters.map(({ name }) => name.name);
  const passed = new Set<string | undefined>();
  walk(node, (part) => {
    if (part.kind !== 'Call' || part.callee.kind !== 'Attribute' || part.args.length !== 1) return;
    const { value: object, member } = part.callee;
    const argument = part.args[0]!.value;
    const isOwn = object.kind === 'Name' && object.name === self;
    if (isOwn && holdsGetter(engine, descriptor, member.name) && argument.kind === 'Name') passed.add(argument.name);
  });
  if (passed.has(instance)) return 'instance';
  return passed.has(owner) ? 'owner' : undefined;
}

function holdsGetter(engine: Engine, descriptor: InstanceType, name: string): boolean {
  const member = findMember(engine, descriptor.of, name);
  const holder = member && nodeOf(engine, member.owner);
  if (!member || holder?.kind !== 'ClassDef') return false;
  return name === 'fget' || storedAttributeOf(engine, moduleOf(member.owner), holder, name) !== undefined;
}

function lastFunctionOf({ symbol }: Member): FunctionDef | undefined {
  const declaration = symbol?.declarations.at(-1);
  return declaration?.kind === 'function' ? declaration.node : undefined;
}
