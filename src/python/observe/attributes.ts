/** What an attribute holds: all that is stored in it, by its class, by the classes that mix it in, and from outside. */

import { readMember } from '../infer/classes/access.js';
import { defaultInstanceOf } from '../infer/classes/generics.js';
import { isSubclass } from '../infer/classes/header.js';
import { findMember, genericTypeOf, ownMemberOf } from '../infer/classes/members.js';
import { exportedSymbol } from '../infer/names/lookup.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { isStoredTo, isSuperCall } from '../syntax/idioms.js';
import type { Attribute, Expression } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { isFunctionLike, isNone } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { fillsOf } from './containers.js';
import { aside, type Clue, clueFrom, conclude, consult, type Finding, type Site, tells } from './evidence.js';
import { observe } from './expressions.js';
import { kinOf, ownersOf } from './families.js';
import { guessFromUses, widenedByUses } from './guesses/uses.js';
import { observeConstructed } from './instances.js';
import { attributesNamed, mentionsWithin, Spelling, wholeOf } from './mentions.js';
import { alternativesOf, instancesOf, isOpen, isTelling, merge } from './merge.js';
import { observeResult, observeResultOf } from './returns.js';
import { mayGuess, type View } from './rounds.js';
import { observeAssigned, observeSymbol } from './variables.js';

export function observeAttribute(view: View, module: Module, { value, member }: Attribute): Type {
  if (isSuperCall(value)) return view.engine.types.unknown;
  return (
    observeConstructed(view, module, value, member.name) ??
    observeMember(view, module, observe(view, module, value), member.name)
  );
}

/** `home` is where the member is read. */
export function observeMember(view: View, home: Module, receiver: Type, name: string): Type {
  const { engine } = view;
  const types = alternativesOf(engine, receiver).flatMap((each): Type[] => {
    if (isNone(each)) return [];
    const plain = readMember(engine, each, name) ?? engine.types.unknown;
    if (!isOpen(plain) || isFunctionLike(plain)) return [plain];
    if (each.kind === 'module') {
      const located = exportedSymbol(engine, moduleOf(each.of), name);
      return located ? [observeSymbol(view, located)] : [];
    }
    const cls = holderOf(each);
    const member = cls && findMember(engine, cls, name);
    if (!cls || (member?.owner.module.isLibrary && isTelling(plain))) return [plain];
    const near = cls.module.isLibrary ? home : moduleOf(cls);
    return [consult(view, `attribute ${name}`, cls, near, (inner) => findAttribute(inner, near, cls, name)), plain];
  });
  return merge(engine, types);
}

/** The class whose members a value offers. */
export function holderOf(type: Type): Handle | undefined {
  const instance = type.kind === 'class' ? type.of : type;
  return instance.kind === 'instance' && !isNone(instance) ? instance.of : undefined;
}

/** Those of the attributes whose receiver may be an instance of the class, or the class itself. */
export function attributesOn(view: View, cls: Handle, attributes: readonly Site<Attribute>[]): Site<Attribute>[] {
  const { engine } = view;
  const kin = kinOf(engine, cls);
  return attributes.filter((site) => {
    const { module, node } = site;
    const receiver = aside(view, site, () => observe(view, module, node.value));
    const holders = alternativesOf(engine, receiver).flatMap((each) => holderOf(each) ?? []);
    if (holders.length > 0) return holders.some((holder) => kin.has(holder) || isSubclass(engine, holder, cls));
    const owners = ownersOf(engine, module, node.member.name);
    return owners.length > 0 && owners.every((owner) => kin.has(owner));
  });
}

export function storesNamed(engine: Engine, home: Module, name: string): Site<Attribute>[] {
  return attributesNamed(engine, home, name, Spelling.stored).filter(({ node }) => isStoredTo(node));
}

export function storesOf(view: View, home: Module, cls: Handle, name: string): Clue[] {
  return attributesOn(view, cls, storesNamed(view.engine, home, name))
    .slice(0, Limit.callers)
    .map((site) => clueFrom(view, 'store', site, () => observeAssigned(view, site.module, site.node)));
}

