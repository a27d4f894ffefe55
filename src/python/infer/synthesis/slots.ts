/** The layout of instances: `__slots__`, and the disjoint bases that follow from it or from `@disjoint_base`. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { elementsOf } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { assignedExpressionOf } from '../annotations/meaning.js';
import { headerOf } from '../classes/header.js';
import type { Member } from '../classes/members.js';
import { classScopeOf, synthesizedMember } from '../classes/members.js';
import { classNodeOf } from '../classes/source.js';
import { standardNameOf } from '../names/resolve.js';
import { ownFieldsOf } from './dataclass-fields.js';
import { dataclassOptionsOf } from './dataclass-options.js';

/** The slots that a class itself adds. Undefined if it declares none, or computes them. */
export function slotsOf(engine: Engine, cls: Handle): readonly string[] | undefined {
  if (dataclassOptionsOf(engine, cls)?.slots) {
    return ownFieldsOf(engine, cls).flatMap((field) => (field.role === 'field' ? field.name : []));
  }
  const [declaration, ...others] = classScopeOf(engine, cls)?.symbols.get('__slots__')?.declarations ?? [];
  const value = declaration && others.length === 0 ? assignedExpressionOf(declaration) : undefined;
  const names = value && slotNodesOf(value)?.map((node) => (node?.kind === 'String' ? node.value : undefined));
  return names?.every((name) => name !== undefined) ? names : undefined;
}

/** A name in `__slots__` is an attribute, even if the class itself never sets it. */
export function slotMemberOf(engine: Engine, cls: Handle, name: string): Member | undefined {
  if (name.startsWith('__') || !classScopeOf(engine, cls)?.symbols.has('__slots__')) return undefined;
  if (!slotsOf(engine, cls)?.includes(name)) return undefined;
  return synthesizedMember(cls, name, engine.types.unknown, { isDeclared: false, hasClassValue: false });
}

function slotNodesOf(value: Expression): readonly (Expression | undefined)[] | undefined {
  if (value.kind === 'String') return [value];
  if (value.kind === 'Set') return value.elements;
  return value.kind === 'Dict' ? value.entries.map((entry) => entry.key) : elementsOf(value);
}

/** The nearest class of the MRO that fixes the layout. Two classes have a common subclass only if theirs are related. */
export function disjointBaseOf(engine: Engine, cls: Handle): Handle | undefined {
  return headerOf(engine, cls).mro.find(({ of }) => isDisjointBase(engine, of))?.of;
}

function isDisjointBase(engine: Engine, cls: Handle): boolean {
  const decorators = classNodeOf(engine, cls)?.decorators ?? [];
  if (decorators.some((each) => standardNameOf(engine, moduleOf(cls), each) === 'typing.disjoint_base')) return true;
  return slotsOf(engine, cls)?.some((name) => name !== '__dict__' && name !== '__weakref__') ?? false;
}
