/** What a function gives: to any call, or where its arguments decide that, to one. */

import { valueAt } from '../binding/flow-values.js';
import { tryCall } from '../infer/calls/call.js';
import { readSpecialMember } from '../infer/classes/access.js';
import { ownMemberOf } from '../infer/classes/members.js';
import { asCallResult } from '../infer/declarations/function.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import { iteratedTypeOf } from '../infer/expressions/protocols.js';
import { intType, standardInstance, tupleOf } from '../infer/standard.js';
import type { Engine } from '../program/engine.js';
import { handleOfNode, moduleOf, nodeOf } from '../program/handles.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { classOfMethod } from '../syntax/enclosing.js';
import type { Call, Expression, FunctionDef, Parameter, Return } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import type { FunctionType, Type } from '../types/type.js';
import { argumentFor } from './arguments.js';
import { holderOf } from './attributes.js';
import { type Clue, clueFrom, conclude, consult, type Finding, type Site, tells } from './evidence.js';
import { observe } from './expressions.js';
import { kinOf, ownersOf } from './families.js';
import { observeValue } from './flow.js';
import { documentedResultOf } from './guesses/docstrings.js';
import { namesOf } from './mentions.js';
import { alternativesOf, isOpen, isTelling, lineageOf, merge } from './merge.js';
import { type Binding, kept, keptFor, mayGuess, type View } from './rounds.js';

/** The project's `def` behind a function that does not say what it returns. */
export function definitionOf(
  engine: Engine,
  { of: { declaration, returnType } }: FunctionType,
): Site<FunctionDef> | undefined {
  const module = declaration && moduleOf(declaration);
  const node = module && !returnType && !module.isLibrary && !module.isStub ? nodeOf(engine, declaration) : undefined;
  return node?.kind === 'FunctionDef' ? { module: module!, node } : undefined;
}

export function observeCallOf(view: View, module: Module, call: Call, fn: FunctionType): Type {
  return observeResult(view, fn, (name) => {
    const index = fn.of.parameters.findIndex((each) => each.name === name);
    const argument =
      index < 0
        ? undefined
        : argumentFor(call, { name, index: fn.of.parameters[index]!.form === 'keywordOnly' ? undefined : index });
    return argument && !argument.star ? observe(view, module, argument.value) : undefined;
  });
}

/** With what the overrides give that the receiver may have. `given` is the type of an argument, by its parameter. */
export function observeResult(view: View, fn: FunctionType, given?: (name: string) => Type | undefined): Type {
  const { engine } = view;
  const { definition, plain, receiver } = kept(engine, 'callees', fn, () => ({
    definition: definitionOf(engine, fn),
    plain: returnTypeOf(engine, fn),
    receiver: fn.of.boundTo && alternativesOf(engine, fn.of.boundTo).map(holderOf)[0],
  }));
  if (!definition || !isOpen(plain)) return plain;
  const { module, node } = definition;
  const binding = given && bindingOf(engine, definition, given);
  const own = observeResultOf(view, module, node, binding);
  const overridden = receiver ? observeOverrides(view, definition, receiver) : engine.types.unknown;
  return merge(engine, binding && isTelling(own) ? [own, overridden] : [own, overridden, plain]);
}

function bindingOf(
  engine: Engine,
  { module, node }: Site<FunctionDef>,
  given: (name: string) => Type | undefined,
): Binding | undefined {
  const deciding = decidingParametersOf(engine, module, node);
  if (deciding.length === 0) return undefined;
  const types = node.parameters.map((each) =>
    merge(engine, [(deciding.includes(each) && given(each.name.name)) || engine.types.unknown]),
  );
  return types.some(isTelling) ? { node, types: tupleOf(engine, types) } : undefined;
}

function observeOverrides(view: View, { module, node }: Site<FunctionDef>, receiver: Handle): Type {
  const { engine } = view;
  const overrides = keptFor(engine, 'overrides', node, receiver, () => overridesOf(engine, module, node, receiver));
  if (overrides.length === 0) return engine.types.unknown;
  return consult(view, 'results of overrides', overrides, undefined, (inner) => {
    const clues = overrides.map((each) =>
      clueFrom(inner, 'subclass', { module: each.module, node: each.node.name }, () =>
        observeResultOf(inner, each.module, each.node),
      ),
    );
    return conclude(engine, { kind: 'result', name: node.name.name, site: { module, node: node.name } }, clues);
  });
}

export function observeResultOf(view: View, module: Module, node: FunctionDef, binding?: Binding): Type {
  return consult(view, 'result', node, binding?.types, (inner) => {
    inner.binding = binding;
    return findResult(inner, module, node);
  });
}

/** What a loop over a value gives. */
export function observeElement(view: View, iterable: Type): Type {
  const { engine } = view;
  const elements = alternativesOf(engine, iterable).map((each) => {
    const plain = iteratedTypeOf(engine, each) ?? engine.types.unknown;
    if (!isOpen(plain) || holderOf(each)?.module.isLibrary) return plain;
    const iterator = observeSpecialCall(view, each, '__iter__');
    const next = isTelling(iterator)
      ? observeSpecialCall(view, iterator, '__next__')
      : observeSpecialCall(view, each, '__getitem__', [intType(engine)]);
    return merge(engine, [next, plain]);
  });
  return merge(engine, elements);
}