function findAttribute(view: View, home: Module, cls: Handle, name: string): Finding {
  const { engine } = view;
  const clues = [...declaredIn(view, home, cls, name), ...storesOf(view, home, cls, name)];
  const type = merge(
    engine,
    clues.map((clue) => clue.type),
  );
  clues.push(
    ...fillsOf(view, type, () => attributesOn(view, cls, attributesNamed(engine, home, name, Spelling.filled))),
  );
  clues.push(...widenedByUses(view, clues, () => readsInClass(engine, cls, name)));
  if (clues.length === 0) clues.push(...servedByHook(view, cls));
  const [first] = clues;
  if (!tells(clues) && first && mayGuess(view))
    clues.push(...guessFromUses(view, first, name, readsInClass(engine, cls, name)));
  return conclude(engine, { kind: 'attribute', name: `${cls.name}.${name}`, site: first }, clues);
}

/** What the bodies of the class and of its kin give the name: a value, a method or a property. */
function declaredIn(view: View, home: Module, cls: Handle, name: string): Clue[] {
  const { engine } = view;
  const kin = kinOf(engine, cls);
  const own = findMember(engine, cls, name)?.owner;
  const others = ownersOf(engine, home, name).filter(
    (owner) => kin.has(owner) && !(own && isSubclass(engine, own, owner)),
  );
  return (own ? [own, ...others] : others).slice(0, Limit.callers).flatMap((owner) => {
    const member = ownMemberOf(engine, owner, name);
    const module = moduleOf(owner);
    const node = member?.symbol?.declarations[0]?.node;
    if (!member?.symbol || !node || module.isLibrary) return [];
    const { symbol } = member;
    return clueFrom(
      view,
      owner === own ? 'assignment' : 'subclass',
      { module, node: 'name' in node && node.kind !== 'Name' ? node.name : node },
      () => {
        const declared = genericTypeOf(engine, member);
        const getter = declared.kind === 'property' ? declared.args[0] : undefined;
        if (getter) return getter.kind === 'function' ? observeResult(view, getter) : engine.types.unknown;
        const plain = readMember(engine, defaultInstanceOf(engine, owner), name) ?? engine.types.unknown;
        if (!isOpen(plain) || isFunctionLike(plain)) return plain;
        // `@cached_property`, and its like that we cannot read.
        if (node.kind === 'FunctionDef') return observeResultOf(view, module, node);
        return merge(engine, [withoutDescriptors(engine, observeSymbol(view, { module, symbol })), plain]);
      },
    );
  });
}

function withoutDescriptors(engine: Engine, type: Type): Type {
  const isDescriptor = instancesOf(engine, type).some(({ of }) => findMember(engine, of, '__get__'));
  return isDescriptor || type.kind === 'property' ? engine.types.unknown : type;
}

function servedByHook(view: View, cls: Handle): Clue[] {
  const member = findMember(view.engine, cls, '__getattr__');
  const node = member?.symbol?.declarations[0]?.node;
  if (node?.kind !== 'FunctionDef' || member!.owner.module.isLibrary) return [];
  const module = moduleOf(member!.owner);
  return [
    {
      ...clueFrom(view, 'return', { module, node: node.name }, () => observeResultOf(view, module, node)),
      isGuess: true,
    },
  ];
}

/** Each `self.name` in the class. */
function readsInClass(engine: Engine, cls: Handle, name: string): Site<Expression>[] {
  const module = moduleOf(cls);
  const holder = module.isLibrary ? undefined : nodeOf(engine, cls);
  return (holder ? mentionsWithin(module, holder, name, Spelling.member) : [])
    .map(wholeOf)
    .flatMap((node) =>
      node.kind === 'Attribute' && node.value.kind === 'Name' && node.value.name === 'self' ? { module, node } : [],
    );
}
