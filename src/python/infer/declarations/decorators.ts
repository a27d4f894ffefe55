/** What a name is bound to once the decorators of its function or class have run. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import type { ClassDef, Expression, FunctionDef } from '../../syntax/tree.js';
import { functionOf, overloadsOf } from '../../types/construct.js';
import { isFunctionLike, isGradual, isInstanceOf, isNone, signaturesOf } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { Contains, type FunctionType, type Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { callWith } from '../calls/call.js';
import { withTraits } from '../classes/descriptors.js';
import { bareClassObject } from '../classes/generics.js';
import { type Context, createContext, type Evaluation } from '../context.js';
import { cycleOfTyped, TYPE_CYCLE } from '../cycles.js';
import { operandTypeOf } from '../expressions/expression.js';
import { firstAnswerOf, frameworkOfModule, frameworksOfCallee } from '../framework.js';
import { standardNameOf } from '../names/resolve.js';
import { isAssignable } from '../relations/assignable.js';
import { evaluationOf } from '../roots.js';
import { isSynthesisDecorator } from '../synthesis/members.js';
import { signatureOf } from './function.js';
import { asProperty, isAccessorDecorator } from './properties.js';
import { returnTypeOf } from './returns.js';
import { isMarkingDecorator } from './traits.js';

type Definition = FunctionDef | ClassDef;

const MARKS = Trait.Static | Trait.ClassMethod | Trait.Abstract | Trait.Overload | Trait.Final | Trait.Override;

/** For a function, with the overloads that come before it. */
export function decoratedTypeOf(engine: Engine, module: Module, node: Definition): Type {
  return node.kind === 'ClassDef' ? ownTypeOf(engine, module, node) : ask(engine, WITH_OVERLOADS, module.frame, node);
}

/** The result of one definition's decorators, and the problems of calling them. */
export function decorationOf(engine: Engine, module: Module, node: Definition): Evaluation {
  return ask(engine, DECORATION, module.frame, node);
}

export function ownTypeOf(engine: Engine, module: Module, node: Definition): Type {
  const isKept = node.decorators.every((decorator) => keepsDefinition(engine, module, node, decorator));
  return isKept ? undecoratedTypeOf(engine, module, node) : decorationOf(engine, module, node).type;
}

/** A decorator of the type `(T) -> T` need not be called to know its result, and checking its bound can be costly. */
function keepsDefinition(engine: Engine, module: Module, node: Definition, decorator: Expression): boolean {
  if (isMarkingDecorator(engine, module, decorator)) return true;
  if (node.kind === 'ClassDef' && isSynthesisDecorator(engine, module, decorator)) return true;
  if (isAccessorDecorator(decorator)) return false;
  const callee = evaluationOf(engine, module.frame, decorator).type;
  return (
    callee.kind === 'function' &&
    callee.of.returnType?.kind === 'typeVar' &&
    callee.of.returnType === callee.of.parameters[0]?.type
  );
}

function undecoratedTypeOf(engine: Engine, module: Module, node: Definition): Type {
  return node.kind === 'ClassDef'
    ? bareClassObject(engine, handleOfNode(module, node))
    : signatureOf(engine, module, node);
}

const WITH_OVERLOADS: Query<FunctionDef, Type> = {
  name: 'withOverloads',
  about: NODES,
  cycle: TYPE_CYCLE,
  compute(engine: Engine, { module }: Frame, node: FunctionDef): Type {
    const overloadsIn = (definition: FunctionDef): readonly FunctionType[] | undefined => {
      const signature = definition.decorators.length > 0 ? signatureOf(engine, module, definition) : undefined;
      if (!signature || !hasTrait(signature.of, Trait.Overload)) return undefined;
      const type = ownTypeOf(engine, module, definition);
      if (type.kind === 'property') return undefined;
      return isFunctionLike(type) ? signaturesOf(type) : [signature];
    };
    const earlier: FunctionType[] = [];
    for (const definition of earlierDefinitionsOf(module, node).toReversed()) {
      const overloads = overloadsIn(definition);
      if (!overloads) break;
      earlier.unshift(...overloads);
    }
    const own = overloadsIn(node);
    if (own) {
      const all = overloadsOf(engine, [...earlier, ...own]);
      return (all.kind === 'overloaded' && frameworkOfModule(engine, module)?.overloaded?.(engine, all)) || all;
    }
    const implementation = ownTypeOf(engine, module, node);
    return earlier.length > 0 ? overloadsOf(engine, earlier, implementation) : implementation;
  },
};

