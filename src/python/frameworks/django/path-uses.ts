/** A path whose names exist may still be put to a use that Django refuses. */

import { headerOf } from '../../infer/classes/header.js';
import { findMember } from '../../infer/classes/members.js';
import type { Context } from '../../infer/context.js';
import { report } from '../../infer/context.js';
import { tryInfer } from '../../infer/expressions/expression.js';
import { printType } from '../../infer/print.js';
import type { Engine } from '../../program/engine.js';
import { likelySpelling } from '../../spelling.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isNone } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { isLoose, membersOf } from '../../types/union.js';
import { unmade } from '../making.js';
import { isAbstractModel, isModel, tablesOf } from './apps.js';
import { fieldsOf, isRelation, primaryKeyOf } from './fields.js';
import type { PathLink } from './lookups.js';
import { MODEL_MEMBERS } from './models.js';
import type { WrittenPath } from './paths.js';

/** `prefetch_related` follows attributes, as `book_set`, and not the names of lookups. */
export function checkPrefetched(cx: Context, model: Type, { node, text }: WrittenPath): void {
  const { engine } = cx;
  const name = text.split('__')[0]!;
  if (model.kind !== 'instance' || !isModel(engine, model.of) || headerOf(engine, model.of).hasUnknownBase) return;
  if (findMember(engine, model.of, name) || findMember(engine, model.of, '__getattr__')) return;
  const message = (): string => {
    const relations = [...fieldsOf(engine, model.of).values()].filter(isRelation).map((field) => field.name);
    const known = [...relations, ...MODEL_MEMBERS.names(engine, unmade(model).of)];
    return `"${model.of.name}" has no relation "${name}"${likelySpelling(name, known)}`;
  };
  report(cx, 'reportUnknownField', node, message);
}

export function checkSelected(cx: Context, { node }: WrittenPath, [first]: readonly PathLink[]): void {
  if (first?.isPlain)
    report(cx, 'reportUnknownField', node, `"${first.field}" is no relation, and cannot be selected as one`);
}

/** Django converts much, so a value is reported only if nothing that it may be can be compared. */
export function checkComparedValue(cx: Context, { node, text }: WrittenPath, links: readonly PathLink[]): void {
  const { engine } = cx;
  const link = links.at(-1);
  const [lookup = 'exact', ...further] = text.split('__').slice(links.length);
  if (node.kind !== 'Identifier' || node.parent?.kind !== 'Argument' || !link?.lookups || further.length > 0) return;
  const { value } = node.parent;
  const given = tryInfer(cx, value).type;
  const isRefused = (each: Type): boolean => each.kind === 'instance' && refuses(engine, link, lookup, each);
  if (isLoose(given) || !membersOf(given).every(isRefused)) return;
  report(cx, 'reportArgumentType', value, () => `The lookup "${text}" cannot take "${printType(engine, given)}"`);
}

const SCALAR = /^(builtins\.(int|float|bool)|decimal\.Decimal|datetime\.\w+|uuid\.UUID)$/;
const CONTAINER = /^builtins\.(list|set|dict)$/;

function refuses(engine: Engine, link: PathLink, lookup: string, given: InstanceType): boolean {
  const name = given.of.standardName ?? '';
  if (lookup === 'isnull') return name === 'builtins.str' || CONTAINER.test(name);
  if (lookup === 'in' || lookup === 'range') return SCALAR.test(name);
  if (!/^(exact|[gl]te?)$/.test(lookup)) return false;
  const target = link.target?.();
  if (target) return isModel(engine, given.of) && areUnrelated(engine, target, unmade(given).of);
  const held =
    (link.isPlain && asInstance(membersOf(link.value()).find((each) => !isNone(each)))?.of.standardName) || '';
  if (/^datetime\.(date|time|datetime)$/.test(held) && /^builtins\.(int|float)$/.test(name)) return true;
  return SCALAR.test(held) && CONTAINER.test(name);
}

/** A proxy, a parent and a child share a table. */
function areUnrelated(engine: Engine, target: Handle, given: Handle): boolean {
  const [wanted, held] = [tablesOf(engine, target), tablesOf(engine, given)];
  const isSure = (cls: Handle): boolean =>
    !cls.module.isLibrary && !isAbstractModel(engine, cls) && !headerOf(engine, cls).hasUnknownBase;
  // A model whose key is a relation is also found by the object at its other end.
  const key = primaryKeyOf(engine, target);
  return isSure(target) && isSure(given) && key?.kind === 'value' && !wanted.some((table) => held.includes(table));
}
