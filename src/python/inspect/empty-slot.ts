/** What a call expects of an argument that has not been typed yet: `open(path, |)`. */
import { computedTypeOf } from '../infer/answers.js';
import { callableOf } from '../infer/calls/callable.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { Call } from '../syntax/tree.js';
import { signaturesOf } from '../types/predicates.js';
import { isPositional, type Parameter } from '../types/signature.js';
import type { Type } from '../types/type.js';
import { membersOf, unionOf } from '../types/union.js';

export interface EmptySlot {
  readonly call: Call;
  /** How many arguments come before it. */
  readonly index: number;
}

export function emptySlotAt({ file }: Module, offset: number): EmptySlot | undefined {
  const call = smallestNodeCovering(file, offset, offset);
  if (call.kind !== 'Call') return undefined;
  const before = call.args.filter((argument) => argument.end <= offset);
  const previous = before.at(-1);
  const gap = file.text.slice((previous ?? call.callee).end, offset).replace(/#.*/g, '');
  const isOpen = previous ? /,[^)]*$/.test(gap) : /\([^)]*$/.test(gap);
  return isOpen ? { call, index: before.length } : undefined;
}

/** With several overloads or callees, whatever any of them takes there. */
export function expectedTypeOfSlot(engine: Engine, module: Module, { call, index }: EmptySlot): Type | undefined {
  const callee = computedTypeOf(engine, module, call.callee);
  const isCountable = call.args.slice(0, index).every(({ star, name }) => !star && !name);
  if (!callee || !isCountable) return undefined;

  const expected = membersOf(callee)
    .flatMap((member) => callableOf(engine, member) ?? [])
    .flatMap(signaturesOf)
    .flatMap((signature) => parameterAt(signature.of.parameters, index) ?? [])
    .filter((parameter) => parameter.isDeclared && !parameter.isUnpacked)
    .map((parameter) => parameter.type);
  return expected.length > 0 ? unionOf(engine, expected) : undefined;
}

function parameterAt(parameters: readonly Parameter[], index: number): Parameter | undefined {
  return parameters.filter(isPositional)[index] ?? parameters.find(({ form }) => form === 'variadic');
}
