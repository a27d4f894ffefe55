/** Functions as their callers and their authors see them. */

import { callableOf } from '../infer/calls/callable.js';
import { signatureOf } from '../infer/declarations/function.js';
import { isPlaceholderBody, returnTypeOf } from '../infer/declarations/returns.js';
import { hasReceiver } from '../infer/declarations/traits.js';
import { layoutOf } from '../infer/relations/parameters.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Referent } from '../program/referent.js';
import type { FunctionDef } from '../syntax/tree.js';
import { functionOf } from '../types/construct.js';
import { isGradual, signaturesOf } from '../types/predicates.js';
import type { Parameter } from '../types/signature.js';
import type { FunctionType, Type } from '../types/type.js';
import { isMarked } from './marks.js';

/** The items of `**kwargs: Unpack[TD]` are listed as keywords. */
export function parametersOf(engine: Engine, fn: FunctionType): Parameter[] {
  const { positional, variadic, keywordOnly, keywords } = layoutOf(engine, fn.of);
  return [...positional, ...(variadic ? [variadic] : []), ...keywordOnly, ...(keywords ? [keywords] : [])];
}

/**
 * The signature that was written, for a function whose decorator hides it behind `(*args, **kwargs)`, as `@cache` does.
 * A method's lacks its receiver. Undefined for any other.
 */
export function hiddenSignatureOf(
  engine: Engine,
  type: Type,
  referents: readonly Referent[],
): FunctionType | undefined {
  const last = referents.at(-1);
  if (last?.kind !== 'declaration' || last.declaration.kind !== 'function' || isGradual(type)) return undefined;
  const { node } = last.declaration;
  if (node.decorators.length === 0 || isMarked(engine, last, 'property')) return undefined;
  const callable = callableOf(engine, type);
  const [outer, other] = callable ? signaturesOf(callable) : [];
  if (other || outer?.of.parameters.map(({ form }) => form).join() !== 'variadic,keywords') return undefined;
  const { of: written } = signatureOf(engine, last.module, node);
  const isBound = hasReceiver(node, written) && written.parameters[0]?.form !== 'variadic';
  return functionOf(engine, { ...written, parameters: written.parameters.slice(isBound ? 1 : 0) });
}

/** What would stand after `->`, by the body. Undefined if that is a mere placeholder. */
export function inferredResultOf(engine: Engine, module: Module, node: FunctionDef): Type | undefined {
  if (isPlaceholderBody(engine, module, node)) return undefined;
  const returned = returnTypeOf(engine, signatureOf(engine, module, node));
  const isCoroutine = node.isAsync && !node.body.notes.yields && returned.kind === 'instance';
  return isCoroutine ? returned.args.at(-1) : returned;
}
