/** The signature of a `def`, and the types that its parameters have in its body. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { handleOfNode, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import { defineSummary, FUNCTION, learn } from '../../program/summaries.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import type * as tree from '../../syntax/tree.js';
import { classObject, functionOf, paramSpecPart, selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isGradual, isNone, isObject, isTuple } from '../../types/predicates.js';
import { type Parameter, Trait } from '../../types/signature.js';
import { spreadParameter, typeVariablesIn } from '../../types/substitute.js';
import { Contains, type FunctionType, type Type, type TypeVarType } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { annotationOf } from '../annotations/annotation.js';
import { bracketedVariablesOf, typeParametersOf } from '../annotations/type-variables.js';
import { selfInstanceOf } from '../classes/generics.js';
import { findMember, specializeMember } from '../classes/members.js';
import { cycleWithFallback } from '../cycles.js';
import { constantTypeOf } from '../expressions/constants.js';
import { operandTypeOf } from '../expressions/expression.js';
import { frameworkOfModule, injectedInto } from '../framework.js';
import { homogeneousTuple, noneType, standardInstance, strType, tupleOf } from '../standard.js';
import { isSwitchedOn } from '../switches.js';
import { hasReceiver, type Marks, traitsOf } from './traits.js';
import { widen } from './widening.js';

/** Before any decorator that does more than mark it. */
export function signatureOf(engine: Engine, module: Module, node: tree.FunctionDef): FunctionType {
  return ask(engine, SIGNATURE, module.frame, node);
}

/** `*args: int` is a tuple there, and `**kwargs: int` a dict. */
export function typeInBodyOf(engine: Engine, frame: Frame, node: tree.Parameter): Type {
  const holder = node.parent as tree.FunctionDef | tree.Lambda;
  const index = holder.parameters.indexOf(node);
  if (frame.invocation?.node === holder) return frame.invocation.parameterTypes[index]!;
  if (holder.kind === 'Lambda') return collected(engine, node.form, engine.types.unknown);
  const injected = injectedInto(engine, frame.module, node);
  if (injected) return injected.type;
  const { type, isUnpacked } = parameterOf(engine, frame.module, holder, index, traitsOf(engine, frame.module, holder));
  return isUnpacked || (type.kind === 'typeVar' && type.detail)
    ? type
    : collected(engine, node.form, unfold(engine, type));
}

/** The type of all the values that a parameter of this form receives. */
export function collected(engine: Engine, form: tree.ParameterForm, type: Type): Type {
  if (form === 'variadic') return homogeneousTuple(engine, type);
  return form === 'keywords' ? standardInstance(engine, 'builtins.dict', [strType(engine), type]) : type;
}

/** The variables that the function's inferred return type may mention; a signature's `captured` holds their values. */
export function capturedVariablesOf(
  engine: Engine,
  module: Module,
  node: tree.FunctionDef,
  own: readonly TypeVarType[],
): TypeVarType[] {
  const classNode = classOfMethod(node);
  const cls = classNode && handleOfNode(module, classNode);
  return cls ? [selfTypeOf(engine, cls), ...typeParametersOf(engine, cls), ...own] : [...own];
}

const SIGNATURE: Query<tree.FunctionDef, FunctionType> = {
  name: 'signature',
  about: NODES,
  cycle: cycleWithFallback((engine) => functionOf(engine, { returnType: engine.types.pending })),
  compute(engine: Engine, { module }: Frame, node: tree.FunctionDef): FunctionType {
    const declaration = handleOfNode(module, node);
    const marks = traitsOf(engine, module, node);
    const written = withHistoricalPositions(
      node,
      node.parameters.map((_, i) => parameterOf(engine, module, node, i, marks)),
      marks,
    );
    const returned = node.returns && !marks.isUnchecked ? annotationOf(engine, module, node.returns).type : undefined;
    const typeParameters = ownVariablesOf(engine, module, node, declaration, [
      ...written.map(({ type }) => type),
      returned,
    ]);
    const paramSpec = trailingParamSpecOf(engine, written);
    const parameters = (paramSpec ? written.slice(0, -2) : written).flatMap(spreadParameter);
    const captured = returned ? [] : capturedVariablesOf(engine, module, node, typeParameters);
    const signature = functionOf(engine, {
      name: node.name.name,
      declaration,
      parameters,
      paramSpec,
      returnType: returned && asCallResult(engine, module, node, returned),
      captured: captured.map((variable) =>
        variable.of.form === 'typeVarTuple' ? tupleOf(engine, [variable]) : variable,
      ),
      typeParameters,
      traits: marks.traits | (endsGradually(parameters) ? Trait.Gradual : 0),
      deprecation: marks.deprecation,
    });
    return frameworkOfModule(engine, module)?.signature?.(engine, signature) ?? signature;
  },
};

