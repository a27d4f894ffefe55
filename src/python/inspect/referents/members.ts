/** The referents of attributes. */

import type { NameSymbol } from '../../binding/scope.js';
import { unfold } from '../../infer/annotations/aliases.js';
import { computedTypeOf } from '../../infer/answers.js';
import { nominalInstanceOf, valuesOfVariable } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { findMember, type MemberSearch, writtenMemberOf } from '../../infer/classes/members.js';
import { resolveReference } from '../../infer/names/resolve.js';
import { handleOfNode, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Referent } from '../../program/referent.js';
import { enclosingClass } from '../../syntax/enclosing.js';
import { isSuperCall } from '../../syntax/idioms.js';
import type * as tree from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { inModule } from './imports.js';
import { ofSymbol, type Search } from './names.js';

export function ofAttribute(search: Search, module: Module, node: tree.Attribute): Referent[] {
  const { value, member } = node;
  const inherited = isSuperCall(value) ? ofSuperMember(search, module, value, member.name) : [];
  return inherited.length > 0 ? inherited : ofMemberOn(search, module, value, member.name, 'itself');
}

function ofSuperMember(search: Search, module: Module, call: tree.Call, name: string): Referent[] {
  const classNode = enclosingClass(call);
  if (!classNode) return [];
  const cls = handleOfNode(module, classNode);
  const named = call.args[0] && computedTypeOf(search.engine, module, call.args[0].value);
  const after = named?.kind === 'class' && named.of.kind === 'instance' ? named.of.of : cls;
  return ofClassMember(search, cls, name, { after });
}

export function ofMemberOn(
  search: Search,
  module: Module,
  holder: tree.Expression,
  name: string,
  on: 'itself' | 'instances',
): Referent[] {
  const { engine } = search;
  const type = computedTypeOf(engine, module, holder);
  const receiver = on === 'instances' && type?.kind === 'class' ? type.of : type;
  const found = receiver ? ofMember(search, receiver, name) : [];
  if (found.length > 0) return found;
  // Code that cannot run has no types, but its dotted names still mean something.
  const resolution = resolveReference(engine, module, holder);
  if (resolution.kind === 'module') return inModule(search, resolution.module, name);
  const node = resolution.kind === 'declaration' ? resolution.declaration.node : undefined;
  const classNode = node?.kind === 'Parameter' && isReceiver(node) ? enclosingClass(node) : node;
  return classNode?.kind === 'ClassDef' && resolution.kind === 'declaration'
    ? ofClassMember(search, handleOfNode(resolution.module, classNode), name)
    : [];
}

function isReceiver({ name }: tree.Parameter): boolean {
  return name.name === 'self' || name.name === 'cls';
}

export function ofMember(search: Search, receiver: Type, name: string): Referent[] {
  const { engine } = search;
  return membersOf(unfold(engine, receiver)).flatMap((type): Referent[] => {
    if (type.kind === 'typeVar') return ofMember(search, valuesOfVariable(engine, type), name);
    let own: Referent[] = [];
    if (type.kind === 'module') own = inModule(search, moduleOf(type.of), name);
    if (type.kind === 'class') own = ofMember(search, type.of, name);
    const instance = own.length > 0 ? undefined : nominalInstanceOf(engine, type);
    return instance ? ofClassMember(search, instance.of, name) : own;
  });
}

export function ofClassMember(search: Search, cls: Handle, name: string, where: MemberSearch = {}): Referent[] {
  const { engine } = search;
  const member = findMember(engine, cls, name, where);
  if (member?.origin) return ofSymbol(search, member.origin);
  // What the engine makes of a field, such as an enum's member, stands in for the declaration that was written.
  const owners = member && !member.synthesized ? [member.owner] : headerOf(engine, cls).mro.map(({ of }) => of);
  const candidates = member?.synthesized ? owners.slice(owners.indexOf(member.owner)) : owners;
  for (const owner of where.after && !member ? [] : candidates) {
    const written = writtenMemberOf(engine, owner, name);
    const symbols = [written?.symbol, written?.stored].filter((each): each is NameSymbol => each !== undefined);
    if (written) return symbols.flatMap((symbol) => ofSymbol(search, { module: moduleOf(owner), symbol }));
  }
  return [];
}
