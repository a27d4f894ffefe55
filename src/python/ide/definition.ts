/** Going from a name to where it, or its type, is declared. */

import { calledSignaturesOf } from '../infer/answers.js';
import { sourcesBehind } from '../inspect/docstrings.js';
import { isMarked } from '../inspect/marks.js';
import { unionMembersOf } from '../inspect/members.js';
import { likelyReferentsOf, likelyTypeOf } from '../inspect/observed.js';
import { callOf, madePartAt } from '../inspect/reference-at.js';
import type { Reference } from '../inspect/referents/lookup.js';
import { referentOfHandle } from '../inspect/referents/referent.js';
import { keyOf } from '../inspect/symbol-id.js';
import type { Engine } from '../program/engine.js';
import { declarationOf, moduleOf } from '../program/handles.js';
import { distinct, type Referent } from '../program/referent.js';
import type { Handle } from '../types/handle.js';
import { isNone, signaturesOf } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { type File, type Location, locationOf } from './file.js';

/** In the source, where a stub has one. */
export function definitionsOf(file: File, node: Reference, offset = node.start): Location[] {
  const referents = madePartAt(file, offset)?.referents ?? likelyReferentsOf(file.engine, file.module, node);
  // A parameter that asks for a fixture leads there, and not to itself.
  const sources = preferSources(
    file,
    node.parent?.kind === 'Parameter' && node.kind === 'Identifier' ? referents.slice(-1) : referents,
  );
  const bodies = sources.filter((referent) => !isMarked(file.engine, referent, 'overload'));
  return locationsOf(bodies.length > 0 ? bodies : calledAmong(file, node, sources));
}

/** What the checker reads: the stub, and of several overloads the one that is called. */
export function declarationsOf(file: File, node: Reference): Location[] {
  return locationsOf(calledAmong(file, node, likelyReferentsOf(file.engine, file.module, node)));
}

export function typeDefinitionsOf(file: File, node: Reference): Location[] {
  const { engine, module } = file;
  const type = likelyTypeOf(engine, module, node);
  const members = type ? unionMembersOf(engine, type) : [];
  // Nobody who asks about `Item | None` wants `NoneType`.
  const telling = members.length > 1 ? members.filter((member) => !isNone(member)) : members;
  return locationsOf(
    preferSources(
      file,
      telling.flatMap((member) => referentsOfType(engine, member)),
    ),
  );
}

export function preferSources({ engine, finder }: File, referents: readonly Referent[]): Referent[] {
  return distinct(
    referents.flatMap((referent) => {
      const sources = sourcesBehind(engine, finder, referent);
      return sources.length > 0 ? sources : referent;
    }),
  );
}

/** The first declaration of each, but an implementation rather than an overload. */
export function oneForEachSymbol<Found extends Referent>(engine: Engine, referents: readonly Found[]): Found[] {
  if (referents.length < 2) return [...referents];
  const chosen = new Map<string, Found>();
  for (const referent of referents) {
    const key = keyOf(engine, referent);
    const earlier = chosen.get(key);
    if (!earlier || (isMarked(engine, earlier, 'overload') && !isMarked(engine, referent, 'overload')))
      chosen.set(key, referent);
  }
  return [...chosen.values()];
}

function locationsOf(referents: readonly Referent[]): Location[] {
  return referents.flatMap((referent) => locationOf(referent) ?? []);
}

function calledAmong({ engine, module }: File, node: Reference, referents: readonly Referent[]): readonly Referent[] {
  const call = callOf(node);
  const isOverloaded = call && referents.some((each) => isMarked(engine, each, 'overload'));
  if (!isOverloaded || module.bound.isRuledOut(call)) return referents;
  const called = calledSignaturesOf(engine, module, call).map(
    ({ of }) => of.declaration && declarationOf(engine, of.declaration),
  );
  const chosen = referents.filter((each) => each.kind === 'declaration' && called.includes(each.declaration));
  return chosen.length > 0 ? chosen : referents;
}

function referentsOfType(engine: Engine, type: Type): Referent[] {
  const ofHandle = (handle: Handle | undefined): Referent[] => {
    if (handle?.anchor.kind === 'intersection') return handle.anchor.bases.flatMap(({ of }) => ofHandle(of));
    const referent = handle && referentOfHandle(engine, handle);
    return referent ? [referent] : [];
  };
  switch (type.kind) {
    case 'instance':
    case 'property':
      return ofHandle(type.of);
    case 'class':
      return referentsOfType(engine, type.of);
    case 'typeVar':
      return ofHandle(type.of.declaration);
    case 'function':
    case 'overloaded':
      return ofHandle(signaturesOf(type)[0]?.of.declaration);
    case 'module':
      return [{ kind: 'module', module: moduleOf(type.of) }];
    default:
      return [];
  }
}