/** Calling an `async def` gives a coroutine, unless it is a generator. */
export function asCallResult(engine: Engine, module: Module, node: tree.FunctionDef, returned: Type): Type {
  if (!node.isAsync || isGenerator(engine, module, node)) return returned;
  return standardInstance(engine, 'types.CoroutineType', [engine.types.any, engine.types.any, returned]);
}

export function isGenerator(engine: Engine, module: Module, node: tree.FunctionDef): boolean {
  return learn(engine, YIELDS, module, node);
}

const YIELDS = defineSummary({
  name: 'yields',
  about: FUNCTION,
  compute: (_engine, _module, { body }) => body.notes.yields,
  describe: String,
});

function ownVariablesOf(
  engine: Engine,
  module: Module,
  node: tree.FunctionDef,
  owner: Handle,
  types: readonly (Type | undefined)[],
): TypeVarType[] {
  const variables = bracketedVariablesOf(engine, module, node);
  for (const type of types) if (type) typeVariablesIn(engine, type, variables);
  return variables.filter(({ of }) => of.owner === owner);
}

export function trailingParamSpecOf(engine: Engine, parameters: readonly Parameter[]): TypeVarType | undefined {
  const [args, kwargs] = [parameters.at(-2)?.type, parameters.at(-1)?.type];
  const isPair =
    args?.kind === 'typeVar' && args.detail === 'args' && kwargs?.of === args.of && kwargs.detail === 'kwargs';
  return isPair ? paramSpecPart(engine, args, undefined) : undefined;
}

/** `*args: Any, **kwargs: Any`, annotated or not, mean `...`. */
function endsGradually(parameters: readonly Parameter[]): boolean {
  const isOpen = (form: tree.ParameterForm): boolean => parameters.some((p) => p.form === form && isGradual(p.type));
  return isOpen('variadic') && isOpen('keywords');
}

/** Before `/`, a name with two leading underscores marked a parameter as positional-only. */
function withHistoricalPositions(node: tree.FunctionDef, parameters: Parameter[], marks: Marks): Parameter[] {
  const isMarked = ({ form, name }: Parameter): boolean =>
    form === 'standard' && name.startsWith('__') && !name.endsWith('__');
  if (!parameters.some(isMarked) || parameters[0]!.form === 'positionalOnly') return parameters;
  const first = hasReceiver(node, marks) ? 1 : 0;
  let end = first;
  while (end < parameters.length && isMarked(parameters[end]!)) end++;
  return end === first ? parameters : parameters.map((p, i) => (i < end ? { ...p, form: 'positionalOnly' } : p));
}

function parameterOf(engine: Engine, module: Module, node: tree.FunctionDef, index: number, marks: Marks): Parameter {
  const { form, name, annotation, defaultValue } = node.parameters[index]!;
  const written = annotation && !marks.isUnchecked ? annotationOf(engine, module, annotation) : undefined;
  const type = written
    ? withImpliedNone(engine, module, written.type, defaultValue)
    : guessedTypeOf(engine, module, node, index, marks);
  return {
    form,
    name: name.name,
    type,
    isUnpacked: written?.isUnpacked ?? false,
    isDeclared: written !== undefined,
    defaultType: defaultValue && defaultTypeOf(engine, module, defaultValue, type),
  };
}

