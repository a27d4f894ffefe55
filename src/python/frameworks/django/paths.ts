/** Which keywords and strings of a call are paths through a model. */

import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { elementsOf } from '../../syntax/idioms.js';
import type { Call, Expression, Identifier, StringLiteral } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { handleCalledBy, isFrom } from '../library.js';

export interface WrittenPath {
  readonly node: Identifier | StringLiteral;
  /** Without the `-` of a descending order. */
  readonly text: string;
  /** A `lookup` is followed through relations; a `value` is given to one field; a `hint` may name any attribute. */
  readonly role: 'lookup' | 'value' | 'hint';
}

const TAKES_LOOKUPS = /^(a?get|filter|exclude|a?(get|update)_or_create|a?get_(object|list)_or_404)$/;
const TAKES_VALUES = /^(a?create|a?update|__init__)$/;
const TAKES_NAMES = /^(order_by|values|values_list|only|defer|select_related|distinct|a?earliest|a?latest)$/;
const TAKES_EXPRESSIONS = /^(annotate|alias|a?aggregate)$/;
/** Their first argument names a field. */
const NAMING_EXPRESSIONS = /^(F|Count|Sum|Avg|Min|Max|Lower|Upper|Length)$/;

/** The role of a method's keywords. */
export function roleOfKeywords(method: string): WrittenPath['role'] | undefined {
  return TAKES_LOOKUPS.test(method) ? 'lookup' : TAKES_VALUES.test(method) ? 'value' : undefined;
}

export function takesNames(method: string): boolean {
  return TAKES_NAMES.test(method);
}

export function pathsIn(engine: Engine, module: Module, method: string, { args }: Call): WrittenPath[] {
  const role = roleOfKeywords(method);
  return args.flatMap(({ name, star, value }, index): WrittenPath[] => {
    if (star) return [];
    if (/^(update_)?fields$/.test(name?.name ?? '') || (index === 1 && method.endsWith('bulk_update')))
      return /^a?(save|refresh_from_db|bulk_update)$/.test(method)
        ? (elementsOf(value) ?? []).flatMap((each) => pathOfString(each, 'lookup'))
        : [];
    if (/^(create_)?defaults$/.test(name?.name ?? '') && method.endsWith('_or_create'))
      return value.kind === 'Dict' ? value.entries.flatMap(({ key }) => pathOfString(key, 'value')) : [];
    const inner =
      role || takesNames(method) || TAKES_EXPRESSIONS.test(method) ? pathsInExpression(engine, module, value) : [];
    if (name)
      return role && !/^(_|through_defaults$)/.test(name.name)
        ? [{ node: name, text: name.name, role }, ...inner]
        : inner;
    const isNamed = takesNames(method) || (index === 0 && /^date(time)?s$/.test(method));
    return isNamed || method === 'prefetch_related'
      ? [...pathOfString(value, isNamed ? 'lookup' : 'hint'), ...inner]
      : inner;
  });
}

export function pathOfString(node: Expression | undefined, role: WrittenPath['role']): WrittenPath[] {
  // An order may also be `?`, or a column of SQL.
  return node?.kind === 'String' && /^-?\w+$/.test(node.value)
    ? [{ node, text: node.value.replace(/^-/, ''), role }]
    : [];
}

/** In `Q(...) | ~Q(...)` and `F("price") * 2`. */
function pathsInExpression(engine: Engine, module: Module, node: Expression): WrittenPath[] {
  const paths: WrittenPath[] = [];
  walk(node, (part) => {
    if (part.kind !== 'Call') return part.kind === 'Binary' || part.kind === 'Unary' || part.kind === 'Argument';
    const called = handleCalledBy(engine, module, part.callee);
    if (!isFrom(called, 'django') || called!.parent || !/^django\.db\.models\b/.test(called!.module.name)) return false;
    if (NAMING_EXPRESSIONS.test(called!.name)) paths.push(...pathOfString(part.args[0]?.value, 'lookup'));
    for (const { name } of /^(Q|When)$/.test(called!.name) ? part.args : [])
      if (name && !/^(_|then$|condition$)/.test(name.name)) paths.push({ node: name, text: name.name, role: 'lookup' });
    return true;
  });
  return paths;
}