export function observeSpecialCall(view: View, receiver: Type, name: string, args: readonly Type[] = []): Type {
  const { engine } = view;
  const results = alternativesOf(engine, receiver).flatMap((each) => {
    const method = readSpecialMember(engine, each, name);
    if (method?.kind === 'function' && !method.of.returnType) return observeResult(view, method, () => args[0]);
    return (method && tryCall(engine, method, args)) ?? [];
  });
  return merge(engine, results);
}

/** The definitions of a method that an instance of `cls` may have in place of this one. */
export function overridesOf(engine: Engine, module: Module, node: FunctionDef, cls: Handle): Site<FunctionDef>[] {
  const holder = classOfMethod(node);
  const owner = holder && handleOfNode(module, holder);
  const kin = kinOf(engine, cls);
  const inherited = new Set(lineageOf(engine, cls));
  return ownersOf(engine, module, node.name.name)
    .filter((other) => other !== owner && kin.has(other) && !inherited.has(other))
    .slice(0, Limit.callers)
    .flatMap((other) => methodOf(engine, other, node.name.name) ?? []);
}

export function methodOf(engine: Engine, cls: Handle, name: string): Site<FunctionDef> | undefined {
  const node = ownMemberOf(engine, cls, name)?.symbol?.declarations[0]?.node;
  return node?.kind === 'FunctionDef' ? { module: moduleOf(cls), node } : undefined;
}

function findResult(view: View, module: Module, node: FunctionDef): Finding {
  const { engine } = view;
  const { unknown } = engine.types;
  const { returns, yields } = module.bound.scopeInside(node);
  const clueOf = (value: Expression | undefined, wrap: (type: Type) => Type): Clue[] =>
    value ? [clueFrom(view, 'return', { module, node: value }, () => wrap(observe(view, module, value)))] : [];
  const generator = (element: Type): Type =>
    node.isAsync
      ? standardInstance(engine, 'typing.AsyncGenerator', [element, unknown])
      : standardInstance(engine, 'typing.Generator', [element, unknown, unknown]);
  const clues =
    yields.length > 0
      ? yields.flatMap(({ kind, value }) =>
          clueOf(value, (type) => generator(kind === 'Yield' ? type : observeElement(view, type))),
        )
      : returns.flatMap((each) =>
          isExcluded(view, module, each) ? [] : clueOf(each.value, (type) => asCallResult(engine, module, node, type)),
        );
  if (!tells(clues) && mayGuess(view)) clues.push(...documentedResultOf(engine, module, node));
  return conclude(engine, { kind: 'result', name: node.name.name, site: { module, node: node.name } }, clues);
}

/** `if isinstance(key, str): return …` is not for the call that passes a number. */
function isExcluded(view: View, module: Module, statement: Return): boolean {
  const { binding } = view;
  const point = module.bound.pointAt(statement);
  if (!binding || point.kind === 'unreachable') return false;
  const { places } = module.bound.scopeInside(binding.node);
  return binding.node.parameters.some((parameter, index) => {
    const [place, given] = [places.get(parameter.name.name), binding.types.args[index]!];
    if (!place || !isTelling(given)) return false;
    const left = observeValue(view, module, valueAt(place, point), (each) =>
      each === parameter ? given : view.engine.types.unknown,
    );
    return left.kind === 'never';
  });
}

/** The parameters that a small function tests the class of, or hands back: whole, in part, or in a container. */
function decidingParametersOf(engine: Engine, module: Module, node: FunctionDef): readonly Parameter[] {
  return kept(engine, 'deciding', node, () => {
    const { bound } = module;
    const scope = bound.scopeInside(node);
    const code = node.body.statements.find((each) => each.kind !== 'ExpressionStatement');
    if (node.end - (code?.start ?? node.end) > Limit.callSiteBodyLength) return [];
    const reaches = (part: Expression, hops: number): boolean => {
      const parent = part.parent!;
      if (parent.kind === 'Return' || parent.kind === 'Yield' || parent.kind === 'YieldFrom') return true;
      if (parent.kind === 'Argument') {
        const call = parent.parent as Call;
        const name = call.kind === 'Call' && call.callee.kind === 'Name' ? call.callee.name : '';
        return name === 'isinstance' ? hops === 0 : PASSES_ON.test(name) && reaches(call, hops);
      }
      const target = parent.kind === 'Assign' ? parent.targets[0] : 'iterable' in parent ? parent.target : undefined;
      if (target) return target.kind === 'Name' && target !== part && hops < 2 && isPassedOn(target.name, hops + 1);
      const isPart =
        /^(Attribute|Call|Logical|Binary|List|Tuple|Comprehension)$/.test(parent.kind) ||
        (parent.kind === 'Subscript' && parent.value === part) ||
        (parent.kind === 'Conditional' && parent.test !== part);
      return isPart && reaches(parent as Expression, hops);
    };
    const isPassedOn = (name: string, hops: number): boolean => {
      const symbol = scope.symbols.get(name);
      return symbol !== undefined && namesOf(engine, module, symbol).some((each) => reaches(each, hops));
    };
    return node.parameters.filter(
      ({ name, form }) => form !== 'variadic' && form !== 'keywords' && isPassedOn(name.name, 0),
    );
  });
}

const PASSES_ON = /^(list|tuple|set|sorted|reversed|iter|next|min|max|copy|deepcopy)$/;
