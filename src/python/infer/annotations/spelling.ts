/** Types as run-time values: `int`, `list[int]` and `int | None` are objects that spell a type. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { aliasReference, carrying, classObject, gradualCallable } from '../../types/construct.js';
import { isGradual, isInstanceOf, isLiteral, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { bareClassObject } from '../classes/generics.js';
import { standardClass, standardInstance } from '../standard.js';
import { aliasDefinitionOf, applyAlias, unfold } from './aliases.js';
import { type FormName, formOf, type Meaning } from './meaning.js';
import { defaultArgumentsOf, variableOf } from './type-variables.js';

const VARIABLE_CLASSES = { typeVar: 'TypeVar', self: 'TypeVar', paramSpec: 'ParamSpec', typeVarTuple: 'TypeVarTuple' };

/** The type that a value spells, if it spells one. */
export function typeSpelledBy(engine: Engine, value: Type): Type | undefined {
  const members: Type[] = [];
  for (const member of membersOf(value)) {
    const spelled = spelledByMember(engine, member);
    if (!spelled) return undefined;
    members.push(spelled);
  }
  return unionOf(engine, members);
}

/** The object that a type expression gives at run time. `form` is the special form that it was written with. */
export function valueSpelling(engine: Engine, type: Type, form?: FormName): Type {
  if (type.kind === 'unknown' || (isNone(type) && !form)) return type;
  const isClass =
    form !== 'Annotated' &&
    form !== 'Literal' &&
    type.kind === 'instance' &&
    !isLiteral(type) &&
    !isPseudoClass(type.of.standardName);
  if (isClass) return classObject(engine, type, 'exact');
  return carrying(
    engine,
    standardInstance(engine, type.kind === 'union' ? 'types.UnionType' : 'typing._SpecialForm'),
    type,
  );
}

/** The object that a declaration with a meaning in types is at run time. */
export function valueOfMeaning(engine: Engine, meaning: Meaning): Type | undefined {
  switch (meaning.kind) {
    case 'form':
      return valueOfForm(engine, meaning.name);
    case 'class':
      return bareClassObject(engine, meaning.handle);
    case 'typeVariable':
      return carrying(
        engine,
        standardInstance(engine, `typing.${VARIABLE_CLASSES[meaning.form]}`),
        variableOf(engine, meaning, undefined),
      );
    case 'alias': {
      const args = defaultArgumentsOf(engine, meaning.handle);
      const definition = aliasDefinitionOf(engine, meaning.handle);
      if (!definition?.isObject) {
        const form = definition && formOf(engine, moduleOf(meaning.handle), definition.value);
        return valueSpelling(engine, applyAlias(engine, meaning.handle, args), form);
      }
      const home = engine.target.version >= 312 ? 'typing' : 'typing_extensions';
      return carrying(
        engine,
        standardInstance(engine, `${home}.TypeAliasType`),
        aliasReference(engine, meaning.handle, args),
      );
    }
    default:
      return undefined;
  }
}

/** The forms that the engine treats as classes, so that they can have arguments and a base. */
export function isPseudoClass(standardName: string | undefined): boolean {
  return standardName !== undefined && /^typing\.(LiteralString|TypeGuard|TypeIs|TypeForm)$/.test(standardName);
}

function valueOfForm(engine: Engine, name: FormName): Type {
  if (name === 'InitVar') return bareClassObject(engine, standardClass(engine, 'dataclasses.InitVar'));
  const isInTyping =
    /^(Union|Optional|Callable|NoReturn|ClassVar|Generic|Protocol|Literal|Final|Annotated|TypedDict)$/.test(name);
  const home = isInTyping ? 'typing' : 'typing_extensions';
  const form = name === 'Any' ? engine.types.any : standardInstance(engine, `${home}.${name}`);
  return carrying(engine, standardInstance(engine, 'typing._SpecialForm'), form);
}

function spelledByMember(engine: Engine, value: Type): Type | undefined {
  if (value.kind === 'class') return value.of;
  if (isGradual(value) || isNone(value)) return value;
  const { carries } = value;
  if (!carries || isInstanceOf(value, 'functools.partial')) return undefined;
  if (isInstanceOf(carries, 'typing.Callable'))
    return gradualCallable(engine, engine.types.unknown, engine.types.unknown);
  return unfold(engine, carries);
}
