/** Who calls whom, and who inherits from whom. What may lie in any file is asked file by file, with a `Target`. */

import { callerOf, callSitesIn } from '../inspect/calls/sites.js';
import { ancestorsOf, basesOf, overriddenBy } from '../inspect/inheritance.js';
import { isMarked } from '../inspect/marks.js';
import { observedReferentsOf } from '../inspect/observed.js';
import { callOf, expressionOf, isDecorator, referenceAt } from '../inspect/reference-at.js';
import { occurrencesIn, referencesIn, type Target, targetOf } from '../inspect/references.js';
import { referentsOf } from '../inspect/referents/lookup.js';
import { ownerOf, referentOfHandle } from '../inspect/referents/referent.js';
import { idOf, idOfHandle, keyOf, type SymbolId } from '../inspect/symbol-id.js';
import type { Engine } from '../program/engine.js';
import { handleOf } from '../program/handles.js';
import { type DeclaredReferent, declared, type Referent } from '../program/referent.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { Node, Span } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { oneForEachSymbol, preferSources } from './definition.js';
import type { File } from './file.js';
import { type Item, itemOf } from './outline.js';

export interface Calls {
  /** The caller of incoming calls, or the callee of outgoing ones. */
  readonly item: Item;
  /** In the caller's file. */
  readonly spans: Span[];
  /** Only observed types lead to the callee. */
  isObserved: boolean;
}

/** The definitions of the given kinds that the name at a cursor refers to. */
export function definitionsAt(file: File, offset: number, kinds: readonly ('class' | 'function')[]): Item[] {
  const node = referenceAt(file, offset);
  const own = node && definitionAt(file, node.start);
  const found = own ? [own] : mainDefinitionsAmong(file, node ? referentsOf(file.engine, file.module, node) : []);
  return found
    .filter(({ declaration }) => kinds.some((kind) => kind === declaration.kind))
    .map((each) => itemOf(file.engine, each));
}

// Calls

/** A definition whose callers are looked for. */
export interface Callee {
  readonly id: SymbolId;
  /** A class, or its `__init__` or `__new__`. */
  readonly isConstructor: boolean;
  /** What a file mentions if it calls this by name: for a constructor, its class as well. */
  readonly mentions: readonly Target[];
}

export function calleeAt(file: File, offset: number): Callee | undefined {
  const definition = definitionAt(file, offset);
  return definition && calleeOf(file.engine, definition);
}

export function calleeOf(engine: Engine, definition: DeclaredReferent): Callee {
  const owner = /^__(init|new)__$/.test(definition.declaration.name) ? ownerOf(definition) : undefined;
  const cls = owner && referentOfHandle(engine, owner);
  return {
    id: idOf(engine, definition),
    isConstructor: owner !== undefined || definition.declaration.kind === 'class',
    mentions: [definition, ...(cls ? [cls] : [])].map((each) => targetOf(engine, each.declaration.name, [each])),
  };
}

/** An editor has no way to mark a doubt, so calls that are only remotely possible are left out. */
export function incomingCallsIn({ engine, module }: File, { id, isConstructor, mentions }: Callee): Calls[] {
  // Nearly every file has an `__init__`, and to find the type of each of its callees is to check it.
  const isByNameOnly = isConstructor && !module.file.text.includes(mentions.at(-1)!.name);
  // Nothing dispatches to a constructor: that of a subclass calls this one only by its own `super()`.
  const sites = callSitesIn(engine, module, id, isByNameOnly ? 'named' : 'all').filter(
    ({ verdict }) => !verdict.isRemote && !(isConstructor && verdict.match === 'override'),
  );
  return grouped(
    sites.map(({ callee, span, verdict }) => ({
      item: itemOf(engine, callerOf(module, callee)),
      span,
      isObserved: verdict.observed === 'target',
    })),
  );
}

/** The calls that the definition at an offset makes, or with none there, the module's own code. */
export function outgoingCallsAt(file: File, offset: number): Calls[] {
  const caller = definitionAt(file, offset) ?? { kind: 'module', module: file.module };
  return outgoingCallsOf(file, caller, (called) => mainDefinitionsAmong(file, called));
}

/** The code of the definitions inside `caller` is not its own. `choose` picks among a callee's declarations. */
export function outgoingCallsOf(
  { engine }: File,
  caller: Referent,
  choose: (called: readonly Referent[]) => Referent[],
): Calls[] {
  const { module } = caller;
  const root = caller.kind === 'module' ? module.file.module : caller.declaration.node;
  const calls: OneCall[] = [];
  walk(root, (node) => {
    if (node.kind === 'Name' || (node.kind === 'Identifier' && expressionOf(node) !== node)) {
      const plain = referentsOf(engine, module, node);
      const isObserved = plain.length === 0;
      const referents = isObserved ? observedReferentsOf(engine, module, node) : plain;
      const callees = isCall(engine, node, referents) ? choose(referents) : [];
      for (const callee of callees) calls.push({ item: itemOf(engine, callee), span: node, isObserved });
    }
    return node === root || (node.kind !== 'FunctionDef' && node.kind !== 'ClassDef');
  });
  return grouped(calls);
}

