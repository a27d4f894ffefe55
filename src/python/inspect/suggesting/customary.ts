/** A type as a person would write it: no literals, no long unions, a common base, and no class that only a test has. */
import { unfold } from '../../infer/annotations/aliases.js';
import { defaultInstanceOf, elementTypeOf, upcast } from '../../infer/classes/generics.js';
import { headerOf, isSubclass } from '../../infer/classes/header.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { homogeneousTuple, standardClass, standardInstance, strType, tupleOf } from '../../infer/standard.js';
import { commonestBaseOf, lineageOf } from '../../observe/answers.js';
import type { Engine } from '../../program/engine.js';
import { classObject, gradualCallable, instanceOf } from '../../types/construct.js';
import {
  isFunctionLike,
  isGradual,
  isInstanceOf,
  isNone,
  isObject,
  isTuple,
  isVariadic,
} from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import type { ProjectModule } from '../reference-at.js';
import { withoutSelf } from '../type-parts.js';
import { mayName } from './reach.js';

/** Besides `None`. */
const MOST_ALTERNATIVES = 3;
const LONGEST_TUPLE = 5;
const DEEPEST = 3;

interface Manner {
  /** Classes of one family give way to their base. */
  readonly joinsFamilies: boolean;
  /** How many levels of type arguments are written, below which stands `Any`. */
  readonly depth: number;
}

/** The best comes first, and each of the others may do where that one would bring an error. */
export function customaryFormsOf(file: ProjectModule, type: Type): Type[] {
  const manners: Manner[] = [
    { joinsFamilies: true, depth: DEEPEST },
    { joinsFamilies: false, depth: DEEPEST },
    { joinsFamilies: true, depth: 1 },
  ];
  return [...new Set(manners.map((manner) => formOf(file, type, manner)))].filter((form) => !isGradual(form));
}

/** Of unrelated classes. A sample of that kind suggests that anything may come. */
export function isMotley(engine: Engine, type: Type): boolean {
  const roots = membersOf(demandFor(engine, type))
    .filter((member) => !isNone(member))
    .map((member) => (member.kind === 'instance' ? lineageOf(engine, member.of).at(-1) : member.kind));
  return new Set(roots).size > 1;
}

/** What a parameter asks for, where the project happens to pass `StringIO`, or both lists and tuples. */
export function demandFor(engine: Engine, type: Type): Type {
  const members = membersOf(type).map((member) => {
    const stream = ['typing.TextIO', 'typing.BinaryIO'].map((name) => asStandard(engine, member, name)).find(Boolean);
    return stream ?? member;
  });
  const collections = members.filter(
    (each) => each.kind === 'instance' && COLLECTIONS.test(each.of.standardName ?? ''),
  );
  const isOneClass = collections.every((each) => each.of === collections[0]!.of);
  const fitsAll = (name: string): boolean => collections.every((each) => asStandard(engine, each, name));
  if (isOneClass && fitsAll('typing.Collection') && !collections.some(isView)) return unionOf(engine, members);
  const name = fitsAll('typing.Sequence') ? 'typing.Sequence' : 'typing.Iterable';
  const elements = collections.map((each) => asStandard(engine, each, name)?.args[0] ?? engine.types.unknown);
  const joint = standardInstance(engine, name, [unionOf(engine, elements)]);
  return unionOf(engine, [joint, ...members.filter((each) => !collections.includes(each))]);
}

const COLLECTIONS =
  /^(?:builtins\.(?:list|tuple|set|frozenset|map|filter|zip|range)|_collections_abc\.dict_\w+|(?:typing|types)\.Generator(?:Type)?|typing\.(?:Sequence|Iterable))$/;

function isView(type: Type): boolean {
  return type.kind === 'instance' && type.of.module.name === '_collections_abc';
}

function asStandard(engine: Engine, type: Type, name: string): InstanceType | undefined {
  return type.kind === 'instance' ? upcast(engine, type, standardClass(engine, name)) : undefined;
}

