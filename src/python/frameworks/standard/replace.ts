/** `dataclasses.replace`, whose keywords are the fields of the dataclass that it is given. */

import { callWith } from '../../infer/calls/call.js';
import { callArgumentsOf } from '../../infer/calls/site.js';
import { nominalInstanceOf, substitutionFor } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { findMember } from '../../infer/classes/members.js';
import type { Context } from '../../infer/context.js';
import { tryInfer } from '../../infer/expressions/expression.js';
import { replaceableFieldsOf } from '../../infer/synthesis/dataclass.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import type { Call } from '../../syntax/tree.js';
import { functionOf, selfTypeOf } from '../../types/construct.js';
import { parameter } from '../../types/signature.js';
import { substitute } from '../../types/substitute.js';
import type { Type } from '../../types/type.js';

/** Undefined where the fields are not known, so that the stub's looser signature applies. */
export function inferReplace(cx: Context, call: Call): Type | undefined {
  const { engine } = cx;
  const [first] = call.args;
  if (!first || first.name || call.args.some(({ star }) => star)) return undefined;
  const original = tryInfer(cx, first.value);
  const { type } = original;
  const instance = type.kind === 'instance' || type.kind === 'typeVar' ? nominalInstanceOf(engine, type) : undefined;
  const options = instance && dataclassOptionsOf(engine, instance.of);
  if (!options?.init || options.isTransformed || headerOf(engine, instance!.of).hasUnknownBase) return undefined;
  if (!findMember(engine, instance!.of, '__init__')?.synthesized) return undefined;

  const parameters = [
    parameter('positionalOnly', 'obj', engine.types.any),
    ...replaceableFieldsOf(engine, instance!.of),
  ];
  const generic = functionOf(engine, { name: 'replace', parameters, returnType: engine.types.any });
  const substitution = new Map(substitutionFor(engine, instance!)).set(selfTypeOf(engine, instance!.of).of, type);
  const args = callArgumentsOf(call.args);
  callWith(cx, substitute(engine, generic, substitution), args, call);
  return type;
}
