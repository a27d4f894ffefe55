/** Members that nothing declares, and that a `__getattr__` serves at run time. */

import { computedTypeOf } from '../infer/answers.js';
import type { Engine } from '../program/engine.js';
import type { Referent } from '../program/referent.js';
import { enclosingClass } from '../syntax/enclosing.js';
import { isNone } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { overriddenBy } from './inheritance.js';
import { alternativesOf, mayHaveAnyMember, memberNamed } from './members.js';
import { lookUpSymbol, type NameSpace, type NameSpaces } from './names.js';
import { isGuessed, observedTypeOf } from './observed.js';
import { nameOf, type ProjectModule, receiverOf } from './reference-at.js';
import { namesakesIn, type Occurrence } from './references.js';
import { type Reference, referentsOfMember } from './referents/lookup.js';
import type { UnsureOccurrence } from './sightings.js';
import { keyOf, qualifiedNameOf } from './symbol-id.js';
import { type NamedSymbol, typeOfNamedSymbol } from './symbols.js';

/** Plain data, like a `Target`. */
export interface Served {
  readonly name: string;
  /** Of the `__getattr__`. */
  readonly keys: readonly string[];
}

/** Undefined unless the holder has a `__getattr__`. */
export function servedBy(engine: Engine, holder: NamedSymbol, name: string): Served | undefined {
  const keys = serversOf(engine, typeOfNamedSymbol(engine, holder)).map((each) => keyOf(engine, each));
  return keys.length > 0 ? { name, keys } : undefined;
}

/** For a dotted name that nothing declares. */
export function lookUpServed<Space extends NameSpace>(
  workspace: NameSpaces<Space>,
  home: Space,
  dottedName: string,
): Served | undefined {
  const [holderName, name] = splitMember(dottedName) ?? [];
  const holder = holderName ? lookUpSymbol(workspace, home, holderName) : undefined;
  return holder?.symbol && servedBy(holder.project.engine, holder.symbol, name!);
}

export function splitMember(dottedName: string): [holder: string, member: string] | undefined {
  const [, holder, member] = /^(.+)\.(\p{ID_Continue}+)$/u.exec(dottedName) ?? [];
  return holder && member ? [holder, member] : undefined;
}

/** A use is sure where the receiver is known to have that `__getattr__`. */
export function servedUsesIn(file: ProjectModule, served: Served): { sure: Occurrence[]; unsure: UnsureOccurrence[] } {
  const { engine, module } = file;
  const isServer = (referent: Referent): boolean =>
    [referent, ...overriddenBy(engine, referent)].some((each) => served.keys.includes(keyOf(engine, each)));
  const serves = (type: Type): boolean => serversOf(engine, type).some(isServer);
  const [sure, unsure]: [Occurrence[], UnsureOccurrence[]] = [[], []];
  for (const occurrence of namesakesIn(file, served.name)) {
    if (occurrence.referents.length > 0) continue;
    const receiver = receiverOf(occurrence.node);
    const type = receiver && computedTypeOf(engine, module, receiver);
    if (!type) {
      // Such a class often lists the names that it serves.
      if (serversAround(file, occurrence.node).some(isServer)) unsure.push({ ...occurrence, observed: undefined });
    } else if (serves(type) && alternativesOf(engine, type).every((each) => isNone(each) || serves(each))) {
      sure.push(occurrence);
    } else if (serves(type) || mayHaveAnyMember(engine, type)) {
      // A guess from the names that are used on a value would know only of declared ones.
      const seen = isGuessed(engine, module, receiver) ? undefined : observedTypeOf(engine, module, receiver);
      unsure.push({ ...occurrence, observed: seen && (serves(seen) ? 'target' : 'other') });
    }
  }
  return { sure, unsure };
}

/**
 * Whether an attribute that its receiver's type lacks may be some other class's. The value may be of a subclass, or have a
 * `__getattr__` of the project's, which hands it on. What a library's `__getattr__` serves is that library's.
 */
export function mayComeFromElsewhere({ engine, module }: ProjectModule, node: Reference): boolean {
  const receiver = receiverOf(node);
  const type = receiver && computedTypeOf(engine, module, receiver);
  const lacks = (each: Type): boolean =>
    each.kind !== 'module' &&
    !isNone(each) &&
    !memberNamed(engine, each, nameOf(node)) &&
    !serversOf(engine, each).some((server) => server.module.isLibrary);
  return type !== undefined && alternativesOf(engine, type).some(lacks);
}

function serversOf(engine: Engine, receiver: Type): Referent[] {
  // Typeshed gives one to all modules, which they do not have.
  return referentsOfMember(engine, receiver, '__getattr__').filter(
    (each) => qualifiedNameOf(each) !== 'types.ModuleType.__getattr__',
  );
}

/** Of the class that holds a string. */
function serversAround({ engine, module }: ProjectModule, node: Reference): Referent[] {
  const cls = node.kind === 'String' ? enclosingClass(node) : undefined;
  const type = cls && computedTypeOf(engine, module, cls.name);
  return type ? serversOf(engine, type) : [];
}
