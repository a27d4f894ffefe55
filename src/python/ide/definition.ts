/** Going from a name to where it, or its type, is declared. */
import { unfold } from '../infer/annotations/aliases.js';
import { calledSignaturesOf, computedTypeOf } from '../infer/answers.js';
import { sourcesBehind } from '../inspect/docstrings.js';
import { type Reference, referentsOf } from '../inspect/referents/lookup.js';
import { distinct, type Referent, referentOfHandle } from '../inspect/referents/referent.js';
import type { Engine } from '../program/engine.js';
import { declarationOf, moduleOf } from '../program/handles.js';
import type { Handle } from '../types/handle.js';
import { isNone, signaturesOf } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { callOf, type File, type Location, locationOf } from './file.js';
import { isOverload } from './kinds.js';

/** In the source, where a stub has one. */
export function definitionsOf(file: File, node: Reference): Location[] {
  const sources = preferSources(file, referentsOf(file.engine, file.module, node));
  const bodies = sources.filter((referent) => !isOverloadReferent(referent));
  return locationsOf(bodies.length > 0 ? bodies : calledAmong(file, node, sources));
}

/** What the checker reads: the stub, and of several overloads the one that is called. */
export function declarationsOf(file: File, node: Reference): Location[] {
  return locationsOf(calledAmong(file, node, referentsOf(file.engine, file.module, node)));
}

export function typeDefinitionsOf(file: File, node: Reference): Location[] {
  const { engine, module } = file;
  const type = computedTypeOf(engine, module, node);
  const members = type ? membersOf(unfold(engine, type)) : [];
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

function locationsOf(referents: readonly Referent[]): Location[] {
  return referents.flatMap((referent) => locationOf(referent) ?? []);
}

function isOverloadReferent(referent: Referent): boolean {
  return referent.kind === 'declaration' && isOverload(referent.declaration.node);
}

function calledAmong({ engine, module }: File, node: Reference, referents: readonly Referent[]): readonly Referent[] {
  const call = callOf(node);
  if (!call || !referents.some(isOverloadReferent) || module.bound.isRuledOut(call)) return referents;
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