export function earlierDefinitionsOf({ bound }: Module, node: FunctionDef): FunctionDef[] {
  const declarations = bound.lookUp(bound.scopeAround(node), node.name.name)?.declarations ?? [];
  return declarations.flatMap((other) =>
    other.kind === 'function' && other.node.start < node.start ? [other.node] : [],
  );
}

const DECORATION: Query<Definition, Evaluation> = {
  name: 'decoration',
  about: NODES,
  cycle: cycleOfTyped<Evaluation>((type) => ({ type, notes: [] })),
  compute(engine: Engine, frame: Frame, node: Definition): Evaluation {
    const cx = createContext(engine, frame);
    let type = undecoratedTypeOf(engine, frame.module, node);
    for (const decorator of node.decorators.toReversed()) {
      if (isMarkingDecorator(engine, frame.module, decorator)) continue;
      type =
        node.kind === 'ClassDef' ? decorateClass(cx, decorator, type) : decorateFunction(cx, node, decorator, type);
    }
    return { type, notes: cx.notes };
  },
};

function decorateClass(cx: Context, decorator: Expression, cls: Type): Type {
  const { engine, frame } = cx;
  if (isSynthesisDecorator(engine, frame.module, decorator)) return cls;
  // An enum takes the class out of its wrapper again.
  if (standardNameOf(engine, frame.module, decorator) === 'enum.nonmember') return cls;
  const result = applyDecorator(cx, decorator, cls);
  // `Callable[[type], type]` is how a decorator that keeps its class is often annotated.
  const isUninformative = (member: Type): boolean =>
    isGradual(member) || member.kind === 'class' || member.kind === 'typeVar';
  return membersOf(result).some(isUninformative) || result.flags & Contains.Unknown ? cls : result;
}

function decorateFunction(cx: Context, node: FunctionDef, decorator: Expression, decorated: Type): Type {
  const { engine } = cx;
  const property = asProperty(cx, node, decorator, decorated);
  if (property) return property;
  const callee = operandTypeOf(engine, cx.frame, decorator.kind === 'Call' ? decorator.callee : decorator);
  const made = firstAnswerOf(frameworksOfCallee(engine, callee), (framework) =>
    framework.decorated?.(cx, decorator, callee, decorated),
  );
  if (made) return made;
  const result = applyDecorator(cx, decorator, decorated);
  if (result === decorated || result.flags & Contains.Pending) return result;
  if (isUninformative(result, decorated)) return withResultOfWrapper(engine, decorated, result);
  // `wraps` gives back the very function, though its stub has an object that would not bind as a method.
  if (isInstanceOf(result, 'functools._Wrapped') && classOfMethod(node)) return decorated;
  if (!isFunctionLike(result) || decorated.kind !== 'function') return result;

  const { traits, deprecation, name, declaration } = decorated.of;
  const marked = withTraits(engine, result, traits & MARKS, deprecation);
  if (marked.kind !== 'function' || marked.of.declaration || !marked.of.returnType) return marked;
  // It keeps its name, docstring and place, as `functools.wraps` would have it.
  return functionOf(engine, { ...marked.of, name, declaration, traits: marked.of.traits | Trait.Decorated });
}

/** An unknown decorator, or one that returns an unannotated wrapper, is taken to keep the signature. */
function isUninformative(result: Type, decorated: Type): boolean {
  return membersOf(result).some((member) => {
    if (member.kind === 'unknown') return true;
    if (member.kind === 'function') return !member.of.returnType && !member.of.parameters.some((p) => p.isDeclared);
    const isWrapper = member.kind === 'instance' && member.of.standardName === 'functools._Wrapped';
    return isWrapper && (member.flags & Contains.Unknown) !== 0 && decorated.kind !== 'unknown';
  });
}

/** A wrapper that returns `list(fn(*args))` keeps the parameters, but not the result. */
function withResultOfWrapper(engine: Engine, decorated: Type, wrapper: Type): Type {
  if (decorated.kind !== 'function') return decorated;
  const given =
    wrapper.kind === 'function'
      ? returnTypeOf(engine, wrapper)
      : wrapper.kind === 'instance'
        ? wrapper.args[3]
        : undefined;
  if (given?.kind !== 'instance' || isNone(given)) return decorated;
  const isHandedOn = isAssignable(engine, given, returnTypeOf(engine, decorated));
  return isHandedOn ? decorated : functionOf(engine, { ...decorated.of, returnType: given, captured: [] });
}

function applyDecorator(cx: Context, decorator: Expression, decorated: Type): Type {
  const callee = evaluationOf(cx.engine, cx.frame, decorator).type;
  return callWith(cx, callee, [{ star: '', type: decorated }], decorator).type;
}
