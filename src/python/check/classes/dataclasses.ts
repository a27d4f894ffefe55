/** The rules of a dataclass's definition. */

import { annotationOf } from '../../infer/annotations/annotation.js';
import { ORDERING_METHODS } from '../../infer/classes/comparisons.js';
import { headerOf } from '../../infer/classes/header.js';
import { annotatedNamesOf } from '../../infer/classes/source.js';
import { report } from '../../infer/context.js';
import { signatureOf } from '../../infer/declarations/function.js';
import { printType } from '../../infer/print.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { type DataclassField, dataclassFieldsOf, isFieldSpecifier } from '../../infer/synthesis/dataclass-fields.js';
import { type DataclassOptions, dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { keywordArgument } from '../../syntax/idioms.js';
import { isInstanceOf } from '../../types/predicates.js';
import { isPositional } from '../../types/signature.js';
import { bodySymbolsOf, type CheckedClass, methodNodesOf, nameSpanOf } from './checked-class.js';

export function checkDataclass(checked: CheckedClass): void {
  const options = dataclassOptionsOf(checked.engine, checked.cls);
  if (!options) return;
  const fields = dataclassFieldsOf(checked.engine, checked.cls);
  if (options.init) checkDefaultOrder(checked, fields);
  checkFrozenBases(checked, options);
  checkOptions(checked, options);
  checkKeywordMarkers(checked);
  if (!options.isTransformed) checkUnannotatedFields(checked, options);
  checkOneDefault(checked, options);
  checkPostInit(checked, fields);
}

function checkDefaultOrder({ cx, cls }: CheckedClass, fields: readonly DataclassField[]): void {
  const positional = fields.filter((field) => field.isInInit && !field.isKeywordOnly);
  const first = positional.findIndex((field) => field.defaultType);
  if (first < 0) return;
  for (const { name, owner, source, defaultType } of positional.slice(first)) {
    if (defaultType || owner !== cls) continue;
    const message = `"${name}" needs a default, since it follows "${positional[first]!.name}", which has one`;
    report(cx, 'reportGeneralTypeIssues', source.declaration.node, message);
  }
}

function checkFrozenBases({ cx, engine, node, header }: CheckedClass, { frozen, mixesFrozen }: DataclassOptions): void {
  if (frozen === undefined || mixesFrozen) return;
  const base = header.bases
    .flatMap(({ of }) => headerOf(engine, of).mro.find((ancestor) => dataclassOptionsOf(engine, ancestor.of)) ?? [])
    .find(({ of }) => dataclassOptionsOf(engine, of)?.frozen === !frozen);
  if (!base) return;
  const message = frozen
    ? `A frozen dataclass cannot derive from ${base.of.name}, which is not frozen`
    : `A dataclass that derives from the frozen ${base.of.name} must be frozen too`;
  report(cx, 'reportGeneralTypeIssues', node.name, message);
}

function checkOptions(checked: CheckedClass, options: DataclassOptions): void {
  const { cx, node } = checked;
  const symbols = bodySymbolsOf(checked);
  if (options.slots && symbols.has('__slots__')) {
    report(cx, 'reportGeneralTypeIssues', node.name, 'A dataclass with slots=True cannot define __slots__');
  }
  if (!options.order || options.isTransformed) return;
  const eq = node.decorators.flatMap((each) => (each.kind === 'Call' && keywordArgument(each.args, 'eq')) || []);
  if (!options.eq)
    report(cx, 'reportGeneralTypeIssues', eq[0] ?? node.name, 'A dataclass with order=True cannot have eq=False');
  for (const method of ORDERING_METHODS.flatMap((name) => methodNodesOf(symbols.get(name)))) {
    report(cx, 'reportGeneralTypeIssues', method.name, `A dataclass with order=True cannot define ${method.name.name}`);
  }
}

function checkKeywordMarkers({ cx, engine, module, cls }: CheckedClass): void {
  const markers = annotatedNamesOf(engine, cls).filter(({ annotation }) =>
    isInstanceOf(annotationOf(engine, module, annotation).type, 'dataclasses.KW_ONLY'),
  );
  for (const { annotation } of markers.slice(1)) {
    report(cx, 'reportGeneralTypeIssues', annotation, 'A dataclass can have only one KW_ONLY marker');
  }
}

function checkUnannotatedFields(checked: CheckedClass, options: DataclassOptions): void {
  const { cx, engine, module } = checked;
  for (const { name, declarations } of bodySymbolsOf(checked).values()) {
    if (declarations.some((each) => each.kind !== 'variable' || each.annotation)) continue;
    for (const declaration of declarations) {
      const statement = declaration.node.parent;
      const value = statement?.kind === 'Assign' ? statement.value : undefined;
      if (value?.kind !== 'Call' || !isFieldSpecifier(engine, module, value, options)) continue;
      report(cx, 'reportGeneralTypeIssues', nameSpanOf(declaration), `The field "${name}" needs a type annotation`);
    }
  }
}

function checkOneDefault({ cx, engine, module, cls }: CheckedClass, options: DataclassOptions): void {
  for (const { name, value } of annotatedNamesOf(engine, cls)) {
    if (value?.kind !== 'Call') continue;
    const [, second] = value.args.filter((each) => /^(?:default|default_factory|factory)$/.test(each.name?.name ?? ''));
    // The overloads of `dataclasses.field` already refuse this.
    if (second && options.isTransformed && isFieldSpecifier(engine, module, value, options))
      report(cx, 'reportCallIssue', second, `The field "${name}" can have a default or a factory, but only one`);
  }
}

/** `__post_init__` is called with the value of each `InitVar`, in order. */
function checkPostInit(checked: CheckedClass, fields: readonly DataclassField[]): void {
  const { cx, engine, module, header } = checked;
  const [method, ...others] = methodNodesOf(bodySymbolsOf(checked).get('__post_init__'));
  if (!method || others.length > 0 || header.hasUnknownBase) return;
  const passed = fields.filter((field) => field.role === 'initOnly');
  const parameters = signatureOf(engine, module, method).of.parameters.slice(1);
  const positional = parameters.filter(isPositional);

  const takesAll = positional.length >= passed.length || parameters.some((each) => each.form === 'variadic');
  if (!takesAll || positional.slice(passed.length).some((each) => !each.defaultType)) {
    const names = ['self', ...passed.map((field) => field.name)].join(', ');
    report(cx, 'reportGeneralTypeIssues', method.name, `__post_init__ must take the InitVar fields: (${names})`);
    return;
  }
  passed.forEach(({ name, inputType }, index) => {
    const parameter = positional[index];
    if (!parameter?.isDeclared || isAssignable(engine, inputType, parameter.type)) return;
    const message = `"${parameter.name}" must accept "${printType(engine, inputType)}", the type of the InitVar "${name}"`;
    report(cx, 'reportGeneralTypeIssues', method.parameters[index + 1]!, message);
  });
}
