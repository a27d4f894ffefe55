/** What a function returns, when it does not say. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { createFrame, type Frame } from '../../program/frame.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import { Limit } from '../../program/limits.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { BODIES } from '../../program/subjects.js';
import { defineSummary, FUNCTION, learn } from '../../program/summaries.js';
import { raisesNotImplemented } from '../../syntax/idioms.js';
import type { FunctionDef, Statement, Yield, YieldFrom } from '../../syntax/tree.js';
import { digestOfType, labelOf } from '../../types/digest.js';
import { isGradual } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { substitute, substitutionOf } from '../../types/substitute.js';
import { Contains, type FunctionType, type Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { annotationOf } from '../annotations/annotation.js';
import { TYPE_CYCLE } from '../cycles.js';
import { operandTypeOf } from '../expressions/expression.js';
import { iteratedTypeOf } from '../expressions/protocols.js';
import { canFallOffEnd, isReachable } from '../flow/reachability.js';
import { asInferredIn } from '../framework.js';
import { evaluationOf } from '../roots.js';
import { noneType, standardInstance, tupleOf } from '../standard.js';
import { asCallResult, capturedVariablesOf, signatureOf, typeInBodyOf } from './function.js';
import { traitsOf } from './traits.js';
import { withGuardsAsBool, withinDepth } from './widening.js';

export function declaredReturnOf(engine: Engine, module: Module, node: FunctionDef): Type | undefined {
  return node.returns && annotationOf(engine, module, node.returns).type;
}

export function returnTypeOf(engine: Engine, fn: FunctionType): Type {
  const { returnType, declaration } = fn.of;
  const node = returnType || !declaration ? undefined : nodeOf(engine, declaration);
  if (node?.kind !== 'FunctionDef') return returnType ?? engine.types.unknown;
  const module = moduleOf(declaration!);
  return asReturnOf(engine, module, fn, node, learn(engine, RETURN, module, node));
}

/** Evaluates a small unannotated function with the types of one call's arguments, if that can tell more. */
export function returnTypeAtCall(
  engine: Engine,
  caller: Frame,
  fn: FunctionType,
  argumentTypes: readonly (Type | undefined)[],
): Type {
  const general = returnTypeOf(engine, fn);
  if (!(general.flags & Contains.Unknown) || general.flags & Contains.Pending) return general;
  const node = definitionOf(engine, fn);
  return (node && !node.returns && returnTypeOfBody(engine, caller, fn, argumentTypes)) || general;
}

function definitionOf(engine: Engine, { of: signature }: FunctionType): FunctionDef | undefined {
  const { declaration } = signature;
  const node = declaration && !hasTrait(signature, Trait.Decorated) ? nodeOf(engine, declaration) : undefined;
  return node?.kind === 'FunctionDef' && !moduleOf(declaration!).isStub ? node : undefined;
}

/** What a short body returns when it is given these arguments, whatever it declares. */
export function returnTypeOfBody(
  engine: Engine,
  caller: Frame,
  fn: FunctionType,
  argumentTypes: readonly (Type | undefined)[],
): Type | undefined {
  const { declaration } = fn.of;
  const callDepth = (caller.invocation?.callDepth ?? 0) + 1;
  const node = callDepth > Limit.callSiteDepth ? undefined : definitionOf(engine, fn);
  if (!node) return undefined;
  const module = moduleOf(declaration!);
  if (!learn(engine, IS_SMALL, module, node)) return undefined;
  if (argumentTypes.some((type) => type && type.flags & Contains.Pending)) return engine.types.pending;

  let isInformed = false;
  const parameterTypes = node.parameters.map((parameter) => {
    const index = fn.of.parameters.findIndex(({ name }) => name === parameter.name.name);
    const isSingle = parameter.form !== 'variadic' && parameter.form !== 'keywords';
    const given =
      isSingle && !parameter.annotation ? (argumentTypes[index] ?? fn.of.parameters[index]?.defaultType) : undefined;
    if (!given || isGradual(given)) return typeInBodyOf(engine, module.frame, parameter);
    isInformed = true;
    return withinDepth(engine, given);
  });
  if (!isInformed) return undefined;

  const key = tupleOf(engine, parameterTypes);
  const frame = remember(engine, `invocation${callDepth}`, signatureOf(engine, module, node), key, () => {
    // A library's function rests on the project once it is given the project's types.
    const isOfProject = !module.isLibrary || key.flags & Contains.Project;
    const unit = isOfProject ? module.units.derived('calls', labelOf(declaration!)) : engine.graph.libraries;
    // The frame goes, with its memos, when an edit reaches the unit.
    engine.graph.read(unit);
    return createFrame(module, { node, parameterTypes, outer: module.frame, callDepth, unit });
  });
  return asReturnOf(engine, module, fn, node, ask(engine, INFERRED_RETURN, frame, node));
}

