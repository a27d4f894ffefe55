/** Assignability from and to unions. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { isGradual, isNone } from '../../types/predicates.js';
import { typeVariablesIn } from '../../types/substitute.js';
import { Contains, type Type, type UnionType } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { valuesOfVariable } from '../classes/generics.js';
import { printType } from '../print.js';
import { relate } from './assignable.js';
import { casesOf } from './cases.js';
import { widestClassOf } from './class-objects.js';
import { because, type Relation, relatePart, tentatively } from './relation.js';

export function relateFromUnion(relation: Relation, source: UnionType, target: Type): boolean {
  return source.args.every((member) =>
    relatePart(
      relation,
      () => relate(relation, member, target),
      (inner) => `it may be "${printType(relation.engine, member)}"${because(inner)}`,
    ),
  );
}

export function relateToUnion(relation: Relation, source: Type, target: Type): boolean {
  const { engine, solver } = relation;
  const members = membersOf(target);
  if (target.kind === 'union') {
    if (hasMember(engine, target, source)) return true;
    const isOpen = solver !== undefined && ((source.flags | target.flags) & Contains.TypeVar) !== 0;
    const candidates = isOpen ? inOrderOfPreference(relation, source, members) : members;
    for (const member of candidates) {
      if (isOpen ? tentatively(relation, () => relate(relation, source, member)) : relate(relation, source, member)) {
        return true;
      }
    }
    // The cause is worth telling only where one member was plainly meant.
    const [meant, rival] = members.filter((member) =>
      members.length === 2 && members.some(isNone) ? !isNone(member) : member.of === source.of,
    );
    relation.cause = undefined;
    if (relation.explains && meant && !rival) tentatively(relation, () => relate(relation, source, meant));
  }
  if (source.kind === 'typeVar') return relate(relation, valuesOfVariable(engine, source), target);
  if (source.kind === 'class' && source.of.kind === 'typeVar') {
    return relate(relation, widestClassOf(engine, source.of), target);
  }
  if (source.kind !== 'instance' || !members.some((member) => member.of === source.of)) return false;
  return casesOf(engine, source)?.every((one) => relate(relation, one, target)) ?? false;
}

/** No error may follow from a loose union, though what fits still teaches the solver. */
export function relateLoosely(relation: Relation, source: Type, target: Type): true {
  for (const member of membersOf(source)) {
    const fits = tentatively(relation, () =>
      target.kind === 'union' ? relateToUnion(relation, member, target) : relate(relation, member, target),
    );
    if (!fits) relation.excuses++;
  }
  return true;
}

const LARGE_UNION = 12;

function hasMember(engine: Engine, union: UnionType, type: Type): boolean {
  if (union.args.length < LARGE_UNION) return union.args.includes(type);
  return remember(engine, 'memberSet', union, '', () => new Set(union.args)).has(type);
}

/**
 * For `None | T | list[T]`, a value goes to a fixed member if it can, and to a bare variable only if it must.
 * Its own class comes before others, and a more particular pattern before a plainer one.
 */
function inOrderOfPreference(relation: Relation, source: Type, members: readonly Type[]): readonly Type[] {
  const { engine, solver } = relation;
  const isOpen = (type: Type): boolean =>
    (type.flags & Contains.TypeVar) !== 0 && typeVariablesIn(engine, type).some((one) => solver!.boundsOf(one));
  const rankOf = (member: Type): number => {
    if (isGradual(member)) return 4;
    if (solver!.boundsOf(member)) return 3;
    if (member.of === source.of) return isOpen(member) ? 0 : -1;
    return isOpen(member) ? 2 : 1;
  };
  const ranked = members.map((member) => ({ member, rank: rankOf(member) }));
  return ranked.sort((a, b) => a.rank - b.rank || b.member.depth - a.member.depth).map(({ member }) => member);
}
