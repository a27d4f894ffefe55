/** Calls on managers, querysets and models: the check of the fields that they name, and the rows that they give. */

import { defaultInstanceOf, nominalInstanceOf } from '../../infer/classes/generics.js';
import { findMember, genericTypeOf, specializeMember } from '../../infer/classes/members.js';
import type { Context } from '../../infer/context.js';
import { report } from '../../infer/context.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { FinishedCall } from '../../infer/framework.js';
import { printType } from '../../infer/print.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { boolType, homogeneousTuple, intType, standardInstance, strType, tupleOf } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { likelySpelling } from '../../spelling.js';
import { booleanOf, keywordArgument } from '../../syntax/idioms.js';
import type { Call } from '../../syntax/tree.js';
import { isFunctionLike, isGradual, isTuple, signaturesOf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { loosened } from '../../types/union.js';
import { handleCalledBy, isFrom } from '../library.js';
import { coroutineOf, listOf, orNone, unmade, writtenInitializerOf } from '../making.js';
import type { Written } from '../source.js';
import { textOf } from '../source.js';
import { isModel } from './apps.js';
import { valueOfFieldCall } from './field-values.js';
import { fieldsOf, isSetOnlyByManager } from './fields.js';
import { followPath } from './lookups.js';
import { aliasOf } from './loose-names.js';
import { querysetOfManager } from './managers.js';
import { mayBeAdded } from './models.js';
import { checkComparedValue, checkPrefetched, checkSelected } from './path-uses.js';
import { pathsIn } from './paths.js';
import type { Rows } from './querysets.js';
import { annotated, annotationsOf, namedRow, rowsOf, withRows } from './querysets.js';
import { ANY_NAME } from './reverse-relations.js';

/** A call of one of Django's own functions about a model. */
export interface ModelCall {
  /** `__init__` for the model's class. */
  readonly method: string;
  readonly model: Type;
  readonly rows?: Rows | undefined;
}

export function modelCallOf(engine: Engine, module: Module, node: Call, callee: Type): ModelCall | undefined {
  if (callee.kind === 'class') {
    const isPlain =
      callee.of.kind === 'instance' &&
      isModel(engine, callee.of.of) &&
      !writtenInitializerOf(engine, callee.of.of, 'django');
    return isPlain ? { method: '__init__', model: callee.of } : undefined;
  }
  const {
    name: method,
    declaration,
    boundTo,
  } = isFunctionLike(callee) ? signaturesOf(callee)[0]!.of : { name: '', declaration: undefined, boundTo: undefined };
  const [first] = node.args;
  const subject = method.endsWith('_or_404') && first ? operandTypeOf(engine, module.frame, first.value) : boundTo;
  if (!subject) return undefined;
  const instance = nominalInstanceOf(engine, subject.kind === 'class' ? subject.of : subject);
  if (instance && isModel(engine, instance.of)) {
    const isOfModel =
      subject.kind === 'class' ? !boundTo && isFrom(declaration, 'django') : /^a?(save|refresh_from_db)$/.test(method);
    return isOfModel ? { method, model: subject.kind === 'class' ? subject.of : subject } : undefined;
  }
  const rows = isFrom(declaration, 'django') ? rowsBehind(engine, subject) : undefined;
  return rows && { method, model: rows.model, rows };
}

/** Of a queryset, or of a manager's. */
export function rowsBehind(engine: Engine, receiver: Type): Rows | undefined {
  return rowsOf(engine, querysetOfManager(engine, receiver) ?? receiver);
}

export function checkPaths(
  cx: Context,
  { node, argumentTypes, callee }: FinishedCall,
  { method, model }: ModelCall,
): void {
  const { engine } = cx;
  const { module } = cx.frame;
  if (module.isLibrary || (callee.kind === 'class' && callee.detail === 'orSubclass')) return;
  // An expression may use what the same call names.
  const scope = annotated(engine, model, addedBy(engine, module, method, node));
  for (const path of pathsIn(engine, module, method, node)) {
    if (path.role === 'hint') checkPrefetched(cx, model, path);
    if (path.role === 'hint' || (path.role === 'value' && isSettable(engine, model, path.text))) continue;
    const parts = path.role === 'value' ? [path.text] : path.text.split('__');
    const { fault, links } = followPath(engine, scope, parts);
    if (!fault) {
      if (method === 'select_related') checkSelected(cx, path, links);
      else if (path.role === 'lookup') checkComparedValue(cx, path, links);
      continue;
    }
    const part = parts[fault.index]!;
    const subject = fault.holder ? `"${fault.holder.name}" has no field` : `"${parts[fault.index - 1]}" has no lookup`;
    report(
      cx,
      'reportUnknownField',
      path.node,
      () => `${subject} "${part}"${accessorHint(part, fault.expected) || likelySpelling(part, fault.expected)}`,
    );
  }
  if (/^a?(create|update)$/.test(method)) checkValues(cx, node, argumentTypes, model);
  if (/^(a?create|__init__)$/.test(method)) checkRelationsToMany(cx, node, model);
  const flat = method === 'values_list' ? keywordArgument(node.args, 'flat') : undefined;
  if (flat && booleanOf(flat) && node.args.filter(({ name, star }) => !name && !star).length > 1)
    report(cx, 'reportCallIssue', flat, '"flat" needs a single field');
}

function checkRelationsToMany(cx: Context, { args }: Call, model: Type): void {
  const { engine } = cx;
  const cls = nominalInstanceOf(engine, model)?.of;
  if (!cls || writtenInitializerOf(engine, cls, 'django') || mayBeAdded(engine, cls, '__init__')) return;
  for (const { name } of args) {
    const field = name && fieldsOf(engine, cls).get(name.name);
    if (field && isSetOnlyByManager(field))
      report(cx, 'reportCallIssue', name, `"${name.name}" relates to many: call its "set" once the object is saved`);
  }
}

function accessorHint(part: string, expected: readonly string[]): string {
  const name = part.replace(/_set$/, '');
  return expected.includes(name) ? `; did you mean "${name}"?` : '';
}

/** A constructor also takes a property with a setter, and whatever an `__init__` of the user's does. */
function isSettable(engine: Engine, model: Type, name: string): boolean {
  const cls = nominalInstanceOf(engine, model)?.of;
  if (!cls || writtenInitializerOf(engine, cls, 'django')) return true;
  const member = fieldsOf(engine, cls).has(name) ? undefined : findMember(engine, cls, name);
  return member?.symbol !== undefined && member.isMethod && !isFunctionLike(genericTypeOf(engine, member));
}

function checkValues(cx: Context, { args }: Call, types: readonly Type[], model: Type): void {
  const { engine } = cx;
  const cls = nominalInstanceOf(engine, model)?.of;
  for (const [index, { name, value }] of args.entries()) {
    const member =
      name && cls && !writtenInitializerOf(engine, cls, 'django') ? findMember(engine, cls, name.name) : undefined;
    const accepted =
      member?.accepts && specializeMember(engine, member, member.accepts, defaultInstanceOf(engine, cls!));
    // In an update, a queryset stands for its one row.
    if (!accepted || isAssignable(engine, types[index]!, accepted) || rowsOf(engine, types[index]!)) continue;
    report(
      cx,
      'reportArgumentType',
      value,
      () =>
        `Expected "${printType(engine, genericTypeOf(engine, member))}" for the field "${name!.name}", but got "${printType(engine, types[index]!)}"`,
    );
  }
}

/** Undefined where the declared result stands. */
export function resultOfQuery(
  engine: Engine,
  module: Module,
  node: Call,
  { method, model, rows }: ModelCall,
): Type | undefined {
  const { unknown, any } = engine.types;
  if (method.endsWith('_or_404')) {
    const found = method.includes('list') ? listOf(engine, rows?.row ?? model) : (rows?.row ?? model);
    return method.startsWith('a') ? coroutineOf(engine, found) : found;
  }
  if (!rows || !/^(annotate|alias|extra|values|values_list)$/.test(method)) return undefined;
  const grown = annotated(engine, model, addedBy(engine, module, method, node));
  if (method === 'values')
    return withRows(engine, rows.queryset, grown, standardInstance(engine, 'builtins.dict', [strType(engine), any]));
  if (method === 'values_list') return withRows(engine, rows.queryset, grown, rowOfValues(engine, model, node));
  if (grown === model) return undefined;
  const isRowOfColumns = rows.row.kind === 'instance' && isTuple(unmade(rows.row));
  return withRows(engine, rows.queryset, grown, rows.row === model ? grown : isRowOfColumns ? unknown : rows.row);
}

function addedBy(engine: Engine, module: Module, method: string, { args }: Call): [string, Type][] {
  const { unknown } = engine.types;
  if (method === 'extra') return [[ANY_NAME, unknown]];
  if (!/^(annotate|alias|values|a?aggregate)$/.test(method)) return [];
  return args.flatMap((argument): [string, Type][] => {
    if (method === 'values' && !argument.name && argument.star !== '**') return [];
    const name = argument.star ? undefined : aliasOf(argument);
    return [name ? [name, valueOfExpression(engine, { module, node: argument.value })] : [ANY_NAME, unknown]];
  });
}

function valueOfExpression(engine: Engine, { module, node }: Written): Type {
  if (node.kind !== 'Call') return engine.types.unknown;
  const output = keywordArgument(node.args, 'output_field');
  if (output) return valueOfFieldCall(engine, { module, node: output });
  const called = handleCalledBy(engine, module, node.callee);
  const name = isFrom(called, 'django') ? called!.name : undefined;
  return name === 'Count' ? intType(engine) : name === 'Exists' ? boolType(engine) : engine.types.unknown;
}

function rowOfValues(engine: Engine, model: Type, { args }: Call): Type {
  const { unknown } = engine.types;
  const flat = keywordArgument(args, 'flat');
  const columns = args.filter(({ name }) => !name);
  const named = keywordArgument(args, 'named');
  if (args.some(({ star }) => star) || [flat, named].some((each) => each && booleanOf(each) === undefined))
    return unknown;
  const types = columns.map(({ value }) => {
    const name = textOf(value) ?? '';
    const parts = name.split('__');
    const { links } = followPath(engine, model, parts);
    if (links.length < parts.length) return annotationsOf(model).get(name) ?? unknown;
    const type = links.at(-1)!.value();
    // A filter has often left out the rows that lack it.
    return links.some(({ mayBeAbsent }) => mayBeAbsent) && !isGradual(type)
      ? loosened(engine, orNone(engine, type))
      : type;
  });
  if (booleanOf(flat)) return types[0] ?? unknown;
  if (!booleanOf(named)) return types.length > 0 ? tupleOf(engine, types) : homogeneousTuple(engine, unknown);
  const names = columns.flatMap(({ value }) => textOf(value) ?? []);
  return names.length > 0 && names.length === types.length ? namedRow(engine, names, types) : unknown;
}