/** Whether a body only holds the place of one: a docstring, `...`, `pass` or `raise NotImplementedError`. */
export function isPlaceholderBody(engine: Engine, module: Module, node: FunctionDef): boolean {
  return learn(engine, IS_PLACEHOLDER, module, node);
}

const IS_PLACEHOLDER = defineSummary({
  name: 'placeholder',
  about: FUNCTION,
  compute: (_engine, _module, { body }) => body.statements.every((each) => isInert(each) || raisesNotImplemented(each)),
  describe: String,
});

const IS_SMALL = defineSummary({
  name: 'small',
  about: FUNCTION,
  compute(_engine, _module, { body }) {
    const code = body.statements.find((statement) => !isInert(statement));
    return body.end - (code?.start ?? body.end) <= Limit.callSiteBodyLength;
  },
  describe: String,
});

const RETURN = defineSummary({
  name: 'return',
  about: FUNCTION,
  compute: (engine, { frame }, node): Type => ask(engine, INFERRED_RETURN, frame, node),
  describe: digestOfType,
});

/** What was inferred in terms of the function's type variables, with the values that they have in `fn`. */
function asReturnOf(engine: Engine, module: Module, fn: FunctionType, node: FunctionDef, inferred: Type): Type {
  if (!(inferred.flags & Contains.TypeVar)) return inferred;
  const variables = capturedVariablesOf(engine, module, node, signatureOf(engine, module, node).of.typeParameters);
  return substitute(engine, inferred, substitutionOf(variables, fn.of.captured));
}

const INFERRED_RETURN: Query<FunctionDef, Type> = {
  name: 'inferredReturn',
  about: BODIES,
  cycle: TYPE_CYCLE,
  compute(engine: Engine, frame: Frame, node: FunctionDef): Type {
    const { unknown, any } = engine.types;
    const marks = traitsOf(engine, frame.module, node);
    if (frame.module.isStub || marks.isUnchecked)
      return asCallResult(engine, frame.module, node, node.name.name === '__init__' ? noneType(engine) : unknown);
    const returned = asInferredIn(
      engine,
      frame.module,
      withinDepth(engine, returnedTypeOf(engine, frame, node, marks.traits)),
    );
    if (!node.body.notes.yields) return asCallResult(engine, frame.module, node, returned);

    const { yields } = frame.module.bound.scopeInside(node);
    const reached = yields.filter((expression) => isReachable(engine, frame, expression));
    const yielded = withinDepth(
      engine,
      unionOf(
        engine,
        reached.map((expression) => yieldedTypeOf(engine, frame, expression)),
      ),
    );
    const sent = yields.some((expression) => expression.parent?.kind !== 'ExpressionStatement') ? unknown : any;
    return node.isAsync
      ? standardInstance(engine, 'typing.AsyncGenerator', [yielded, sent])
      : standardInstance(engine, 'typing.Generator', [yielded, sent, returned]);
  },
};

function returnedTypeOf(engine: Engine, frame: Frame, node: FunctionDef, traits: number): Type {
  const types = frame.module.bound
    .scopeInside(node)
    .returns.filter((statement) => isReachable(engine, frame, statement))
    .map(({ value }) => (value ? withGuardsAsBool(engine, evaluationOf(engine, frame, value).type) : noneType(engine)));
  const fallsOffEnd = canFallOffEnd(engine, frame, node);
  if (types.length > 0) return unionOf(engine, fallsOffEnd ? [...types, noneType(engine)] : types);
  // What subclasses will return is not known.
  const isLeftToOthers =
    traits & (Trait.Abstract | Trait.Overload) || (!fallsOffEnd && node.body.statements.some(raisesNotImplemented));
  if (isLeftToOthers) return engine.types.unknown;
  return fallsOffEnd ? noneType(engine) : engine.types.noReturn;
}

function yieldedTypeOf(engine: Engine, frame: Frame, node: Yield | YieldFrom): Type {
  const type = node.value ? operandTypeOf(engine, frame, node.value) : noneType(engine);
  return node.kind === 'Yield' ? type : (iteratedTypeOf(engine, type) ?? engine.types.unknown);
}

function isInert(statement: Statement): boolean {
  if (statement.kind !== 'ExpressionStatement') return statement.kind === 'Pass';
  const { value } = statement;
  return value.kind === 'String' || (value.kind === 'Constant' && value.value === '...');
}
