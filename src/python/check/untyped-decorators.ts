/** Decorators that do not say what they return. Inference takes them to keep the definition, which is only a guess. */

import { callableOf } from '../infer/calls/callable.js';
import { isMarkingDecorator } from '../infer/declarations/traits.js';
import { operandTypeOf } from '../infer/expressions/expression.js';
import { frameworksOfCallee } from '../infer/framework.js';
import { evaluationOf } from '../infer/roots.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { enclosingBody } from '../syntax/enclosing.js';
import { isStoredTo, lastNameOf, starsOf } from '../syntax/idioms.js';
import type { Call, FunctionDef, Name, Node } from '../syntax/tree.js';
import { has } from '../syntax/walk.js';
import type { Handle } from '../types/handle.js';
import { isGradual } from '../types/predicates.js';

interface UntypedDecorator {
  readonly node: FunctionDef;
  /** The parameter that is given the definition. */
  readonly subject: string;
}

/** Those of a function or a class, but for a framework's. Undefined stands for one whose code is out of sight. */
export function untypedDecoratorsOf(engine: Engine, definition: Handle): (UntypedDecorator | undefined)[] {
  const module = moduleOf(definition);
  const decorated = nodeOf(engine, definition);
  const decorators = decorated && 'decorators' in decorated ? decorated.decorators : [];
  return decorators.flatMap((decorator) => {
    if (isMarkingDecorator(engine, module, decorator)) return [];
    const maker = operandTypeOf(engine, module.frame, decorator.kind === 'Call' ? decorator.callee : decorator);
    if (frameworksOfCallee(engine, maker).length > 0) return [];
    const { type } = evaluationOf(engine, module.frame, decorator);
    if (isGradual(type)) return [undefined];
    const callee = type.kind === 'class' ? undefined : callableOf(engine, type);
    if (callee?.kind !== 'function' || callee.of.returnType) return [];
    const { declaration, parameters } = callee.of;
    const node = declaration && nodeOf(engine, declaration);
    if (node?.kind !== 'FunctionDef' || !parameters[0] || moduleOf(declaration!).isStub) return [undefined];
    moduleOf(declaration!).units.readBody(node);
    return [{ node, subject: parameters[0].name }];
  });
}

/** As a wrapper does that calls `fn(session, *args)`, so that callers need not fill the parameters as they are written. */
export function mayRearrangeArguments(engine: Engine, fn: Handle): boolean {
  return (
    nodeOf(engine, fn)?.kind === 'FunctionDef' &&
    untypedDecoratorsOf(engine, fn).some((decorator) => !decorator || !keepsArguments(decorator))
  );
}

function keepsArguments({ node, subject }: UntypedDecorator): boolean {
  const isSubject = (part: Node | undefined): part is Name => part?.kind === 'Name' && part.name === subject;
  const isOtherResult = (part: Node): boolean =>
    part.kind === 'Return' && enclosingBody(part) === node && !isSubject(part.value);
  if (!has(node, (part) => isOtherResult(part) || (isSubject(part) && isStoredTo(part)))) return true;
  return !has(node, (part) => isSubject(part) && !isPlainUse(part));
}

/** A use of the decorated function that lets nobody call it with arguments of their own. */
function isPlainUse(use: Name): boolean {
  const parent = use.parent!;
  if (parent.kind === 'Call') return handsOnParameters(parent);
  if (parent.kind === 'Argument') return /^(wraps|update_wrapper|is\w+)$/.test(lastNameOf(parent.parent as Call));
  return parent.kind === 'Attribute' || parent.kind === 'Return';
}

function handsOnParameters(call: Call): boolean {
  const wrapper = enclosingBody(call);
  if (!wrapper || wrapper.kind === 'ClassDef' || wrapper.parameters.length !== call.args.length) return false;
  return wrapper.parameters.every(({ form, name: { name }, defaultValue }, index) => {
    const { star, value } = call.args[index]!;
    const isGiven = value.kind === 'Name' && value.name === name && star === starsOf(form) && !defaultValue;
    return isGiven && !(star && has(wrapper, (part) => part.kind === 'Name' && part.name === name && isChanged(part)));
  });
}

/** `args = ...`, `kwargs["session"] = ...` or `kwargs.pop(...)`. */
function isChanged(variable: Name): boolean {
  const parent = variable.parent!;
  if (parent.kind === 'Attribute') return /^(pop|setdefault|update)$/.test(parent.member.name);
  return isStoredTo(parent.kind === 'Subscript' ? parent : variable);
}
