/** Which classes are mapped, what their bodies map, and finding one by its name. */

import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf } from '../../infer/classes/members.js';
import { classNodeOf } from '../../infer/classes/source.js';
import { decoratorHandleOf } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { filesMentioning } from '../../program/surveys.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Call } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { handleIn, isFrom } from '../library.js';
import { makingOf } from '../making.js';
import { classNamesIn, fileFact, isUsed } from '../project-facts.js';
import type { Written } from '../source.js';
import { followed, inheritedValueOf, textOf, valueInClass } from '../source.js';

export const DECLARATIVE_BASE = { maker: 'sqlalchemy', kind: 'declarative base' };
/** Flask-SQLAlchemy makes a declarative base of it. */
export const FLASK_MODEL = 'flask_sqlalchemy.model.Model';

export interface MappedCall extends Written<Call> {
  readonly name: string;
  readonly owner: Handle;
}

export function isDeclarative(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).mro.some(
    ({ of }) =>
      makingOf(of)?.kind === DECLARATIVE_BASE.kind ||
      (isFrom(of, 'sqlalchemy') && of.name.startsWith('DeclarativeBase')) ||
      of.fullName === FLASK_MODEL ||
      isDecoratedAsBase(engine, of),
  );
}

export function isDecoratedAsBase(engine: Engine, cls: Handle): boolean {
  const decorators = cls.module.isLibrary ? [] : (classNodeOf(engine, cls)?.decorators ?? []);
  return decorators.some((each) => lastNameOf(each).startsWith('as_declarative'));
}

/** The attributes, inherited ones too, that are given by calling one of some functions. It infers nothing. */
export function callsIn(engine: Engine, cls: Handle, callee: RegExp): MappedCall[] {
  return headerOf(engine, cls).mro.flatMap(({ of: owner }) =>
    [...(owner.standardName ? [] : (classScopeOf(engine, owner)?.symbols.keys() ?? []))].flatMap((name) => {
      const node = valueInClass(engine, owner, name);
      return node?.kind === 'Call' && callee.test(nameCalledBy(engine, moduleOf(owner), node))
        ? { name, owner, module: moduleOf(owner), node }
        : [];
    }),
  );
}

/** SQLAlchemy's own name for what is called, through aliases; or else the written one, as in `db.Column(...)`. */
export function nameCalledBy(engine: Engine, module: Module, { callee }: Call): string {
  const named = decoratorHandleOf(engine, module, callee);
  if (isFrom(named, 'sqlalchemy')) return named!.name;
  const { node } = followed(engine, { module, node: callee });
  return lastNameOf(node.kind === 'Name' || node.kind === 'Attribute' ? node : callee);
}

/** By `@registry.mapped`, `registry.map_imperatively(cls, table)` or the older `mapper(cls, table)`. */
export function isMappedFromOutside(engine: Engine, cls: Handle): boolean {
  const names = filesMentioning(engine, ['.mapped', 'map_imperatively(', 'mapper(']).flatMap((module) =>
    namesMappedIn(engine, module),
  );
  return (
    headerOf(engine, cls).mro.some(({ of }) => !of.module.isLibrary && names.includes(of.name)) &&
    isUsed(engine, 'sqlalchemy')
  );
}

const MAPPING = /@\w+\.mapped\s[^:]*?\bclass (\w+)|\b(?:map_imperatively|mapper)\(\s*(?:\w+\.)*(\w+)\s*,/g;

const namesMappedIn = fileFact('names mapped', (_, { text }) =>
  Array.from(text.matchAll(MAPPING), ([, decorated, given]) => (decorated ?? given)!),
);

/** By `User.addresses = relationship(...)`, after the class. */
export function namesAddedTo(engine: Engine, cls: Handle): string[] {
  const holders = headerOf(engine, cls).mro.map(({ of }) => of.name);
  return filesMentioning(engine, ['relationship(', 'olumn(', 'column_property('])
    .flatMap((module) => additionsIn(engine, module))
    .flatMap(([holder, name]) => (holders.includes(holder) ? name : []));
}

const ADDITION = /\b([A-Z]\w*)\.(\w+) = [\w.]*(?:relationship|Column|mapped_column|column_property)\(/g;

const additionsIn = fileFact('attributes added', (_, { text }) =>
  Array.from(text.matchAll(ADDITION), ([, holder, name]) => [holder!, name!] as const),
);

export function tableNameOf(engine: Engine, cls: Handle): string | undefined {
  return textOf(inheritedValueOf(engine, cls, '__tablename__')?.node);
}

/** The class that a string names: the module's own, or else the project's only one of that name. */
export function mappedClassNamed(engine: Engine, module: Module, dottedName: string): Handle | undefined {
  const name = dottedName.slice(dottedName.lastIndexOf('.') + 1);
  const near = handleIn(engine, module, name);
  if (near && classNodeOf(engine, near)) return near;
  const homes = filesMentioning(engine, ['__tablename__']).filter((each) => classNamesIn(engine, each).includes(name));
  return homes.length === 1 ? handleIn(engine, homes[0], name) : undefined;
}
