/** The rules of an enum's members. */

import { bindReceiver } from '../../infer/calls/binding.js';
import { tryCall } from '../../infer/calls/call.js';
import { bareClassObject } from '../../infer/classes/generics.js';
import { metaclassOf } from '../../infer/classes/header.js';
import { findMember, memberTypeOf } from '../../infer/classes/members.js';
import { report } from '../../infer/context.js';
import { type EnumEntry, enumEntriesOf, memberNameOf } from '../../infer/enums/members.js';
import { computesValues, declaredValueTypeOf, givenValueOf } from '../../infer/enums/values.js';
import { printType } from '../../infer/print.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { isFunctionLike, isGradual, isTuple, isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { type CheckedClass, nameSpanOf } from './checked-class.js';

export function checkEnum(checked: CheckedClass): void {
  const { engine, cls } = checked;
  for (const entry of enumEntriesOf(engine, cls).values()) {
    if (memberNameOf(engine, cls, entry) !== entry.name) continue;
    checkDeclarations(checked, entry);
    const value = givenValueOf(engine, cls, entry);
    if (!value || isGradual(value)) continue;
    if (computesValues(engine, cls)) checkConstruction(checked, entry, value);
    else checkValue(checked, entry, value);
  }
}

function checkDeclarations({ cx }: CheckedClass, { name, symbol, declaration }: EnumEntry): void {
  for (const each of symbol?.declarations ?? []) {
    if (each.kind !== 'variable') continue;
    if (each.annotation) {
      report(cx, 'reportGeneralTypeIssues', each.annotation, `The enum member "${name}" cannot have a type annotation`);
    }
    // Two branches of an `if` may each define it.
    if (
      each !== declaration &&
      each.node.parent?.parent?.kind === 'ClassDef' &&
      each.node.start > declaration!.node.start
    ) {
      report(cx, 'reportGeneralTypeIssues', each.node, `The enum member "${name}" is already defined`);
    }
  }
}

function checkValue({ cx, engine, cls }: CheckedClass, entry: EnumEntry, value: Type): void {
  const declared = declaredValueTypeOf(engine, cls);
  if (!declared || isAssignable(engine, value, declared)) return;
  // A standard enum passes a tuple on to its data type, as in `int('ff', 16)`.
  if (isTuple(value) && findMember(engine, cls, '_value_')?.owner.standardName) return;
  const message = `The value of "${entry.name}" is "${printType(engine, value)}", but _value_ is "${printType(engine, declared)}"`;
  report(cx, 'reportAssignmentType', entry.value ?? nameSpanOf(entry.declaration!), message);
}

/** A member's value, unpacked if it is a tuple, is passed to the enum's own `__new__` and `__init__`. */
function checkConstruction({ cx, engine, cls, instance }: CheckedClass, entry: EnumEntry, value: Type): void {
  const metaclass = metaclassOf(engine, cls);
  const args = isTuple(value) ? value.args : [value];
  if (metaclass.kind !== 'instance' || !metaclass.of.standardName || args.some(isVariadic)) return;
  for (const name of ['__new__', '__init__']) {
    const member = findMember(engine, cls, name);
    const method = member && !member.owner.standardName ? memberTypeOf(engine, member, instance) : undefined;
    if (!method || !isFunctionLike(method)) continue;
    const bound = bindReceiver(engine, method, name === '__new__' ? bareClassObject(engine, cls) : instance);
    if (!bound || tryCall(engine, bound, [...args])) continue;
    const message = `The value of "${entry.name}" does not fit the parameters of ${name}: "${printType(engine, bound)}"`;
    report(cx, 'reportCallIssue', entry.value ?? nameSpanOf(entry.declaration!), message);
    return;
  }
}