/** `Any` for what cannot be said in a few words. */
function formOf(file: ProjectModule, type: Type, manner: Manner): Type {
  const { engine } = file;
  const { any } = engine.types;
  if ((manner.depth === 0 && !isNone(type)) || type.kind === 'never') return any;
  if (type.alias && !type.alias.of.module.isLibrary && type.alias.args.length === 0 && mayName(file, type.alias.of))
    return type;
  const members = membersOf(unfold(engine, type)).map((member) => plainMember(file, member));
  if (members.some(isGradual)) return any;

  const instances = members.filter((each): each is InstanceType => each.kind === 'instance' && !isNone(each));
  const classes = members.flatMap((each) => (each.kind === 'class' && each.of.kind === 'instance' ? each.of : []));
  const functions = members.filter(isFunctionLike);
  const inner = { ...manner, depth: manner.depth - 1 };
  const resultOf = (fn: Type): Type => (fn.kind === 'function' ? returnTypeOf(engine, fn) : any);
  const callables =
    functions.length > 0
      ? [gradualCallable(engine, formOf(file, unionOf(engine, [...functions.map(resultOf), ...classes]), inner), any)]
      : joined(file, classes, manner).map((each) => classObject(engine, defaultInstanceOf(engine, each.of), 'bare'));
  const variables = members.filter(
    (each) => each.kind === 'typeVar' || (each.kind === 'class' && each.of.kind !== 'instance'),
  );
  const parts = [...variables, ...joined(file, instances, manner), ...callables];
  return parts.length > MOST_ALTERNATIVES ? any : unionOf(engine, [...parts, ...members.filter(isNone)]);
}

function plainMember(file: ProjectModule, given: Type): Type {
  const { engine } = file;
  const member = withoutSelf(engine, given);
  if (member.kind === 'module') return standardInstance(engine, 'types.ModuleType');
  if (member.kind === 'class') {
    const instance = plainMember(file, member.of);
    return instance.kind === 'instance' || instance.kind === 'typeVar' ? classObject(engine, instance) : instance;
  }
  if (member.kind !== 'instance')
    return member.kind === 'typeVar' || isFunctionLike(member) ? member : engine.types.any;
  if (isInstanceOf(member, 'typing.LiteralString')) return strType(engine);
  const known = headerOf(engine, member.of).mro.find(({ of }) => mayName(file, of));
  if (!known || isObject(known)) return engine.types.any;
  if (known.of !== member.of) return upcast(engine, member, known.of) ?? known;
  return instanceOf(engine, member.of, member.args);
}

/** One instance for each class that is left once subclasses, and perhaps siblings, have given way. */
function joined(file: ProjectModule, instances: readonly InstanceType[], manner: Manner): InstanceType[] {
  const { engine } = file;
  let classes = [...new Set(instances.map(({ of }) => of))];
  const base = manner.joinsFamilies ? commonestBaseOf(engine, classes) : undefined;
  if (base && mayName(file, base) && (!base.standardName || /Error$|Exception$/.test(base.name))) classes.push(base);
  const hasFloat = classes.some(({ standardName }) => standardName === 'builtins.float');
  classes = [...new Set(classes)].filter(
    (cls, _, all) =>
      !(hasFloat && cls.standardName === 'builtins.int') &&
      !lineageOf(engine, cls).some((other) => other !== cls && all.includes(other)),
  );
  return classes.map((cls) => {
    const own = instances.filter(({ of }) => isSubclass(engine, of, cls));
    return withArguments(
      file,
      own.map((each) => (each.of === cls ? each : (upcast(engine, each, cls) ?? defaultInstanceOf(engine, cls)))),
      { ...manner, depth: manner.depth - 1 },
    );
  });
}

/** The instances are of one class. */
function withArguments(file: ProjectModule, all: readonly InstanceType[], manner: Manner): InstanceType {
  const { engine } = file;
  const filled = all.filter(({ args }) => args.some(({ kind }) => kind !== 'unknown'));
  const instances = filled.length > 0 ? filled : all;
  const first = instances[0]!;
  const argumentFor = (types: readonly Type[]): Type => {
    const form = formOf(file, unionOf(engine, types), manner);
    // `[None] * 3` is yet to be filled, and a table of mixed values will get others.
    const isOpen = isNone(form) ? !first.of.name.includes('Generator') : !isTuple(first) && isMotley(engine, form);
    return isOpen ? engine.types.any : form;
  };
  const isAlike = all.every(({ args }) => args.length === first.args.length && !args.some(isVariadic));
  if (isTuple(first) && (!isAlike || first.args.length === 0 || first.args.length > LONGEST_TUPLE)) {
    const elements = instances.flatMap(({ args }) => args.map((each) => elementTypeOf(engine, each)));
    return homogeneousTuple(engine, argumentFor(elements));
  }
  const args = first.args.map((_, index) => argumentFor(instances.flatMap((each) => each.args[index] ?? [])));
  return isTuple(first) ? tupleOf(engine, args) : instanceOf(engine, first.of, args);
}
