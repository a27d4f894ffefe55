/** The observed type of an expression. Names, attributes and results lead to slots, and the rest is left to inference. */

import { computedTypeOf } from '../infer/answers.js';
import { inferCall } from '../infer/calls/call.js';
import { type Context, createContext } from '../infer/context.js';
import { inferFromParts } from '../infer/expressions/expression.js';
import { accessItem } from '../infer/expressions/subscripts.js';
import { standardInstance } from '../infer/standard.js';
import type { Engine } from '../program/engine.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { step } from '../program/query.js';
import { isSuperCall } from '../syntax/idioms.js';
import type { Call, Comprehension, Expression, Subscript } from '../syntax/tree.js';
import { isNone } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { sameElements } from '../types/type-table.js';
import { mapUnion, membersOf } from '../types/union.js';
import { observeAttribute, observeMember } from './attributes.js';
import type { Clue } from './evidence.js';
import { observeName, observePath } from './flow.js';
import { guessExpression, withUsedMember } from './guesses/uses.js';
import { alternativesOf, isBoundToGap, isOpen, isTelling, merge } from './merge.js';
import { observeKeyword } from './parameters.js';
import { definitionOf, observeCallOf, observeResult } from './returns.js';
import { createSlot, kept, read, type SlotRules, type View } from './rounds.js';

export function observe(view: View, module: Module, node: Expression): Type {
  const { engine } = view;
  const plain = plainTypeOf(engine, module, node);
  if (!isOpen(plain) || node.kind === 'Constant' || view.nesting >= Limit.observedNesting) return plain;
  if (view.nesting > 0 || view.binding) return improve(view, module, node, plain);
  // One argument may be evidence for every override of a method, and seldom changes when its fellows do.
  const slot = kept(engine, 'expressions', node, () =>
    createSlot(
      EXPRESSIONS,
      (inner): Support => ({
        type: improve(inner, module, node, plain),
        isGuess: inner.isGuess,
        // With their repeats, the lists of expressions that rest on one another would multiply.
        basis: [...new Set(inner.basis)],
      }),
    ),
  );
  const { type, isGuess, basis } = read(view, slot, 0);
  view.basis.push(...basis);
  view.isGuess ||= isGuess;
  return type;
}

type Support = Pick<Clue, 'type' | 'isGuess' | 'basis'>;

const EXPRESSIONS: SlotRules<Support> = {
  nothing: ({ types }) => ({ type: types.unknown, isGuess: false, basis: [] }),
  isSame: (a, b) => a.type === b.type && a.isGuess === b.isGuess && sameElements(a.basis, b.basis),
  isEnough: () => false,
};

function improve(view: View, module: Module, node: Expression, plain: Type): Type {
  const { engine } = view;
  step(engine);
  view.files.add(module);
  view.nesting++;
  const found = evaluate(view, module, node);
  const rest = isTelling(found) ? membersOf(plain).filter((each) => !isBoundToGap(each)) : [plain];
  let type = withUsedMember(engine, module, node, merge(engine, [found, ...rest]));
  if (!isTelling(type)) type = merge(engine, [guessExpression(view, module, node), type]);
  view.nesting--;
  return type;
}

export function plainTypeOf(engine: Engine, module: Module, node: Expression): Type {
  return kept(engine, 'plain', node, () => computedTypeOf(engine, module, node) ?? engine.types.unknown);
}

/** A context in which inference takes the types of sub-expressions from `typeOf`, and results from the evidence. */
function contextOf(view: View, module: Module, typeOf: (node: Expression) => Type): Context {
  return createContext(view.engine, module.frame, {
    typeOf,
    returnOf: (fn, argumentTypes) =>
      observeResult(view, fn, (name) => argumentTypes[fn.of.parameters.findIndex((each) => each.name === name)]),
  });
}

