/** What `__slots__` forbids. */

import { findMember, memberTypeOf } from '../../infer/classes/members.js';
import { isStoredOnClass } from '../../infer/classes/stored-attributes.js';
import { report } from '../../infer/context.js';
import { isTargetList } from '../../infer/declarations/assigned-values.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { slotsOf } from '../../infer/synthesis/slots.js';
import { bodySymbolsOf, type CheckedClass, nameSpanOf, storedSymbolsOf } from './checked-class.js';

export function checkSlots(checked: CheckedClass): void {
  const own = slotsOf(checked.engine, checked.cls);
  // A class with no slots of its own is a mixin, whose subclasses bring them.
  if (!own || own.length === 0) return;
  // The values in a dataclass's body describe fields, and need not stay in the class.
  if (!dataclassOptionsOf(checked.engine, checked.cls)) checkClassValues(checked, own);
  checkStoredAttributes(checked);
}

function checkClassValues(checked: CheckedClass, slots: readonly string[]): void {
  if (checked.module.isStub) return;
  const symbols = bodySymbolsOf(checked);
  for (const declaration of slots.flatMap((name) => symbols.get(name)?.declarations ?? [])) {
    let statement = declaration.node.parent;
    while (isTargetList(statement)) statement = statement.parent;
    if (statement?.kind !== 'Assign' && !(statement?.kind === 'AnnotatedAssign' && statement.value)) continue;
    const message = `"${declaration.name}" is in __slots__, so it cannot have a value in the class`;
    report(checked.cx, 'reportGeneralTypeIssues', declaration.node, message);
  }
}

function checkStoredAttributes(checked: CheckedClass): void {
  const { cx, engine, header } = checked;
  const lists = header.mro.map(({ of }) => (of.standardName === 'builtins.object' ? [] : slotsOf(engine, of)));
  const slots = new Set(lists.flat());
  if (header.hasUnknownBase || slots.has(undefined) || slots.has('__dict__')) return;
  for (const { name, declarations } of storedSymbolsOf(checked)) {
    if (slots.has(name) || mayBeDescriptor(checked, name)) continue;
    for (const declaration of declarations.filter((each) => !isStoredOnClass(each))) {
      report(cx, 'reportGeneralTypeIssues', nameSpanOf(declaration), `"${name}" is not in __slots__`);
    }
  }
}

function mayBeDescriptor({ engine, cls, instance }: CheckedClass, name: string): boolean {
  const member = findMember(engine, cls, name, { onClass: true });
  if (!member?.symbol) return false;
  const type = memberTypeOf(engine, { ...member, stored: undefined }, instance);
  return type.kind === 'instance' ? findMember(engine, type.of, '__set__') !== undefined : type.kind !== 'union';
}