/** Using a decorator or a property is a call too. */
function isCall(engine: Engine, name: Node, referents: readonly Referent[]): boolean {
  const isProperty = (each: Referent): boolean => isMarked(engine, each, 'property');
  return callOf(name) !== undefined || isDecorator(name) || (expressionOf(name) !== name && referents.some(isProperty));
}

interface OneCall extends Omit<Calls, 'spans'> {
  readonly span: Span;
}

function grouped(calls: readonly OneCall[]): Calls[] {
  const groups = new Map<Span, Calls>();
  for (const { item, span, isObserved } of calls) {
    const group = groups.get(item.extent) ?? { item, spans: [], isObserved };
    groups.set(item.extent, group);
    group.spans.push(span);
    group.isObserved &&= isObserved;
  }
  return [...groups.values()];
}

// Inheritance

export function supertypesAt(file: File, offset: number): Item[] {
  const { engine } = file;
  const cls = definitionAt(file, offset);
  const bases = cls?.declaration.kind === 'class' ? basesOf(engine, handleOf(cls.module, cls.declaration)) : [];
  const referents = bases.flatMap(({ of }) => referentOfHandle(engine, of) ?? []);
  return mainDefinitionsAmong(file, referents).map((each) => itemOf(file.engine, each));
}

/** The classes in one file that have the target among their bases. */
export function subtypesIn(file: File, target: Target): Item[] {
  const { engine, module } = file;
  return referencesIn(file, target).flatMap(({ node }) => {
    let base = expressionOf(node);
    if (base.parent?.kind === 'Subscript' && base.parent.value === base) base = base.parent;
    const argument = base.parent;
    const isBase = argument?.kind === 'Argument' && !argument.name && argument.parent?.kind === 'ClassDef';
    const declaration = isBase ? module.bound.declarationAt(argument.parent!) : undefined;
    return declaration ? itemOf(engine, declared(module, declaration)) : [];
  });
}

/** The classes in one file that derive from the target, at any depth and under any alias. */
export function descendantsIn(file: File, { keys }: Target): Item[] {
  const { engine, module } = file;
  // Found by their text, which spares the parsing of most bodies.
  return [...module.text.matchAll(CLASS_WITH_BASES)].flatMap(({ index, 1: opening }) => {
    const cls = definitionAt(file, index + opening!.length);
    const ancestors = cls?.declaration.kind === 'class' ? ancestorsOf(engine, handleOf(module, cls.declaration)) : [];
    return cls && ancestors.some((each) => keys.has(idOfHandle(engine, each).key)) ? itemOf(engine, cls) : [];
  });
}

const CLASS_WITH_BASES = /(\bclass[\s\\]+)[^\s\\([:]+[\s\\]*[([]/g;

export function memberTargetAt(file: File, offset: number): Target | undefined {
  const node = referenceAt(file, offset);
  return memberTargetOf(file.engine, node ? referentsOf(file.engine, file.module, node) : []);
}

/** A member alone, without what it overrides. Undefined for what is no member. */
export function memberTargetOf(engine: Engine, referents: readonly Referent[]): Target | undefined {
  const members = referents.filter(
    (each): each is DeclaredReferent => each.kind === 'declaration' && ownerOf(each) !== undefined,
  );
  const name = members[0]?.declaration.name;
  return name
    ? { ...targetOf(engine, name, members), keys: new Set(members.map((each) => keyOf(engine, each))) }
    : undefined;
}

/** The members in one file that override the target. */
export function overridesIn(file: File, target: Target): Item[] {
  const { engine, module } = file;
  return occurrencesIn(file, target).flatMap(({ node, role }) => {
    const declaration =
      role === 'declaration' && module.bound.declarationAt(node.kind === 'Name' ? node : node.parent!);
    const bases = declaration ? overriddenBy(engine, declared(module, declaration)) : [];
    return declaration && bases.some((base) => target.keys.has(keyOf(engine, base)))
      ? itemOf(engine, declared(module, declaration))
      : [];
  });
}

function definitionAt({ module }: File, offset: number): DeclaredReferent | undefined {
  const { kind, parent } = smallestNodeCovering(module.file, offset, offset + 1);
  const isDefinition = kind === 'Identifier' && (parent?.kind === 'FunctionDef' || parent?.kind === 'ClassDef');
  const declaration = isDefinition ? module.bound.declarationAt(parent) : undefined;
  return declaration && declared(module, declaration);
}

/** One class or function for each symbol, in the source. */
export function mainDefinitionsAmong(file: File, referents: readonly Referent[]): DeclaredReferent[] {
  const definitions = preferSources(file, referents).filter(
    (each): each is DeclaredReferent => each.kind === 'declaration' && /^(class|function)$/.test(each.declaration.kind),
  );
  return oneForEachSymbol(file.engine, definitions);
}
