/** The type arguments of instances, and how they carry over to base classes. */

import type { Engine } from '../../program/engine.js';
import { classObject, instanceOf, repeated } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isTuple, isTypeVarTuple } from '../../types/predicates.js';
import { type Substitution, substitute, substitutionOf } from '../../types/substitute.js';
import type { ClassType, InstanceType, Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { defaultArgumentsOf, typeParametersOf, upperBoundOf } from '../annotations/type-variables.js';
import { objectType, standardClass, standardInstance, tupleOf } from '../standard.js';
import { namedTupleElementsOf } from '../synthesis/named-tuple.js';
import { headerOf, isSubclass, metaclassOf } from './header.js';

const NO_SUBSTITUTION: Substitution = new Map();

/** The class with its own type parameters as arguments: `list[T]`. */
export function selfInstanceOf(engine: Engine, cls: Handle): InstanceType {
  const parameters = typeParametersOf(engine, cls);
  return withArguments(
    engine,
    cls,
    parameters.map((variable) => (isTypeVarTuple(variable) ? tupleOf(engine, [variable]) : variable)),
  );
}

/** What the class's name alone denotes: `list[Unknown]`. */
export function defaultInstanceOf(engine: Engine, cls: Handle): InstanceType {
  return withArguments(engine, cls, defaultArgumentsOf(engine, cls));
}

export function bareClassObject(engine: Engine, cls: Handle): ClassType {
  const instance = defaultInstanceOf(engine, cls);
  return classObject(engine, instance, instance.args.length > 0 ? 'bare' : 'exact');
}

/** One argument for each type parameter, for a tuple too. */
export function typeArgumentsOf(engine: Engine, instance: InstanceType): readonly Type[] {
  return isTuple(instance)
    ? [
        unionOf(
          engine,
          instance.args.map((element) => elementTypeOf(engine, element)),
        ),
      ]
    : instance.args;
}

/** The type of each value that an element of a tuple stands for. */
export function elementTypeOf(engine: Engine, element: Type): Type {
  if (element.kind === 'repeated') return element.of;
  return isTypeVarTuple(element) ? objectType(engine) : element;
}

export function substitutionFor(engine: Engine, instance: InstanceType): Substitution {
  if (instance.args.length === 0 && !isTuple(instance)) return NO_SUBSTITUTION;
  return substitutionOf(typeParametersOf(engine, instance.of), typeArgumentsOf(engine, instance));
}

/** The instance as one of its class's ancestors. */
export function upcast(engine: Engine, instance: InstanceType, base: Handle): InstanceType | undefined {
  if (instance.of === base) return instance;
  const header = headerOf(engine, instance.of);
  const ancestor = header.mro.find(({ of }) => of === base);
  if (!ancestor || (ancestor.args.length === 0 && !isTuple(ancestor))) return ancestor;
  const substitution = substitutionFor(engine, instance);
  if (header.isNamedTuple && isSubclass(engine, standardClass(engine, 'builtins.tuple'), base)) {
    const fields = tupleOf(engine, namedTupleElementsOf(engine, instance.of));
    return upcast(engine, substitute(engine, fields, substitution) as InstanceType, base);
  }
  return substitute(engine, ancestor, substitution) as InstanceType;
}

export function tupleElementsOf(engine: Engine, type: Type): readonly Type[] | undefined {
  const instance = type.kind === 'typeVar' ? upperBoundOf(engine, type) : type;
  return instance.kind === 'instance'
    ? upcast(engine, instance, standardClass(engine, 'builtins.tuple'))?.args
    : undefined;
}

/** The value as an instance of its own class, which for a class is its metaclass. */
export function nominalInstanceOf(engine: Engine, type: Type): InstanceType | undefined {
  switch (type.kind) {
    case 'instance':
      return type;
    case 'function':
    case 'overloaded': {
      const { boundTo } = (type.kind === 'function' ? type : type.args[0]!).of;
      return standardInstance(engine, boundTo ? 'types.MethodType' : 'types.FunctionType');
    }
    case 'property':
      return defaultInstanceOf(engine, type.of);
    case 'module':
      return standardInstance(engine, 'types.ModuleType');
    case 'typeVar':
      return nominalInstanceOf(engine, valuesOfVariable(engine, type));
    case 'class': {
      const instance = nominalInstanceOf(engine, type.of);
      const metaclass = instance && metaclassOf(engine, instance.of);
      return metaclass?.kind === 'instance' ? metaclass : standardInstance(engine, 'builtins.type');
    }
    default:
      return undefined;
  }
}

/** What every value of a variable is. For `P.args` and `P.kwargs` that is a tuple and a dict. */
export function valuesOfVariable(engine: Engine, variable: Extract<Type, { kind: 'typeVar' }>): Type {
  if (variable.detail === 'args') return tupleOf(engine, [repeated(engine, objectType(engine))]);
  if (variable.detail === 'kwargs')
    return standardInstance(engine, 'builtins.dict', [standardInstance(engine, 'builtins.str'), objectType(engine)]);
  return unfold(engine, upperBoundOf(engine, variable));
}

function withArguments(engine: Engine, cls: Handle, args: readonly Type[]): InstanceType {
  return instanceOf(
    engine,
    cls,
    cls.standardName === 'builtins.tuple' ? args.map((arg) => repeated(engine, arg)) : args,
  );
}
