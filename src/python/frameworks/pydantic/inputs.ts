/** The keywords that a model's constructor takes, and the check of what no signature can say of them. */

import { headerOf } from '../../infer/classes/header.js';
import type { Member } from '../../infer/classes/members.js';
import { genericTypeOf, writtenMemberOf } from '../../infer/classes/members.js';
import { annotatedNamesOf, staticStringOf } from '../../infer/classes/source.js';
import type { Context } from '../../infer/context.js';
import { report } from '../../infer/context.js';
import type { FinishedCall } from '../../infer/framework.js';
import { printType } from '../../infer/print.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { standardInstance } from '../../infer/standard.js';
import type { DataclassField } from '../../infer/synthesis/dataclass-fields.js';
import { dataclassFieldsOf } from '../../infer/synthesis/dataclass-fields.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { method, returningNone } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { likelySpelling } from '../../spelling.js';
import { argumentAt, booleanOf, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isGradual, isInstanceOf } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import { parameter, Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { handleCalledBy, isFrom } from '../library.js';
import { optionalKeyword } from '../making.js';
import { classFact } from '../project-facts.js';
import type { Written } from '../source.js';
import type { ModelConfig } from './config.js';
import { configOf, extraOf, isSet } from './config.js';
import type { FieldSpec } from './fields.js';
import { earlyValidatedOf, inputTypeOf, specOf, WHOLE_MODEL } from './fields.js';
import { refusesText } from './lax.js';

interface Input {
  readonly field: DataclassField;
  /** Any one of them gives the field. */
  readonly keywords: readonly string[];
  readonly type: Type;
  readonly isRequired: boolean;
}

interface Inputs {
  readonly known: readonly Input[];
  /** Other keywords may give fields too. */
  readonly isOpen: boolean;
}

/** By the names of the functions in `pydantic.alias_generators`. */
const GENERATORS: Readonly<Record<string, (name: string) => string>> = {
  to_pascal: toPascal,
  to_camel: (name) =>
    /^[a-z]+[A-Za-z0-9]*$/.test(name) && !/\d[a-z]/.test(name)
      ? name
      : toPascal(name).replace(/^_*[A-Z]/, (head) => head.toLowerCase()),
  to_snake: (name) =>
    name.replace(/(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d)/g, '_').toLowerCase(),
};

function toPascal(name: string): string {
  const titled = name.toLowerCase().replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase());
  return titled.replace(/(?<=[A-Za-z\d])_(?=[A-Z\d])/g, '');
}

export function modelInitializer(engine: Engine, cls: Handle): Member {
  const { any } = engine.types;
  const { known, isOpen } = inputsOf(engine, cls);
  const parameters = known.flatMap(({ field, keywords, type, isRequired }) =>
    keywords.map((keyword) =>
      parameter(
        'keywordOnly',
        keyword,
        type,
        isRequired && keywords.length === 1 ? undefined : (field.defaultType ?? any),
      ),
    ),
  );
  if (isSettings(engine, cls)) parameters.push(...settingsParameters(engine, cls));
  if (isOpen || extraOf(configOf(engine, cls)) !== 'forbid') parameters.push(parameter('keywords', 'extra', any));
  return method(engine, cls, '__init__', { ...returningNone(engine, parameters), traits: Trait.Converting });
}

/** A root model takes its value by position, or the keywords of a model or mapping that it wraps. */
export function rootInitializer(engine: Engine, cls: Handle): Member | undefined {
  const { any } = engine.types;
  const root = inputsOf(engine, cls).known.find(({ field }) => field.name === 'root');
  if (!root) return undefined;
  const takesKeywords =
    isAssignable(engine, standardInstance(engine, 'builtins.dict', [any, any]), root.type) &&
    !refusesText(root.field.inputType);
  const value = parameter('standard', 'root', root.type, takesKeywords || !root.isRequired ? any : undefined);
  return method(
    engine,
    cls,
    '__init__',
    returningNone(engine, takesKeywords ? [value, parameter('keywords', 'data', any)] : [value]),
  );
}

export function checkConstruction(cx: Context, cls: Handle, { node, argumentTypes }: FinishedCall): void {
  const { engine } = cx;
  const { known, isOpen } = inputsOf(engine, cls);
  const keywords = known.flatMap((input) => input.keywords);
  const ignoresExtra = !isOpen && extraOf(configOf(engine, cls)) === 'ignore' && !isSettings(engine, cls);
  for (const [index, { name, value }] of node.args.entries()) {
    if (!name) continue;
    const input = known.find((each) => each.keywords.includes(name.name));
    if (!input && ignoresExtra)
      report(
        cx,
        'reportIgnoredArgument',
        name,
        `"${cls.name}" takes no "${name.name}", and ignores it${likelySpelling(name.name, keywords)}`,
      );
    else if (input) checkNotText(cx, input, value, argumentTypes[index]!);
  }
  if (node.args.some(({ star }) => star)) return;
  const missing = known.find(
    ({ isRequired, keywords }) => isRequired && !keywords.some((each) => keywordArgument(node.args, each)),
  );
  if (missing)
    report(cx, 'reportCallIssue', node, `Missing an argument for parameter "${missing.keywords.join('" or "')}"`);
}

