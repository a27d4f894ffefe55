/** Who calls whom, and who inherits from whom. What may lie in any file is asked file by file, with a `Target`. */
import { headerOf } from '../infer/classes/header.js';
import { referentsOf } from '../inspect/referents/lookup.js';
import {
  type DeclaredReferent,
  declared,
  ownerOf,
  type Referent,
  referentOfHandle,
} from '../inspect/referents/referent.js';
import { handleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { enclosingBody } from '../syntax/enclosing.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { Node, Span } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { preferSources } from './definition.js';
import { callOf, expressionOf, type File, isDecorator, referenceAt } from './file.js';
import { isOverload, writtenKindOf } from './kinds.js';
import { type Item, itemOf } from './outline.js';
import { occurrencesIn, referencesIn, type Target, targetOf } from './references.js';
import { keyOf, overriddenBy } from './symbol-keys.js';

export interface Calls {
  /** The caller of incoming calls, or the callee of outgoing ones. */
  readonly item: Item;
  /** In the caller's file. */
  readonly spans: Span[];
}

/** The definitions of the given kinds that the name at a cursor refers to. */
export function definitionsAt(file: File, offset: number, kinds: readonly ('class' | 'function')[]): Item[] {
  const node = referenceAt(file, offset);
  const own = node && definitionAt(file, node.start);
  const found = own ? [own] : mainDefinitionsAmong(file, node ? referentsOf(file.engine, file.module, node) : []);
  return found
    .filter(({ declaration }) => kinds.some((kind) => kind === declaration.kind))
    .map(({ module, declaration }) => itemOf(module, declaration));
}

// Calls

/** What must be named to call the definition at an offset: for a constructor, its class as well. */
export function calleeTargetsAt(file: File, offset: number): Target[] {
  const definition = definitionAt(file, offset);
  if (!definition) return [];
  const owner = /^__(init|new)__$/.test(definition.declaration.name) ? ownerOf(definition) : undefined;
  const cls = owner && referentOfHandle(file.engine, owner);
  return [definition, ...(cls ? [cls] : [])].map((each) => targetOf(file.engine, each.declaration.name, [each]));
}

export function incomingCallsIn(file: File, targets: readonly Target[]): Calls[] {
  const uses = targets.flatMap((target) => referencesIn(file, target));
  const calls = uses.filter(({ node, role, referents }) => role !== 'declaration' && isCall(node, referents));
  return grouped(calls.map(({ node, span }) => ({ item: callerOf(file.module, node), span })));
}

/** The calls that the definition at an offset makes, or with none there, the module's own code. */
export function outgoingCallsAt(file: File, offset: number): Calls[] {
  const { engine, module } = file;
  const root = definitionAt(file, offset)?.declaration.node ?? module.file.module;
  const calls: { item: Item; span: Span }[] = [];
  walk(root, (node) => {
    const name = node.kind === 'Name' || (node.kind === 'Identifier' && expressionOf(node) !== node) ? node : undefined;
    const referents = name ? referentsOf(engine, module, name) : [];
    const callees = name && isCall(name, referents) ? mainDefinitionsAmong(file, referents) : [];
    for (const callee of callees) calls.push({ item: itemOf(callee.module, callee.declaration), span: node });
    return node === root || (node.kind !== 'FunctionDef' && node.kind !== 'ClassDef');
  });
  return grouped(calls);
}

/** Using a decorator or a property is a call too. */
function isCall(name: Node, referents: readonly Referent[]): boolean {
  const isProperty = (each: Referent): boolean =>
    each.kind === 'declaration' && writtenKindOf(each.declaration) === 'property';
  return callOf(name) !== undefined || isDecorator(name) || (expressionOf(name) !== name && referents.some(isProperty));
}

function callerOf(module: Module, node: Node): Item {
  let holder = enclosingBody(node);
  while (holder?.kind === 'Lambda') holder = enclosingBody(holder);
  const declaration = holder && module.bound.declarationAt(holder);
  if (declaration) return itemOf(module, declaration);
  return { module, name: module.name, kind: 'module', span: { start: 0, end: 0 }, extent: module.file.module };
}

function grouped(calls: readonly { item: Item; span: Span }[]): Calls[] {
  const groups = new Map<Span, Calls>();
  for (const { item, span } of calls) {
    if (!groups.has(item.extent)) groups.set(item.extent, { item, spans: [] });
    groups.get(item.extent)!.spans.push(span);
  }
  return [...groups.values()];
}

// Inheritance

export function supertypesAt(file: File, offset: number): Item[] {
  const { engine } = file;
  const cls = definitionAt(file, offset);
  const bases = cls?.declaration.kind === 'class' ? headerOf(engine, handleOf(cls.module, cls.declaration)).bases : [];
  const referents = bases.flatMap(({ of }) => referentOfHandle(engine, of) ?? []);
  return mainDefinitionsAmong(file, referents).map(({ module, declaration }) => itemOf(module, declaration));
}

/** The classes in one file that have the target among their bases. */
export function subtypesIn(file: File, target: Target): Item[] {
  const { module } = file;
  return referencesIn(file, target).flatMap(({ node }) => {
    let base = expressionOf(node);
    if (base.parent?.kind === 'Subscript' && base.parent.value === base) base = base.parent;
    const argument = base.parent;
    const isBase = argument?.kind === 'Argument' && !argument.name && argument.parent?.kind === 'ClassDef';
    const declaration = isBase ? module.bound.declarationAt(argument.parent!) : undefined;
    return declaration ? itemOf(module, declaration) : [];
  });
}

/** The member at a cursor alone, without what it overrides. */
export function memberTargetAt(file: File, offset: number): Target | undefined {
  const node = referenceAt(file, offset);
  const members = (node ? referentsOf(file.engine, file.module, node) : []).filter(
    (each): each is DeclaredReferent => each.kind === 'declaration' && ownerOf(each) !== undefined,
  );
  const name = members[0]?.declaration.name;
  return name ? { ...targetOf(file.engine, name, members), keys: new Set(members.map(keyOf)) } : undefined;
}

/** The members in one file that override the target. */
export function overridesIn(file: File, target: Target): Item[] {
  const { engine, module } = file;
  return occurrencesIn(file, target).flatMap(({ node, role }) => {
    const declaration =
      role === 'declaration' && module.bound.declarationAt(node.kind === 'Name' ? node : node.parent!);
    const bases = declaration ? overriddenBy(engine, declared(module, declaration)) : [];
    return declaration && bases.some((base) => target.keys.has(keyOf(base))) ? itemOf(module, declaration) : [];
  });
}

function definitionAt({ module }: File, offset: number): DeclaredReferent | undefined {
  const { kind, parent } = smallestNodeCovering(module.file, offset, offset + 1);
  const isDefinition = kind === 'Identifier' && (parent?.kind === 'FunctionDef' || parent?.kind === 'ClassDef');
  const declaration = isDefinition ? module.bound.declarationAt(parent) : undefined;
  return declaration && declared(module, declaration);
}

/** One class or function for each symbol: in the source, and the implementation rather than an overload. */
function mainDefinitionsAmong(file: File, referents: readonly Referent[]): DeclaredReferent[] {
  const chosen = new Map<string, DeclaredReferent>();
  for (const referent of preferSources(file, referents)) {
    if (referent.kind !== 'declaration' || !/^(class|function)$/.test(referent.declaration.kind)) continue;
    const earlier = chosen.get(keyOf(referent));
    if (!earlier || isOverload(earlier.declaration.node)) chosen.set(keyOf(referent), referent);
  }
  return [...chosen.values()];
}
