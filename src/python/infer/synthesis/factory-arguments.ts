/** Evaluates and checks the arguments of a call that makes a class. Some of them are type expressions. */

import { argumentAt, assignedNameOf, booleanOf, elementsOf } from '../../syntax/idioms.js';
import type { Argument, Call, Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';
import { annotationOf } from '../annotations/annotation.js';
import { callWith } from '../calls/call.js';
import { adopt, type Context, report } from '../context.js';
import { infer, tryInfer } from '../expressions/expression.js';
import { isAssignable } from '../relations/assignable.js';
import { strType } from '../standard.js';
import type { FactoryKind } from './factories.js';
import { fieldNameFault, namedTupleFieldsOf } from './named-tuple.js';
import { newTypeBaseFault } from './new-type.js';

export function checkFactoryArguments(cx: Context, call: Call, kind: FactoryKind, callee: Type, cls: Handle): void {
  switch (kind) {
    case 'newType':
      checkNewType(cx, call);
      break;
    case 'typedDict':
      checkTypedDict(cx, call);
      break;
    case 'namedTuple':
      if (callee.kind === 'class') inferTypedFields(cx, call);
      else callAsDeclared(cx, call, callee);
      checkFieldNames(cx, call, cls);
      break;
    case 'enum':
      for (const { value } of call.args) infer(cx, value);
      checkNameMatches(cx, call, 'enum');
      break;
    case 'sentinel':
    case 'type':
      callAsDeclared(cx, call, callee);
      break;
  }
}

function callAsDeclared(cx: Context, call: Call, callee: Type): void {
  const args = call.args.map(({ star, name, value }) => ({ star, node: value, ...(name && { name: name.name }) }));
  callWith(cx, callee, args, call);
}

function evaluateAnnotation(cx: Context, node: Expression): Type {
  const annotation = annotationOf(cx.engine, cx.frame.module, node);
  adopt(cx, annotation);
  return annotation.type;
}

function checkNameMatches(cx: Context, call: Call, what: string): void {
  const given = call.args[0]?.value;
  if (given && !call.args[0]!.star && !isAssignable(cx.engine, tryInfer(cx, given).type, strType(cx.engine)))
    report(cx, 'reportArgumentType', given, `The name of the ${what} must be a string`);
  const assigned = assignedNameOf(call);
  if (given?.kind !== 'String' || assigned === undefined || given.value === assigned) return;
  report(
    cx,
    'reportGeneralTypeIssues',
    given,
    `The ${what} "${given.value}" is assigned to another name, "${assigned}"`,
  );
}

function checkNewType(cx: Context, call: Call): void {
  const base = argumentAt(call.args, 1, 'tp');
  for (const { value } of call.args) if (value !== base) infer(cx, value);
  if (!base || call.args.length !== 2) report(cx, 'reportCallIssue', call, 'NewType takes a name and a base class');
  checkNameMatches(cx, call, 'NewType');
  const fault = base && newTypeBaseFault(cx.engine, evaluateAnnotation(cx, base));
  if (fault) report(cx, 'reportGeneralTypeIssues', base, `A NewType cannot be based on ${fault}`);
}

function inferTypedFields(cx: Context, call: Call): void {
  if (call.args.length === 0 || (call.args[2] && !call.args[2].name))
    report(cx, 'reportCallIssue', call, 'NamedTuple takes a name and a list of fields');
  call.args.forEach(({ name, star, value }, index) => {
    const entries = index === 1 ? elementsOf(value) : undefined;
    if (name && index > 0) evaluateAnnotation(cx, value);
    else if (entries) for (const entry of entries) inferTypedField(cx, entry);
    else if (index === 1 && value.kind === 'String')
      report(cx, 'reportArgumentType', value, 'The fields are a list of pairs of a name and a type');
    else if (index > 0 || star) infer(cx, value);
    else if (!isAssignable(cx.engine, infer(cx, value), strType(cx.engine)))
      report(cx, 'reportArgumentType', value, 'The name of the named tuple must be a string');
  });
}

function inferTypedField(cx: Context, entry: Expression): void {
  const pair = elementsOf(entry);
  if (pair?.length === 2) {
    infer(cx, pair[0]!);
    evaluateAnnotation(cx, pair[1]!);
    return;
  }
  infer(cx, entry);
  if (pair || entry.kind === 'String')
    report(cx, 'reportArgumentType', entry, 'A field is a pair of a name and a type');
}

function checkFieldNames(cx: Context, call: Call, cls: Handle): void {
  if (call.args.some(({ name, value }) => name?.name === 'rename' && booleanOf(value) !== false)) return;
  const names = namedTupleFieldsOf(cx.engine, cls)?.map((field) => field.name) ?? [];
  names.forEach((name, index) => {
    const fault = fieldNameFault(names, index);
    if (fault) report(cx, 'reportGeneralTypeIssues', call.args[1] ?? call, `The field name "${name}" ${fault}`);
  });
}

function checkTypedDict(cx: Context, call: Call): void {
  const [name, ...rest] = call.args;
  if (name) infer(cx, name.value);
  if (name?.value.kind !== 'String') {
    report(cx, 'reportArgumentType', name ?? call, 'The name of a TypedDict must be a string literal');
  }
  checkNameMatches(cx, call, 'TypedDict');
  if (name && rest.length === 0)
    report(cx, 'reportCallIssue', call, 'TypedDict takes a name and a dictionary of items');
  if (rest.every((argument) => argument.name)) {
    for (const { value } of rest) evaluateAnnotation(cx, value);
    return;
  }
  checkTypedDictItems(cx, rest[0]!.value);
  for (const option of rest.slice(1)) {
    if (option.name?.name === 'extra_items') evaluateAnnotation(cx, option.value);
    else infer(cx, option.value);
    checkTypedDictOption(cx, option);
  }
}

export function checkTypedDictItems(cx: Context, items: Expression): void {
  if (items.kind !== 'Dict') {
    infer(cx, items);
    report(cx, 'reportArgumentType', items, 'The items of a TypedDict must be written out as a dictionary');
    return;
  }
  const seen = new Set<string>();
  for (const entry of items.entries) {
    infer(cx, entry.key ?? entry.value);
    if (entry.key) evaluateAnnotation(cx, entry.value);
    const { key } = entry;
    if (key?.kind !== 'String')
      report(cx, 'reportGeneralTypeIssues', key ?? entry, 'A key of a TypedDict must be a string literal');
    else if (seen.has(key.value)) report(cx, 'reportGeneralTypeIssues', key, `The key "${key.value}" is repeated`);
    else seen.add(key.value);
  }
}

/** Checks one keyword of a TypedDict's definition, in either syntax. */
export function checkTypedDictOption(cx: Context, option: Argument): void {
  const name = option.name?.name;
  if (name === 'extra_items') {
    const { qualifiers } = annotationOf(cx.engine, cx.frame.module, option.value);
    if (!qualifiers.has('Required') && !qualifiers.has('NotRequired')) return;
    report(
      cx,
      'reportInvalidTypeForm',
      option.value,
      'Extra items are never required, and cannot be marked either way',
    );
  } else if (name !== 'total' && name !== 'closed') {
    report(cx, 'reportGeneralTypeIssues', option, 'The options of a TypedDict are "total", "closed" and "extra_items"');
  } else if (booleanOf(option.value) === undefined) {
    report(cx, 'reportGeneralTypeIssues', option.value, `"${name}" must be True or False`);
  }
}
