/** Which names of a class attrs takes for fields, and what `__init__` takes for each. */

import { assignedExpressionOf } from '../../infer/annotations/meaning.js';
import { typeSpelledBy } from '../../infer/annotations/spelling.js';
import { headerOf, isSubclass } from '../../infer/classes/header.js';
import { classScopeOf } from '../../infer/classes/members.js';
import type { AnnotatedName } from '../../infer/classes/source.js';
import { classNodeOf } from '../../infer/classes/source.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import { decoratorHandleOf } from '../../infer/framework.js';
import { standardClass } from '../../infer/standard.js';
import type { DataclassField } from '../../infer/synthesis/dataclass-fields.js';
import { isFieldSpecifier, specifiedBy } from '../../infer/synthesis/dataclass-fields.js';
import type { DataclassOptions } from '../../infer/synthesis/dataclass-options.js';
import { dataclassOptionsOf, isDataclassDecorator } from '../../infer/synthesis/dataclass-options.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { booleanOf, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Argument, Call, Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { argumentsOf } from '../source.js';

export function attrsOptions(engine: Engine, cls: Handle, usual: DataclassOptions): DataclassOptions {
  const args = argumentsOfDecorator(engine, cls);
  const compares = booleanOf(keywordArgument(args, 'cmp'));
  const eq = compares ?? usual.eq;
  const inheritsFrozen = headerOf(engine, cls).mro.some(
    ({ of }) => of !== cls && dataclassOptionsOf(engine, of)?.frozen,
  );
  // An exception is compared, and hashed, by its identity.
  const isException = isSubclass(engine, cls, standardClass(engine, 'builtins.BaseException'));
  return {
    ...usual,
    eq: eq && !isException,
    order: eq && usual.order,
    frozen: usual.frozen || inheritsFrozen,
    mixesFrozen: true,
    movesOverrides: true,
  };
}

export function attrsFields(engine: Engine, cls: Handle, annotated: readonly DataclassField[]): DataclassField[] {
  const options = dataclassOptionsOf(engine, cls)!;
  const isSpecified = ({ value }: Pick<AnnotatedName, 'value'>): boolean =>
    value?.kind === 'Call' && isFieldSpecifier(engine, moduleOf(cls), value, options);
  const unannotated = unannotatedSourcesOf(engine, cls)
    .filter(isSpecified)
    .map((source) => unannotatedField(engine, cls, source, options));
  const takesAnnotations = automationOf(engine, cls, options) ?? unannotated.length === 0;
  return [...annotated.filter(({ source }) => takesAnnotations || isSpecified(source)), ...unannotated]
    .sort((a, b) => a.source.declaration.node.start - b.source.declaration.node.start)
    .map((field) => {
      const args = isSpecified(field.source) ? (field.source.value as Call).args : [];
      return {
        ...field,
        parameterName: hasAlias(field) ? field.parameterName : keywordFor(field.name),
        defaultType: field.defaultType ?? (hasOtherDefault(engine, field, args) ? engine.types.any : undefined),
      };
    });
}

export function hasAlias({ source: { value } }: DataclassField): boolean {
  return value?.kind === 'Call' && keywordArgument(value.args, 'alias') !== undefined;
}

export function isFrozenField({ source: { value } }: DataclassField): boolean {
  const hook = value?.kind === 'Call' ? keywordArgument(value.args, 'on_setattr') : undefined;
  return hook?.kind === 'Attribute' && hook.member.name === 'frozen';
}

export function keywordFor(fieldName: string): string {
  return fieldName.replace(/^_+/, '');
}

/** `these` and `field_transformer` give fields that the class's body does not show. */
export function hasComputedFields(engine: Engine, cls: Handle): boolean {
  return argumentsOfDecorator(engine, cls).some(
    ({ name, star }) => star || /^(these|field_transformer)$/.test(name?.name ?? ''),
  );
}

function decoratorOf(engine: Engine, cls: Handle): Expression | undefined {
  return classNodeOf(engine, cls)?.decorators.find((each) => isDataclassDecorator(engine, moduleOf(cls), each));
}

function argumentsOfDecorator(engine: Engine, cls: Handle): readonly Argument[] {
  const decorator = decoratorOf(engine, cls);
  return decorator ? argumentsOf(decorator) : [];
}

/** Whether an annotation alone makes a field. Undefined if attrs decides that by the class's body. */
function automationOf(engine: Engine, cls: Handle, { transformer }: DataclassOptions): boolean | undefined {
  const given = keywordArgument(argumentsOfDecorator(engine, cls), 'auto_attribs');
  if (given || transformer?.name !== 'attrs') return booleanOf(given);
  return decoratorHandleOf(engine, moduleOf(cls), decoratorOf(engine, cls)!)?.name === 'dataclass';
}

function unannotatedSourcesOf(engine: Engine, cls: Handle): DataclassField['source'][] {
  return [...(classScopeOf(engine, cls)?.symbols.values() ?? [])].flatMap((symbol) => {
    const [declaration] = symbol.declarations;
    if (declaration?.kind !== 'variable' || declaration.node.parent?.kind !== 'Assign') return [];
    return { name: symbol.name, symbol, declaration, value: assignedExpressionOf(declaration) };
  });
}

function unannotatedField(
  engine: Engine,
  owner: Handle,
  source: DataclassField['source'],
  options: DataclassOptions,
): DataclassField {
  const call = source.value as Call;
  const written = source.declaration.annotation ?? keywordArgument(call.args, 'type');
  const type =
    (written && typeSpelledBy(engine, operandTypeOf(engine, moduleOf(owner).frame, written))) ?? engine.types.unknown;
  const { name } = source;
  const field: DataclassField = {
    name,
    owner,
    source,
    role: 'field',
    parameterName: name,
    inputType: type,
    defaultType: undefined,
    isInInit: true,
    isKeywordOnly: options.keywordOnly,
    hasConverter: false,
  };
  return specifiedBy(engine, field, call, type);
}

/** `attr.ib(0)`, or a method under `@name.default`. */
function hasOtherDefault(engine: Engine, { owner, name }: DataclassField, args: readonly Argument[]): boolean {
  if (args.some((argument) => !argument.name)) return true;
  const givesDefault = (decorator: Expression): boolean =>
    decorator.kind === 'Attribute' && decorator.member.name === 'default' && lastNameOf(decorator.value) === name;
  return [...classScopeOf(engine, owner)!.symbols.values()].some(({ declarations }) =>
    declarations.some((each) => each.kind === 'function' && each.node.decorators.some(givesDefault)),
  );
}
