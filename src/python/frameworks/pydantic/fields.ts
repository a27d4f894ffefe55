/** What a field's `Field(...)`, its `Annotated` metadata and the validators of its model say of it. */

import { assignedExpressionOf, formOf } from '../../infer/annotations/meaning.js';
import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf } from '../../infer/classes/members.js';
import { defaultTypeOf } from '../../infer/classes/source.js';
import { resolveReference } from '../../infer/names/resolve.js';
import type { DataclassField } from '../../infer/synthesis/dataclass-fields.js';
import type { Engine } from '../../program/engine.js';
import { handleOf, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { booleanOf, elementsOf, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import { quotedAnnotationOf } from '../../syntax/quoted-annotation.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';
import { handleCalledBy, isFrom } from '../library.js';
import type { ClassFact } from '../project-facts.js';
import { classFact } from '../project-facts.js';
import type { Written } from '../source.js';
import { calleeOf, followed, isNoneLiteral, textOf } from '../source.js';
import { configOf, isSet } from './config.js';
import { laxTypeOf, makesOwnSchema } from './lax.js';

export interface FieldSpec {
  /** The arguments of every `Field(...)`, with a positional one as `default`. */
  readonly options: ReadonlyMap<string, Written>;
  readonly isStrict: boolean;
  /** Code of the user's sees the value first, and may take anything. */
  readonly takesAnything: boolean;
}

const EARLY_VALIDATORS = /^(BeforeValidator|PlainValidator|WrapValidator|SkipValidation|Json|GetPydanticSchema)$/;
/** Aliases that are opened within one annotation. */
const MOST_ALIASES = 32;

export function specOf(engine: Engine, { owner, source: { annotation, value } }: DataclassField): FieldSpec {
  const module = moduleOf(owner);
  const metadata = annotation ? metadataOf(engine, { module, node: annotation }) : [];
  const options = new Map<string, Written>();
  for (const written of value ? [...metadata, { module, node: value }] : metadata) {
    const { module: home, node } = written.node.kind === 'Call' ? written : followed(engine, written);
    if (node.kind !== 'Call' || !isFieldCall(engine, home, node)) continue;
    for (const { name, star, value } of node.args)
      options.set(name?.name ?? (star || 'default'), { module: home, node: value });
  }
  const optional = annotation && withoutNone({ module, node: annotation });
  const isMarkedStrict = (optional ? metadataOf(engine, optional) : metadata).some(
    ({ node }) => node.kind === 'Call' && lastNameOf(node.callee) === 'Strict' && node.args.length === 0,
  );
  return {
    options,
    isStrict: isMarkedStrict || booleanOf(options.get('strict')?.node) === true,
    takesAnything: annotation !== undefined && hasEarlyValidator(engine, { module, node: annotation }),
  };
}

/** The fields as Pydantic has them: private attributes are none, and `Field(3)` has a default where `Field(...)` has not. */
export function pydanticFields(engine: Engine, cls: Handle, usual: readonly DataclassField[]): DataclassField[] {
  const isModel = isModelClass(engine, cls);
  return usual.map((field) => {
    if (isModel && (field.name.startsWith('_') || field.name === 'model_config'))
      return { ...field, role: 'classVariable' };
    const spec = specOf(engine, field);
    const defaultType = defaultOf(engine, field, spec);
    // A model's input also depends on the configuration of each subclass.
    if (isModel) return { ...field, defaultType };
    return { ...field, defaultType, inputType: inputTypeOf(engine, cls, field, spec) };
  });
}

export function isModelClass(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).mro.some(({ of }) => of.fullName === 'pydantic.main.BaseModel');
}

/** What validation accepts for a field of `cls`. */
export function inputTypeOf(engine: Engine, cls: Handle, field: DataclassField, spec: FieldSpec): Type {
  const early = earlyValidatedOf(engine, cls);
  if (spec.takesAnything || early.has(field.name) || early.has('*') || early.has(WHOLE_MODEL)) return engine.types.any;
  const isStrict = spec.isStrict || (isSet(configOf(engine, cls), 'strict') && !spec.options.has('strict'));
  return isStrict
    ? field.inputType
    : laxTypeOf(engine, field.inputType, isSet(configOf(engine, cls), 'coerce_numbers_to_str'));
}

export const WHOLE_MODEL = '';

/** The fields whose input a validator sees before Pydantic does. */
export const earlyValidatedOf: ClassFact<ReadonlySet<string>> = classFact<ReadonlySet<string>>(
  'pydantic validators',
  new Set(),
  (engine, cls) => {
    const inherited = headerOf(engine, cls).bases.flatMap(({ of }) =>
      of.module.isLibrary && (of.standardName || isFrom(of, 'pydantic')) ? [] : [...earlyValidatedOf(engine, of)],
    );
    const own = [...(classScopeOf(engine, cls)?.symbols.values() ?? [])]
      .flatMap(({ declarations }) => declarations)
      .flatMap((each) =>
        each.kind === 'function'
          ? each.node.decorators
          : calleeOf(assignedExpressionOf(each) ?? (each.node as Expression)),
      )
      .flatMap(earlyValidatedBy);
    return new Set([...inherited, ...own]);
  },
);

function earlyValidatedBy(decorator: Expression): string[] {
  if (decorator.kind !== 'Call') return [];
  const { args, callee } = decorator;
  const isEarly =
    (textOf(keywordArgument(args, 'mode')) ?? 'after') !== 'after' || booleanOf(keywordArgument(args, 'pre'));
  const name = isEarly ? lastNameOf(callee) : undefined;
  if (name === 'model_validator' || name === 'root_validator') return [WHOLE_MODEL];
  if (name !== 'field_validator' && name !== 'validator') return [];
  return args.filter((each) => !each.name).map(({ value }) => textOf(value) ?? '*');
}

function isFieldCall(engine: Engine, module: Module, { callee }: Call): boolean {
  const called = handleCalledBy(engine, module, callee);
  return isFrom(called, 'pydantic') && called!.name === 'Field';
}

function defaultOf(engine: Engine, field: DataclassField, { options }: FieldSpec): Type | undefined {
  const isRequired = (node: Expression | undefined): boolean => node?.kind === 'Constant' && node.value === '...';
  const given = options.get('default');
  if (isRequired(given?.node) || isRequired(field.source.value)) return undefined;
  if (given) return defaultTypeOf(engine, given.module, given.node);
  return options.has('default_factory') || options.has('**') ? engine.types.any : field.defaultType;
}

/** What follows the type in `Annotated[type, ...]`, through aliases. */
function metadataOf(engine: Engine, annotation: Written, depth = 0): Written[] {
  const { module, node } = followed(engine, unquoted(annotation));
  if (node.kind !== 'Subscript' || depth > MOST_ALIASES) return [];
  const [type, ...rest] = elementsOf(node.index) ?? [];
  if (!type || formOf(engine, module, node) !== 'Annotated') return [];
  return [...metadataOf(engine, { module, node: type }, depth + 1), ...rest.map((each) => ({ module, node: each }))];
}

/** The `T` of `T | None` and `Optional[T]`. */
function withoutNone(annotation: Written): Written | undefined {
  const { module, node } = unquoted(annotation);
  if (node.kind === 'Binary' && isNoneLiteral(node.right)) return { module, node: node.left };
  return node.kind === 'Subscript' && lastNameOf(node.value) === 'Optional' ? { module, node: node.index } : undefined;
}

function hasEarlyValidator(engine: Engine, annotation: Written): boolean {
  const pending = [unquoted(annotation)];
  let isFound = false;
  for (let i = 0; i < pending.length && i < MOST_ALIASES && !isFound; i++) {
    const { module, node } = pending[i]!;
    walk(node, (part) => {
      if (part.kind !== 'Name' && part.kind !== 'Attribute') return true;
      const resolution = resolveReference(engine, module, part);
      if (resolution.kind !== 'declaration' || resolution.module.location.origin === 'stdlib') return false;
      const { declaration } = resolution;
      const isMetadata = (part.parent?.kind === 'Call' ? part.parent : part).parent?.kind === 'Tuple';
      const hasOwnSchema =
        isMetadata &&
        declaration.kind === 'class' &&
        resolution.module.packageName !== 'pydantic' &&
        makesOwnSchema(engine, handleOf(resolution.module, declaration));
      isFound ||= hasOwnSchema || EARLY_VALIDATORS.test(declaration.name);
      const value = declaration.kind === 'typeAlias' ? declaration.node.value : assignedExpressionOf(declaration);
      if (value) pending.push({ module: resolution.module, node: value });
      return false;
    });
  }
  return isFound;
}

function unquoted({ module, node }: Written): Written {
  return { module, node: (node.kind === 'String' && quotedAnnotationOf(module.file, node)) || node };
}
