/** The rules of a named tuple written as a class, and of its subclasses. */

import { annotatedNamesOf } from '../../infer/classes/source.js';
import { report } from '../../infer/context.js';
import { definesNamedTuple, namedTupleFieldsOf } from '../../infer/synthesis/named-tuple.js';
import { bodySymbolsOf, type CheckedClass, nameSpanOf } from './checked-class.js';

/** The attributes that `NamedTuple` refuses to let a class body replace. */
const RESERVED = [
  ...['__new__', '__init__', '__slots__', '__getnewargs__'],
  ...['_fields', '_field_defaults', '_make', '_replace', '_asdict', '_source'],
];

export function checkNamedTuple(checked: CheckedClass): void {
  const { cx, engine, module, node, cls, header } = checked;
  if (!definesNamedTuple(engine, cls)) {
    checkInheritedFields(checked);
    return;
  }
  checkFields(checked);
  if (module.isStub) return;
  checkReservedNames(checked);
  if (header.bases.length > 1) {
    report(cx, 'reportGeneralTypeIssues', node.name, 'A named tuple can have no other base than Generic');
  }
}

function checkFields({ cx, engine, cls }: CheckedClass): void {
  let withDefault: string | undefined;
  for (const { name, declaration, value } of annotatedNamesOf(engine, cls)) {
    if (name.startsWith('_')) {
      report(cx, 'reportGeneralTypeIssues', declaration.node, `The field name "${name}" starts with an underscore`);
    } else if (withDefault && !value) {
      const message = `"${name}" needs a default, since it follows "${withDefault}", which has one`;
      report(cx, 'reportGeneralTypeIssues', declaration.node, message);
    }
    if (value) withDefault = name;
  }
}

function checkReservedNames(checked: CheckedClass): void {
  const symbols = bodySymbolsOf(checked);
  for (const name of RESERVED) {
    const declaration = symbols.get(name)?.declarations[0];
    if (!declaration || (declaration.kind === 'variable' && declaration.annotation)) continue;
    report(checked.cx, 'reportGeneralTypeIssues', nameSpanOf(declaration), `A named tuple cannot define ${name}`);
  }
}

function checkInheritedFields(checked: CheckedClass): void {
  const { cx, engine, header } = checked;
  const base = header.mro.find(({ of }) => definesNamedTuple(engine, of))?.of;
  const symbols = bodySymbolsOf(checked);
  for (const { name } of (base && namedTupleFieldsOf(engine, base)) ?? []) {
    const declaration = symbols.get(name)?.declarations[0];
    if (declaration?.kind !== 'variable') continue;
    const message = `"${name}" hides a field of the named tuple ${base!.name}`;
    report(cx, 'reportIncompatibleVariableOverride', declaration.node, message);
  }
}
