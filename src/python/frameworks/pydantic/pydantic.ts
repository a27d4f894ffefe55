/** Pydantic 2: its models, settings and dataclasses. */

import { computedTypeOf } from '../../infer/answers.js';
import { nominalInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Member } from '../../infer/classes/members.js';
import { classScopeOf, findMember, genericTypeOf, writtenMemberOf } from '../../infer/classes/members.js';
import type { Context } from '../../infer/context.js';
import { report } from '../../infer/context.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { Framework, Spelling } from '../../infer/framework.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { standardClass, strType } from '../../infer/standard.js';
import type { DataclassField } from '../../infer/synthesis/dataclass-fields.js';
import { dataclassFieldsOf } from '../../infer/synthesis/dataclass-fields.js';
import type { DataclassOptions } from '../../infer/synthesis/dataclass-options.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { MemberMakers } from '../../infer/synthesis/methods.js';
import { method, readOnlyMember, returningNone } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { handleOfNode, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { likelySpelling } from '../../spelling.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { booleanOf, callAround, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Call, Expression, Identifier, Node, StringLiteral } from '../../syntax/tree.js';
import { propertyOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isNone } from '../../types/predicates.js';
import { parameter } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { classHeldBy, isFrom } from '../library.js';
import { attribute, openMethod, standingAlone, writtenInitializerOf } from '../making.js';
import { classAround, inheritedSymbolOf, keywordOf, spelledAs, textOf, valueInClass } from '../source.js';
import { configOf, extraOf, isSet } from './config.js';
import { constrainedTypeOf } from './constrained.js';
import { inferSpecializedConstruction, validatedFunction } from './converting-calls.js';
import { inputTypeOf, isModelClass, pydanticFields, specOf } from './fields.js';
import {
  checkConstruction,
  checkRoot,
  fieldGivenBy,
  keywordsOfField,
  modelInitializer,
  rootInitializer,
} from './inputs.js';
import { isRootModel } from './lax.js';

export const PYDANTIC: Framework = {
  packages: ['pydantic'],
  dataclasses: {
    options(engine, cls, usual) {
      if (!isOfVersion2(usual)) return usual;
      const frozen = usual.frozen || booleanOf(configOf(engine, cls).options.get('frozen')?.node) === true;
      const isModel = isModelClass(engine, cls);
      return { ...usual, frozen, mixesFrozen: isModel, movesOverrides: isModel };
    },
    fields: (engine, cls, usual) =>
      isOfVersion2(dataclassOptionsOf(engine, cls)) ? pydanticFields(engine, cls, usual) : usual,
  },
  spellings,
  derivedNames(engine, module, { name, node }, newName) {
    const cls = classAround(module, node);
    const field = cls && isUsersModel(engine, cls) && dataclassFieldsOf(engine, cls).find((each) => each.name === name);
    if (!field || field.source.declaration.node !== node) return [];
    const [before, after] = [name, newName].map((each) => keywordsOfField(engine, cls, field, each)?.[0]);
    const target = { module, symbol: field.source.symbol };
    return before && after && before !== after ? [{ name: before, newName: after, target, isKeyword: true }] : [];
  },
  members: (engine, cls) => (isUsersModel(engine, cls) ? modelMembers(engine, cls) : dataclassMembers(engine, cls)),
  decorated({ engine }, decorator, callee, fn) {
    const name = declarationCalled(callee)?.name;
    if (name === 'validate_call') return validatedFunction(engine, decorator, fn);
    // It makes a property of a plain method.
    const { never } = engine.types;
    return name === 'computed_field' && fn.kind === 'function'
      ? propertyOf(engine, standardClass(engine, 'builtins.property'), [fn, never, never])
      : undefined;
  },
  annotation: constrainedTypeOf,
  excuses: (engine, module, rule, node) => rule === 'reportAssignmentType' && isValidatedDefault(engine, module, node),
  call: inferSpecializedConstruction,
  result(cx, call) {
    const { engine } = cx;
    // Its fields are in no class's body.
    if (declarationCalled(call.callee)?.name === 'create_model') return engine.types.any;
    if (/^field_(validator|serializer)$/.test(declarationCalled(call.callee)?.name ?? ''))
      checkFieldNames(cx, call.node);
    const cls = call.callee.detail === 'orSubclass' ? undefined : classHeldBy(call.callee);
    const isMade = cls && isUsersModel(engine, cls) && findMember(engine, cls, '__init__')?.synthesized;
    if (isMade) (isRootModel(engine, cls) ? checkRoot : checkConstruction)(cx, cls, call);
    return undefined;
  },
};

/** A field is named by its keywords and aliases, by its validators, and by the keys of `model_copy(update=...)`. */
function spellings(engine: Engine, module: Module, node: Identifier | StringLiteral): Spelling[] | undefined {
  const isKey = node.parent?.kind === 'DictEntry' && node.parent.key === node;
  const call = callAround(isKey ? node.parent!.parent! : node);
  if (!call) return undefined;
  const typeOf = (part: Expression): Type => operandTypeOf(engine, module.frame, part);
  const within = (cls: Handle | undefined, name: (cls: Handle) => string | undefined): Spelling[] | undefined =>
    cls && isUsersModel(engine, cls) ? spelledAs(node, inheritedSymbolOf(engine, cls, name(cls))) : undefined;
  if (node.kind === 'Identifier') {
    const cls = classHeldBy(typeOf(call.callee));
    return (
      cls &&
      findMember(engine, cls, '__init__')?.synthesized &&
      within(cls, () => fieldGivenBy(engine, cls, node.name)?.name)
    );
  }
  const { callee } = call;
  if (isKey)
    return callee.kind === 'Attribute' && callee.member.name === 'model_copy'
      ? within(nominalInstanceOf(engine, typeOf(callee.value))?.of, () => node.value)
      : undefined;
  const keyword = keywordOf(node);
  if (keyword === 'alias' || keyword === 'validation_alias')
    return within(classAround(module, call), (cls) => fieldGivenBy(engine, cls, node.value)?.name);
  const isValidator = !keyword && /^(field_validator|field_serializer|validator)$/.test(lastNameOf(callee));
  return isValidator ? within(classAround(module, call), () => node.value) : undefined;
}

/** Pydantic refuses a model whose validator names no field. */
function checkFieldNames(cx: Context, call: Call): void {
  const { engine } = cx;
  const cls = classAround(cx.frame.module, call);
  if (!cls || !isUsersModel(engine, cls) || headerOf(engine, cls).hasUnknownBase) return;
  if (keywordArgument(call.args, 'check_fields')) return;
  const { mro } = headerOf(engine, cls);
  for (const { name: keyword, value } of call.args) {
    const name = keyword ? undefined : textOf(value);
    if (!name || name === '*' || mro.some(({ of }) => classScopeOf(engine, of)?.symbols.has(name))) continue;
    const known = (): string[] => dataclassFieldsOf(engine, cls).map((field) => field.name);
    report(
      cx,
      'reportUnknownField',
      value,
      () => `"${cls.name}" has no field "${name}"${likelySpelling(name, known())}`,
    );
  }
}

/** Settings convert their defaults as they do any input, and so does a model under `validate_default`. */
function isValidatedDefault(engine: Engine, module: Module, node: Node): boolean {
  const statement = node.parent;
  const holder = statement?.kind === 'AnnotatedAssign' && statement.value === node && enclosingBody(statement);
  const cls = holder && holder.kind === 'ClassDef' ? handleOfNode(module, holder) : undefined;
  if (!cls || !isUsersModel(engine, cls)) return false;
  const field = dataclassFieldsOf(engine, cls).find(({ source }) => source.value === node);
  const given = field?.source.value && computedTypeOf(engine, module, field.source.value);
  if (!given) return false;
  const spec = specOf(engine, field);
  const isValidated =
    booleanOf(spec.options.get('validate_default')?.node) ?? isSet(configOf(engine, cls), 'validate_default');
  return isValidated && isAssignable(engine, given, inputTypeOf(engine, cls, field, spec));
}

/** Another library may derive a metaclass with rules of its own. */
function isOfVersion2(options: DataclassOptions | undefined): boolean {
  return /^pydantic\.(_internal|root_model|dataclasses)\b/.test(options?.transformer?.module.name ?? '');
}

function isUsersModel(engine: Engine, cls: Handle): boolean {
  const isBase = isFrom(cls, 'pydantic') || (isFrom(cls, 'pydantic_settings') && cls.name === 'BaseSettings');
  return !isBase && isModelClass(engine, cls) && isOfVersion2(dataclassOptionsOf(engine, cls));
}

function modelMembers(engine: Engine, cls: Handle): MemberMakers {
  const makers = new Map(standingAlone(engine, cls, ['Config']));
  const written = classScopeOf(engine, cls)!.symbols;
  makers.set('__init__', () => {
    const own = writtenInitializerOf(engine, cls, 'pydantic');
    if (own && !isFrom(own.owner, 'pydantic_settings')) return own;
    return isRootModel(engine, cls) ? rootInitializer(engine, cls) : modelInitializer(engine, cls);
  });
  if (extraOf(configOf(engine, cls)) === 'allow') {
    const hooks = ['__getattr__', '__setattr__'].filter((name) => !written.has(name));
    for (const name of hooks) makers.set(name, () => dynamicAccess(engine, cls, name));
  }
  // A private attribute can be set even on a frozen model.
  for (const name of written.keys())
    if (/^_(?!_)/.test(name)) makers.set(name, () => privateAttribute(engine, cls, name));
  // Pydantic's docs have a model say what its extra values are, and a root model iterate over its root.
  for (const name of ['__pydantic_extra__', ...(isRootModel(engine, cls) ? ['__iter__'] : [])])
    if (written.has(name)) makers.set(name, () => ({ ...writtenMemberOf(engine, cls, name)!, standsAlone: true }));
  const { frozen } = dataclassOptionsOf(engine, cls)!;
  for (const field of dataclassFieldsOf(engine, cls)) {
    const { name, owner, source } = field;
    if (owner !== cls && (!frozen || dataclassOptionsOf(engine, owner)?.frozen)) continue;
    makers.set(name, () => {
      const isFrozen = frozen || booleanOf(specOf(engine, field).options.get('frozen')?.node);
      if (owner === cls) {
        // Each model validates its own fields, so a subclass may give one another type.
        const member = isFrozen ? readOnlyMember(engine, cls, name) : writtenMemberOf(engine, cls, name);
        const converts = !isFrozen && isSet(configOf(engine, cls), 'validate_assignment');
        const accepts = converts ? inputTypeOf(engine, cls, field, specOf(engine, field)) : undefined;
        return member && { ...member, standsAlone: true, ...(accepts && { accepts }) };
      }
      return attribute(engine, cls, name, field.inputType, {
        isReadOnly: true,
        origin: { module: moduleOf(owner), symbol: source.symbol },
      });
    });
  }
  return makers;
}

/** No signature says that a field of a dataclass goes by either of two names, or by one that is computed. */
function dataclassMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  if (isFrom(cls, 'pydantic') || !isOfVersion2(dataclassOptionsOf(engine, cls))) return undefined;
  const isOpen = (field: DataclassField): boolean =>
    keywordsOfField(engine, cls, field, field.name)?.join() !== field.parameterName;
  const anything = (): Member => openMethod(engine, cls, '__init__');
  return dataclassFieldsOf(engine, cls).some(isOpen) ? new Map([['__init__', anything]]) : undefined;
}

function privateAttribute(engine: Engine, cls: Handle, name: string): Member | undefined {
  const member = writtenMemberOf(engine, cls, name);
  const value = valueInClass(engine, cls, name);
  const hasFactory = value?.kind === 'Call' && keywordArgument(value.args, 'default_factory');
  // `_count = PrivateAttr(default=None)` says nothing of what is stored later.
  return member?.isVariable && !member.isDeclared && (hasFactory || isNone(genericTypeOf(engine, member)))
    ? attribute(engine, cls, name, engine.types.unknown)
    : member;
}

function dynamicAccess(engine: Engine, cls: Handle, name: string): Member {
  const { any } = engine.types;
  const key = parameter('positionalOnly', 'name', strType(engine));
  const shape =
    name === '__getattr__'
      ? { parameters: [key], returnType: any }
      : returningNone(engine, [key, parameter('positionalOnly', 'value', any)]);
  return method(engine, cls, name, shape);
}
