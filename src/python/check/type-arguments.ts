/** Type arguments, against the bounds and constraints of their parameters; and the metadata of `Annotated`. */

import { meaningOf } from '../infer/annotations/meaning.js';
import { indexesOf } from '../infer/annotations/mentions.js';
import { boundsOf, typeParametersOf, upperBoundOf } from '../infer/annotations/type-variables.js';
import { createContext, report } from '../infer/context.js';
import { infer } from '../infer/expressions/expression.js';
import { isAboutOrder } from '../infer/flow/reference.js';
import { isAssignable } from '../infer/relations/assignable.js';
import type { Engine } from '../program/engine.js';
import type { Attribute, Expression, Name, Subscript } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { isGradual } from '../types/predicates.js';
import { Contains, type Type, type TypeVarType } from '../types/type.js';
import { type Checker, isEnabled, quoted, typeOf } from './checker.js';

/** `denoted` is the type that the whole subscript stands for. */
export function checkTypeArguments(cx: Checker, node: Subscript, denoted: Type): void {
  const { engine, module } = cx;
  const meaning = meaningOf(engine, module, node.value);
  if (meaning.kind === 'form' && meaning.name === 'Annotated') checkMetadata(cx, indexesOf(node).slice(1));
  if (meaning.kind !== 'class' && meaning.kind !== 'alias') return;
  const nodes = indexesOf(node);
  const known = argumentsOf(meaning.handle, denoted);
  const parameters = typeParametersOf(engine, meaning.handle);
  for (const [index, parameter] of parameters.entries()) {
    const at = nodes[Math.min(index, nodes.length - 1)]!;
    const { bound, constraints } = boundsOf(engine, parameter);
    if (parameter.of.form !== 'typeVar' || (!bound && constraints.length < 2) || index >= nodes.length) continue;
    const argument = known?.[index] ?? (parameters.length === nodes.length ? typeOf(cx, at) : undefined);
    if (argument && !satisfies(engine, argument, parameter))
      report(
        cx,
        'reportInvalidTypeArguments',
        at,
        `${parameter.of.name} must be ${describeBounds(cx, parameter)}, not ${quoted(cx, argument)}`,
      );
  }
}

/** A generic class or alias named without brackets. */
export function checkArgumentsGiven(cx: Checker, node: Name | Attribute, denoted: Type): void {
  if (!(denoted.flags & Contains.Unknown) || !isEnabled(cx, 'reportMissingTypeArgument')) return;
  const { engine, module } = cx;
  const meaning = meaningOf(engine, module, node);
  if (meaning.kind !== 'class' && meaning.kind !== 'alias') return;
  if (typeParametersOf(engine, meaning.handle).some((parameter) => !boundsOf(engine, parameter).defaultType))
    report(cx, 'reportMissingTypeArgument', node, `"${meaning.handle.name}" is generic, and needs type arguments`);
}

export function describeBounds(cx: Checker, variable: TypeVarType): string {
  const { constraints } = boundsOf(cx.engine, variable);
  if (constraints.length === 0) return `a subtype of ${quoted(cx, upperBoundOf(cx.engine, variable))}`;
  return constraints.map((each) => quoted(cx, each)).join(' or ');
}

function argumentsOf(owner: Handle, type: Type): readonly Type[] | undefined {
  if (type.alias?.of === owner) return type.alias.args;
  return type.of === owner ? type.args : undefined;
}

function satisfies(engine: Engine, argument: Type, parameter: TypeVarType): boolean {
  const { bound, constraints } = boundsOf(engine, parameter);
  if (isGradual(argument) || argument.flags & Contains.Alias) return true;
  if (bound) return isAssignable(engine, argument, bound);
  const own = argument.kind === 'typeVar' ? boundsOf(engine, argument).constraints : [];
  return (own.length > 0 ? own : [argument]).every((each) =>
    constraints.some((constraint) => isAssignable(engine, each, constraint)),
  );
}

function checkMetadata(cx: Checker, metadata: readonly Expression[]): void {
  const inner = createContext(cx.engine, cx.frame);
  for (const value of metadata) infer(inner, value);
  // An annotation may be evaluated long after the point at which it stands.
  for (const note of inner.notes) if (note.kind === 'problem' && !isAboutOrder(cx, note)) cx.notes.push(note);
}
