/** A small, valid stub file for a function or a class that no `def` or `class` statement describes. */

import { selfInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { findMember, memberTypeOf } from '../../infer/classes/members.js';
import { enumEntriesOf } from '../../infer/enums/members.js';
import { typedDictOf } from '../../infer/typed-dicts/shape.js';
import type { Engine } from '../../program/engine.js';
import { isIdentifier } from '../../syntax/scanning/tokens.js';
import type { Handle } from '../../types/handle.js';
import type { Parameter } from '../../types/signature.js';
import type { FunctionType, InstanceType } from '../../types/type.js';
import { StubWriter } from './stub-writer.js';

export interface Stub {
  readonly text: string;
  /** Where the `def`, the `class` or the assigned name is. */
  readonly definitionOffset: number;
}

export function stubOfFunction(engine: Engine, fn: FunctionType): Stub {
  const name = identifierFor(fn.of.name, '_callable');
  const writer = new StubWriter(engine, [name]);
  return finish(writer, writer.definition(name, fn));
}

/** For a class made by a call, such as `NewType(...)` or `namedtuple(...)`, or implied by `isinstance`. */
export function stubOfClass(engine: Engine, cls: Handle): Stub {
  const header = headerOf(engine, cls);
  const name = identifierFor(cls.name, '_Class');
  const self = selfInstanceOf(engine, cls);
  const bases = cls.anchor.kind === 'intersection' ? cls.anchor.bases : header.bases;
  if (cls.anchor.kind !== 'intersection') {
    if (header.isNewType) return newTypeStub(engine, name, bases[0]);
    if (header.isTypedDict) return typedDictStub(engine, name, self);
    if (header.isNamedTuple) return namedTupleStub(engine, name, self);
    if (header.isEnum) return enumStub(engine, name, cls);
  }
  const writer = new StubWriter(engine, [name]);
  return finish(writer, classStatement(name, [...new Set(bases.map((base) => writer.annotation(base)))], []));
}

function newTypeStub(engine: Engine, name: string, base: InstanceType | undefined): Stub {
  const writer = new StubWriter(engine, [name]);
  const supertype = writer.annotation(base ?? engine.types.any);
  return finish(writer, `${name} = ${writer.imported('typing', 'NewType')}("${name}", ${supertype})`);
}

/** The call syntax, since keys need not be identifiers. */
function typedDictStub(engine: Engine, name: string, self: InstanceType): Stub {
  const writer = new StubWriter(engine, [name]);
  const qualify = (qualifier: string, applies: boolean, annotation: string): string =>
    applies ? `${writer.imported('typing_extensions', qualifier)}[${annotation}]` : annotation;

  const { items = [], extraItems } = typedDictOf(engine, self) ?? {};
  const entries = [...items].map(([key, { type, isRequired, isReadOnly }]) => {
    const annotation = qualify('NotRequired', !isRequired, qualify('ReadOnly', isReadOnly, writer.annotation(type)));
    return `${JSON.stringify(key)}: ${annotation}`;
  });
  const args = [`"${name}"`, `{${entries.join(', ')}}`];
  if (extraItems?.type.kind === 'never') args.push('closed=True');
  else if (extraItems)
    args.push(`extra_items=${qualify('ReadOnly', extraItems.isReadOnly, writer.annotation(extraItems.type))}`);
  return finish(writer, `${name} = ${writer.imported('typing_extensions', 'TypedDict')}(${args.join(', ')})`);
}

function namedTupleStub(engine: Engine, name: string, self: InstanceType): Stub {
  const fields = fieldsOf(engine, self);
  const writer = new StubWriter(engine, [name, ...fields.map((field) => field.name)]);
  const body = fields.map(({ name, type, defaultType }, index) => {
    // `rename=True` gives names such as `_1`, which the class syntax forbids.
    const field = name.startsWith('_') ? `field${name}` : identifierFor(name, `field_${index}`);
    return `${field}: ${writer.annotation(type)}${defaultType ? ' = ...' : ''}`;
  });
  return finish(writer, classStatement(name, [writer.imported('typing', 'NamedTuple')], body));
}

/** The parameters of a named tuple's constructor, less `cls`. */
function fieldsOf(engine: Engine, self: InstanceType): Parameter[] {
  const member = findMember(engine, self.of, '__new__');
  const type = member && memberTypeOf(engine, member, self);
  if (type?.kind !== 'function') return [];
  return type.of.parameters.slice(1).filter(({ form }) => form === 'standard');
}

function enumStub(engine: Engine, name: string, cls: Handle): Stub {
  const members = [...enumEntriesOf(engine, cls).keys()].filter((member) => identifierFor(member, '') !== '');
  const writer = new StubWriter(engine, [name, ...members]);
  const bases = headerOf(engine, cls).bases.map((base) => writer.annotation(base));
  return finish(
    writer,
    classStatement(
      name,
      bases,
      members.map((member) => `${member} = ...`),
    ),
  );
}

function classStatement(name: string, bases: readonly string[], body: readonly string[]): string {
  const header = bases.length > 0 ? `class ${name}(${bases.join(', ')}):` : `class ${name}:`;
  return body.length > 0 ? [header, ...body].join('\n    ') : `${header} ...`;
}

function identifierFor(name: string, fallback: string): string {
  return isIdentifier(name) ? name : fallback;
}

function finish({ preamble }: StubWriter, definition: string): Stub {
  return { text: `${preamble}${definition}\n`, definitionOffset: preamble.length };
}