/** Without `strictParameterNoneValue`, `limit: int = None` means `int | None`. */
export function withImpliedNone(
  engine: Engine,
  module: Module,
  declared: Type,
  defaultValue: tree.Expression | undefined,
): Type {
  if (defaultValue?.kind !== 'Constant' || defaultValue.value !== 'None') return declared;
  if (membersOf(declared).some((member) => isNone(member) || isGradual(member) || isObject(member))) return declared;
  return isSwitchedOn(engine, module, 'strictParameterNoneValue')
    ? declared
    : unionOf(engine, [declared, noneType(engine)]);
}

/** A default is evaluated only where it can solve a type variable. */
function defaultTypeOf(engine: Engine, module: Module, node: tree.Expression, parameterType: Type): Type {
  if (node.kind === 'Constant' && node.value === '...') return engine.types.any;
  const isNeeded = (parameterType.flags & Contains.TypeVar) !== 0;
  return constantTypeOf(engine, node) ?? (isNeeded ? operandTypeOf(engine, module.frame, node) : parameterType);
}

function guessedTypeOf(engine: Engine, module: Module, node: tree.FunctionDef, index: number, marks: Marks): Type {
  const { form, defaultValue } = node.parameters[index]!;
  if (index === 0 && (form === 'standard' || form === 'positionalOnly') && hasReceiver(node, marks)) {
    const self = selfTypeOf(engine, handleOfNode(module, classOfMethod(node)!));
    return marks.traits & (Trait.ClassMethod | Trait.Static) ? classObject(engine, self) : self;
  }
  if (marks.isUnchecked) return engine.types.any;
  if (module.isStub) return engine.types.unknown;
  return (
    inheritedTypeOf(engine, module, node, index) ??
    (defaultValue ? guessFromDefault(engine, module, defaultValue) : engine.types.unknown)
  );
}

/** The annotation that the overridden method gives this parameter, if the two have the same parameters. */
function inheritedTypeOf(engine: Engine, module: Module, node: tree.FunctionDef, index: number): Type | undefined {
  const classNode = classOfMethod(node);
  if (!classNode || classNode.args.length === 0) return undefined;
  const cls = handleOfNode(module, classNode);
  const member = findMember(engine, cls, node.name.name, { after: cls });
  const [declaration, overload] = member?.symbol?.declarations ?? [];
  if (!member || declaration?.kind !== 'function' || overload) return undefined;
  const { parameters } = declaration.node;
  const isAlike =
    parameters.length === node.parameters.length &&
    parameters.every((p, i) => p.name.name === node.parameters[i]!.name.name && p.form === node.parameters[i]!.form);
  if (!isAlike) return undefined;
  const { annotation } = parameters[index]!;
  const owner = moduleOf(member.owner);
  const written = annotation && annotationOf(engine, owner, annotation);
  const type = written ? written.type : inheritedTypeOf(engine, owner, declaration.node, index);
  if (!type || written?.isUnpacked) return undefined;
  // The variables of the base class have values here. Those of the method itself would stand for nothing.
  const isOfClass = ({ of }: TypeVarType): boolean => of.owner === member.owner && of.form !== 'paramSpec';
  if (!typeVariablesIn(engine, type).every(isOfClass)) return undefined;
  return specializeMember(engine, member, type, selfInstanceOf(engine, cls), selfTypeOf(engine, cls));
}

function guessFromDefault(engine: Engine, module: Module, node: tree.Expression): Type {
  const { unknown } = engine.types;
  if (/^(List|Set|Dict|Tuple|Lambda)$/.test(node.kind)) return unknown;
  const type = constantTypeOf(engine, node) ?? operandTypeOf(engine, module.frame, node);
  if (type.kind !== 'instance' || isTuple(type)) return type.kind === 'class' ? type : unknown;
  // A stand-in for "not given" says nothing of what may be given.
  const isStandIn =
    isNone(type) || type.of.name.startsWith('_') || /^(builtins\.object|types\.EllipsisType)$/.test(type.of.fullName);
  return isStandIn ? unionOf(engine, [unknown, type]) : widen(engine, type);
}