export function checkRoot(cx: Context, cls: Handle, { node, argumentTypes: [given] }: FinishedCall): void {
  const root = inputsOf(cx.engine, cls).known.find(({ field }) => field.name === 'root');
  if (root && given && !node.args[0]!.star) checkNotText(cx, root, node.args[0]!.value, given);
}

function checkNotText(cx: Context, { field, type }: Input, value: Expression, given: Type): void {
  if (isGradual(type) || !refusesText(field.inputType) || !isInstanceOf(given, 'builtins.str')) return;
  const message = (): string =>
    `Expected "${printType(cx.engine, field.inputType)}" for "${field.name}", but got "str"`;
  report(cx, 'reportArgumentType', value, message);
}

/** Those that would give the field if it had this name. Undefined where an alias is computed. */
export function keywordsOfField(
  engine: Engine,
  cls: Handle,
  field: DataclassField,
  name: string,
): string[] | undefined {
  return keywordsOf(engine, name, specOf(engine, field), configOf(engine, cls));
}

/** The field that a keyword of the constructor gives. */
export function fieldGivenBy(engine: Engine, cls: Handle, keyword: string): DataclassField | undefined {
  return inputsOf(engine, cls).known.find(({ keywords }) => keywords.includes(keyword))?.field;
}

const inputsOf = classFact<Inputs>('pydantic inputs', { known: [], isOpen: true }, (engine, cls) => {
  const config = configOf(engine, cls);
  const isRewritten = earlyValidatedOf(engine, cls).has(WHOLE_MODEL);
  // Settings come from the environment too.
  const mayBeOmitted = isRewritten || !config.isComplete || isSettings(engine, cls);
  let isOpen = isRewritten || headerOf(engine, cls).hasUnknownBase || hasFieldsOfMixin(engine, cls);
  const known = dataclassFieldsOf(engine, cls).map((field): Input => {
    const spec = specOf(engine, field);
    const keywords = keywordsOf(engine, field.name, spec, config);
    isOpen ||= !keywords;
    const isRequired = !mayBeOmitted && keywords !== undefined && !field.defaultType;
    return { field, keywords: keywords ?? [field.name], type: inputTypeOf(engine, cls, field, spec), isRequired };
  });
  return { known, isOpen };
});

/** Pydantic also makes fields of the annotations of a base that is no model. */
function hasFieldsOfMixin(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).mro.some(
    ({ of }) =>
      !of.standardName &&
      !dataclassOptionsOf(engine, of) &&
      !isFrom(of, 'pydantic') &&
      annotatedNamesOf(engine, of).some(({ name }) => !name.startsWith('_')),
  );
}

/** Undefined where an alias is computed. */
function keywordsOf(engine: Engine, name: string, { options }: FieldSpec, config: ModelConfig): string[] | undefined {
  const given = options.get('validation_alias') ?? options.get('alias');
  const generator = isSet(config, 'alias_generator') ? config.options.get('alias_generator') : undefined;
  const aliases = given ? aliasesIn(engine, given) : generator ? generatedBy(engine, generator, name) : [name];
  if (!aliases || options.has('**')) return undefined;
  const byAlias = booleanOf(config.options.get('validate_by_alias')?.node) ?? true;
  const byName = !byAlias || isSet(config, 'populate_by_name') || isSet(config, 'validate_by_name');
  return [...new Set([...(byAlias ? aliases : []), ...(byName ? [name] : [])])];
}

function aliasesIn(engine: Engine, { module, node }: Written): string[] | undefined {
  const isChoice = node.kind === 'Call' && lastNameOf(node.callee) === 'AliasChoices';
  const names = (isChoice ? node.args.map(({ value }) => value) : [node]).map((each) =>
    staticStringOf(engine, module, each),
  );
  return names.every((each) => each !== undefined) ? names : undefined;
}

function generatedBy(engine: Engine, { module, node }: Written, name: string): string[] | undefined {
  if (node.kind === 'Call' && lastNameOf(node.callee) === 'AliasGenerator') {
    const inner = keywordArgument(node.args, 'validation_alias') ?? argumentAt(node.args, 0, 'alias');
    return inner ? generatedBy(engine, { module, node: inner }, name) : [name];
  }
  const generator = handleCalledBy(engine, module, node);
  const generate = isFrom(generator, 'pydantic') ? GENERATORS[generator!.name] : undefined;
  return generate && [generate(name)];
}

function settingsBaseOf(engine: Engine, cls: Handle): Handle | undefined {
  return headerOf(engine, cls).mro.find(({ of }) => isFrom(of, 'pydantic_settings') && of.name === 'BaseSettings')?.of;
}

function isSettings(engine: Engine, cls: Handle): boolean {
  return settingsBaseOf(engine, cls) !== undefined;
}

/** `_env_file` and its like. */
function settingsParameters(engine: Engine, cls: Handle): Parameter[] {
  const member = writtenMemberOf(engine, settingsBaseOf(engine, cls)!, '__init__');
  const initializer = member && genericTypeOf(engine, member);
  const parameters = initializer?.kind === 'function' ? initializer.of.parameters.slice(1) : [];
  return parameters
    .filter(({ form }) => form !== 'keywords')
    .map(({ name, type }) => optionalKeyword(engine, name, type));
}
