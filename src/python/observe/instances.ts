/** An attribute of one instance: `Point(1).x` is an `int`, whatever other points are given. */

import { findMember } from '../infer/classes/members.js';
import { moduleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import type { Call, Expression, Parameter } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import type { Type } from '../types/type.js';
import { argumentFor, positionOf, shifted } from './arguments.js';
import { attributesOn, holderOf, storesNamed } from './attributes.js';
import { clueFrom, conclude, consult, type Site } from './evidence.js';
import { observe, plainTypeOf } from './expressions.js';
import { definitionsReaching } from './flow.js';
import { isOpen } from './merge.js';
import { methodOf } from './returns.js';
import type { View } from './rounds.js';

/** Undefined unless the receiver is made by one call, whose argument is all that the attribute is ever given. */
export function observeConstructed(view: View, module: Module, receiver: Expression, name: string): Type | undefined {
  const call = makingOf(module, receiver);
  const callee = call && plainTypeOf(view.engine, module, call.callee);
  const cls = callee?.kind === 'class' && callee.detail !== 'orSubclass' ? holderOf(callee) : undefined;
  const parameter = cls && !cls.module.isLibrary ? parameterStoredAs(view, cls, name) : undefined;
  const argument = parameter && argumentFor(call!, shifted(positionOf(parameter), -1));
  if (!argument || argument.star) return undefined;
  const site: Site = { module, node: argument.value };
  const type = consult(view, 'constructed', argument, name, (inner) => {
    const clue = clueFrom(inner, 'argument', site, () => observe(inner, module, argument.value));
    return conclude(inner.engine, { kind: 'attribute', name: `${cls!.name}.${name}`, site }, [clue]);
  });
  return isOpen(type) ? undefined : type;
}

function makingOf(module: Module, receiver: Expression): Call | undefined {
  if (receiver.kind === 'Call') return receiver;
  const [target, other] = (receiver.kind === 'Name' && definitionsReaching(module, receiver)) || [];
  const value = !other && target?.parent?.kind === 'Assign' ? target.parent.value : undefined;
  return value?.kind === 'Call' ? value : undefined;
}

/** The `x` of `self.x = x` in `__init__`, if there is no other store. */
function parameterStoredAs(view: View, cls: Handle, name: string): Parameter | undefined {
  const { engine } = view;
  const owner = findMember(engine, cls, '__init__')?.owner;
  const initializer = owner && methodOf(engine, owner, '__init__');
  const [declaration] = findMember(engine, cls, name)?.stored?.declarations ?? [];
  const statement = declaration?.node.parent;
  if (!initializer || statement?.kind !== 'Assign' || statement.parent !== initializer.node) return undefined;
  const [source, other] =
    (statement.value.kind === 'Name' && definitionsReaching(initializer.module, statement.value)) || [];
  if (source?.kind !== 'Parameter' || other || source.form === 'variadic' || source.form === 'keywords')
    return undefined;
  return attributesOn(view, cls, storesNamed(engine, moduleOf(cls), name)).length === 1 ? source : undefined;
}