function evaluate(view: View, module: Module, node: Expression): Type {
  switch (node.kind) {
    case 'Name':
      return observeName(view, module, node);
    case 'Attribute':
      return observePath(view, module, node, () => observeAttribute(view, module, node));
    case 'Subscript':
      return observePath(view, module, node, () => observeItem(view, module, node));
    case 'Call':
      return isSuperCall(node) ? view.engine.types.unknown : observeCall(view, module, node);
    case 'Comprehension':
      return observeComprehension(view, module, node);
    case 'Binary':
    case 'Unary':
    case 'Logical':
    case 'Conditional':
    case 'List':
    case 'Set':
    case 'Dict':
    case 'Tuple':
    case 'Await':
    case 'Walrus':
    case 'Starred':
      return inferFromParts(
        contextOf(view, module, (part) =>
          isTestOf(node, part) ? plainTypeOf(view.engine, module, part) : observe(view, module, part),
        ),
        node,
      );
    default:
      return view.engine.types.unknown;
  }
}

function isTestOf(node: Expression, part: Expression): boolean {
  return node.kind === 'Conditional' && node.test === part;
}

function observeItem(view: View, module: Module, node: Subscript): Type {
  const { engine } = view;
  const keyword = observeKeyword(view, module, node.value, node.index);
  if (keyword) return keyword;
  const cx = contextOf(view, module, (part) => plainTypeOf(engine, module, part));
  const index = plainTypeOf(engine, module, node.index);
  // A list that is given anything but a slice is given a number.
  const keys = isTelling(index) ? [index] : [standardInstance(engine, 'builtins.int'), index];
  const items = alternativesOf(engine, observe(view, module, node.value)).map((base) => {
    const isOwn = base.kind === 'instance' && !base.of.module.isLibrary;
    const tried = isOwn && !isTelling(index) ? [observe(view, module, node.index)] : keys;
    return tried.map((key) => accessItem(cx, node, base, key, 'read') ?? engine.types.unknown).find(isTelling);
  });
  return merge(
    engine,
    items.filter((item) => item !== undefined),
  );
}

function observeCall(view: View, module: Module, node: Call): Type {
  const { engine } = view;
  const [holder, name, fallback] = node.args.map(({ value }) => value);
  if (node.callee.kind === 'Name' && node.callee.name === 'getattr' && name?.kind === 'String') {
    const member = observeMember(view, module, observe(view, module, holder!), name.value);
    return merge(engine, fallback ? [member, observe(view, module, fallback)] : [member]);
  }
  const isLookup = node.callee.kind === 'Attribute' && /^(get|pop)$/.test(node.callee.member.name);
  const keyword = isLookup ? observeKeyword(view, module, node.callee.value, holder) : undefined;
  if (keyword) return merge(engine, name ? [keyword, observe(view, module, name)] : [keyword]);
  const results = membersOf(observe(view, module, node.callee)).map((callee) => {
    if (isNone(callee) || !isTelling(callee)) return engine.types.unknown;
    if (
      callee.kind === 'class' &&
      callee.of.kind === 'instance' &&
      callee.of.args.length === 0 &&
      !callee.of.of.module.isLibrary
    )
      return callee.of;
    const called = callee.kind === 'instance' ? observeMember(view, module, callee, '__call__') : callee;
    return called.kind === 'function' && definitionOf(engine, called)
      ? observeCallOf(view, module, node, called)
      : inferWithArguments(view, module, node, called);
  });
  return merge(engine, results);
}

/** Most functions give the same whatever they are given, and then their arguments need no evidence. */
function inferWithArguments(view: View, module: Module, node: Call, callee: Type): Type {
  const { engine } = view;
  const callWith = (typeOf: (part: Expression) => Type): Type =>
    inferCall(contextOf(view, module, typeOf), node, callee);
  const result = callWith((part) => plainTypeOf(engine, module, part));
  if (!isOpen(result) || isNone(result)) return result;
  const withoutNone = (type: Type): Type =>
    isTelling(type) ? mapUnion(engine, type, (each) => (isNone(each) ? undefined : each)) : engine.types.unknown;
  return merge(engine, [callWith((part) => withoutNone(observe(view, module, part))), result]);
}

function observeComprehension(view: View, module: Module, { form, key, element }: Comprehension): Type {
  const { engine } = view;
  const args = (key ? [key, element] : [element]).map((part) => observe(view, module, part));
  return form === 'generator'
    ? standardInstance(engine, 'typing.Generator', [...args, engine.types.unknown, engine.types.unknown])
    : standardInstance(engine, `builtins.${form}`, args);
}
