/** Whether a relationship holds one object or a list, and the attributes that `backref` adds to other classes. */

import { annotationOf } from '../../infer/annotations/annotation.js';
import { meaningOf } from '../../infer/annotations/meaning.js';
import { defaultInstanceOf } from '../../infer/classes/generics.js';
import { isSubclass } from '../../infer/classes/header.js';
import type { DistantMembers, Spelling } from '../../infer/framework.js';
import { standardInstance } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { filesMentioning } from '../../program/surveys.js';
import { argumentAt, assignedNameOf, booleanOf, keywordArgument } from '../../syntax/idioms.js';
import type { Argument, Call, StringLiteral } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { handleIn } from '../library.js';
import { attribute, listOf, orNone } from '../making.js';
import { fileFact, projectFact } from '../project-facts.js';
import {
  argumentsOf,
  classAround,
  classesIn,
  inheritedSymbolOf,
  keywordOf,
  locatedMember,
  spelledAs,
  symbolOfClass,
  textOf,
  valueInClass,
} from '../source.js';
import { COLUMN, isNullable, tableReferredToBy } from './columns.js';
import { callsIn, mappedClassNamed, tableNameOf } from './mapped-classes.js';

/** What instances of `owner` hold for `relationship(...)`. */
export function relatedValueOf(engine: Engine, owner: Handle, call: Call): Type {
  const target = targetOf(engine, moduleOf(owner), call);
  return target ? valueBetween(engine, owner, target, call.args, call.args) : engine.types.unknown;
}

export const BACKREFS: DistantMembers = {
  find(engine, cls, name) {
    for (const { owner, field, call } of backrefsOf(engine).get(name) ?? []) {
      const target = targetOf(engine, moduleOf(owner), call);
      if (target && !isSubclass(engine, cls, target)) continue;
      const own = argumentsOf(keywordArgument(call.args, 'backref')!);
      const type = target ? valueBetween(engine, target, owner, own, call.args) : engine.types.unknown;
      return attribute(engine, cls, name, type, {
        onClass: () => engine.types.unknown,
        origin: locatedMember(engine, owner, field),
      });
    }
    return undefined;
  },
  names: (engine, cls) => [...backrefsOf(engine).keys()].filter((name) => BACKREFS.find(engine, cls, name)),
};

/** The other class, its attribute in `back_populates`, and the name that `backref` gives. */
export function spellingsOfRelationship(
  engine: Engine,
  module: Module,
  call: Call,
  node: StringLiteral,
): Spelling[] | undefined {
  const [owner, name] = [classAround(module, call), assignedNameOf(call)];
  if (!owner || !name) return undefined;
  if (keywordOf(node) === 'backref') return spelledAs(node, locatedMember(engine, owner, name));
  let annotated =
    call.parent?.kind === 'AnnotatedAssign' ? annotationOf(engine, module, call.parent.annotation).type : undefined;
  while (annotated?.args.length) annotated = annotated.args.find((each) => !isNone(each));
  const target = targetOf(engine, module, call) ?? asInstance(annotated)?.of;
  if (keywordOf(node) === 'back_populates') return spelledAs(node, inheritedSymbolOf(engine, target, node.value));
  return call.args[0]?.value === node ? spelledAs(node, symbolOfClass(engine, target)) : undefined;
}

function targetOf(engine: Engine, module: Module, { args }: Call): Handle | undefined {
  const given = argumentAt(args, 0, 'argument');
  const node = given?.kind === 'Lambda' ? given.body : given;
  if (node?.kind === 'String') return mappedClassNamed(engine, module, node.value);
  const meaning = node && meaningOf(engine, module, node);
  return meaning?.kind === 'class' ? meaning.handle : undefined;
}

/** `own` are the options of this side, and `shared` those of the relationship as it was written. */
function valueBetween(
  engine: Engine,
  owner: Handle,
  target: Handle,
  own: readonly Argument[],
  shared: readonly Argument[],
): Type {
  const { unknown } = engine.types;
  const isQuery = /^(dynamic|write_only)$/.test(textOf(keywordArgument(own, 'lazy')) ?? '');
  if (isQuery) return unknown;
  const one = defaultInstanceOf(engine, target);
  const collection = keywordArgument(own, 'collection_class');
  if (collection)
    return collection.kind === 'Name' && /^(set|list)$/.test(collection.name)
      ? standardInstance(engine, `builtins.${collection.name}`, [one])
      : unknown;
  const [outward, inward] = [keysBetween(engine, owner, target), keysBetween(engine, target, owner)];
  const isMany =
    booleanOf(keywordArgument(own, 'uselist')) ?? holdsMany(owner === target, outward, inward, own, shared);
  if (isMany === undefined) return unknown;
  if (isMany) return listOf(engine, one);
  return outward.length > 0 && !outward.some(isNullable) ? one : orNone(engine, one);
}

function holdsMany(
  isToItself: boolean,
  outward: readonly Call[],
  inward: readonly Call[],
  own: readonly Argument[],
  shared: readonly Argument[],
): boolean | undefined {
  if (argumentAt(shared, 1, 'secondary')) return true;
  if (!isToItself) return outward.length > 0 === inward.length > 0 ? undefined : inward.length > 0;
  if (outward.length === 0 || keywordArgument(shared, 'primaryjoin')) return undefined;
  // A backref leads the other way.
  return !keywordArgument(shared, 'remote_side') === (own === shared);
}

/** The columns of one class that refer to the table of another. */
function keysBetween(engine: Engine, from: Handle, to: Handle): Call[] {
  const table = tableNameOf(engine, to);
  return callsIn(engine, from, COLUMN)
    .filter(({ module, node }) => table !== undefined && tableReferredToBy(engine, module, node) === table)
    .map(({ node }) => node);
}

interface Backref {
  readonly owner: Handle;
  readonly field: string;
  readonly call: Call;
}

const backrefsOf = projectFact<ReadonlyMap<string, readonly Backref[]>>('sqlalchemy backrefs', new Map(), (engine) => {
  const byName = new Map<string, Backref[]>();
  for (const module of filesMentioning(engine, ['backref'])) {
    for (const [name, className, field] of backrefsIn(engine, module)) {
      const owner = handleIn(engine, module, className)!;
      byName.set(name, [
        ...(byName.get(name) ?? []),
        { owner, field, call: valueInClass(engine, owner, field) as Call },
      ]);
    }
  }
  return byName;
});

const backrefsIn = fileFact('backrefs', (engine, module) =>
  classesIn(module).flatMap((cls) =>
    callsIn(engine, cls, /^relationship$/).flatMap(({ name: field, owner, node }) => {
      const given = owner === cls ? keywordArgument(node.args, 'backref') : undefined;
      const name = textOf(given?.kind === 'Call' ? given.args[0]?.value : given);
      return name ? [[name, cls.name, field] as const] : [];
    }),
  ),
);
