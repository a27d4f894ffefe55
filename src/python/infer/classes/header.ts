/** What a class's first line says: its bases, their order, its metaclass. None of it needs the body. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import { ask, type Query } from '../../program/query.js';
import { HANDLES } from '../../program/subjects.js';
import { keywordArgument } from '../../syntax/idioms.js';
import type { ClassDef } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isGradual } from '../../types/predicates.js';
import { substitute } from '../../types/substitute.js';
import type { InstanceType, Type, UnknownType } from '../../types/type.js';
import { formOf, meaningOf } from '../annotations/meaning.js';
import { typeSpelledBy } from '../annotations/spelling.js';
import { cycleWithFallback } from '../cycles.js';
import { operandTypeOf } from '../expressions/expression.js';
import type { Framework } from '../framework.js';
import { frameworkOf, NO_FRAMEWORKS } from '../framework.js';
import { standardNameOf } from '../names/resolve.js';
import { boolType, objectType, standardInstance, strType } from '../standard.js';
import { basesOfFactoryClass } from '../synthesis/factories.js';
import { TYPED_DICT_BASE } from '../typed-dicts/shape.js';
import { baseEvaluationOf } from './bases.js';
import { selfInstanceOf, substitutionFor } from './generics.js';

export interface ClassHeader {
  /** Without `Generic`, `Protocol` and what is unknown. */
  readonly bases: readonly InstanceType[];
  /** The class itself first, and all in terms of its own type parameters. */
  readonly mro: readonly InstanceType[];
  readonly hasUnknownBase: boolean;
  /** Every base that is unknown is written as `Any`, as that of a mock is. */
  readonly hasAnyBase: boolean;
  /** False when Python would refuse to order the bases. */
  readonly hasConsistentMro: boolean;
  /** It derives from itself. */
  readonly isCircular: boolean;
  readonly isProtocol: boolean;
  readonly isTypedDict: boolean;
  readonly isNamedTuple: boolean;
  readonly isEnum: boolean;
  readonly isNewType: boolean;
  /** Those of the libraries that it or its ancestors come from. */
  readonly frameworks: readonly Framework[];
}

const UNKNOWN_HEADER: ClassHeader = {
  bases: [],
  mro: [],
  hasUnknownBase: true,
  hasAnyBase: false,
  hasConsistentMro: true,
  isCircular: true,
  isProtocol: false,
  isTypedDict: false,
  isNamedTuple: false,
  isEnum: false,
  isNewType: false,
  frameworks: [],
};

export function headerOf(engine: Engine, cls: Handle): ClassHeader {
  const header = ask(engine, HEADER, moduleOf(cls).frame, cls);
  return header === UNKNOWN_HEADER ? { ...header, mro: [selfInstanceOf(engine, cls), objectType(engine)] } : header;
}

/** What a class with an unknown base may inherit from it. */
export function unseenMemberOf(engine: Engine, cls: Handle): Type {
  return headerOf(engine, cls).hasAnyBase ? engine.types.any : engine.types.unknown;
}

export function isSubclass(engine: Engine, cls: Handle, base: Handle): boolean {
  return cls === base || headerOf(engine, cls).mro.some((ancestor) => ancestor.of === base);
}

export function metaclassOf(engine: Engine, cls: Handle): InstanceType | UnknownType {
  return ask(engine, METACLASS, moduleOf(cls).frame, cls);
}

export function isFinalClass(engine: Engine, cls: Handle): boolean {
  const node = nodeOf(engine, cls);
  return (
    node?.kind === 'ClassDef' &&
    node.decorators.some((d) => standardNameOf(engine, moduleOf(cls), d) === 'typing.final')
  );
}

const HEADER: Query<Handle, ClassHeader> = {
  name: 'header',
  about: HANDLES,
  cycle: cycleWithFallback(() => UNKNOWN_HEADER),
  compute(engine: Engine, _frame: Frame, cls: Handle): ClassHeader {
    const written = writtenBasesOf(engine, cls);
    const classes = written.types.filter((base) => base.kind === 'instance');
    const bases = classes.filter((base) => !isSubclass(engine, base.of, cls));
    const isCircular = bases.length < classes.length;
    const hasUnknownBase =
      isCircular ||
      written.types.some((base) =>
        base.kind === 'instance' ? headerOf(engine, base.of).hasUnknownBase : base.kind !== 'never',
      );
    const isTold = (base: Type): boolean =>
      base.kind === 'instance'
        ? !headerOf(engine, base.of).hasUnknownBase || headerOf(engine, base.of).hasAnyBase
        : base.kind === 'any' || base.kind === 'never';
    const hasAnyBase = hasUnknownBase && !isCircular && written.types.every(isTold);
    if (bases.length === 0 && cls.standardName !== 'builtins.object') bases.push(objectType(engine));

    const lines = bases.map((base) => ancestryOf(engine, base));
    const merged = lines.length === 1 ? lines[0] : linearize([...lines, bases]);
    const mro = [
      selfInstanceOf(engine, cls),
      ...withArgumentsOfMade(cls, merged ?? withoutRepeats(lines.flat()), lines),
    ];
    const inherits = (name: string): boolean => mro.some((ancestor, i) => i > 0 && ancestor.of.standardName === name);
    return {
      bases,
      mro,
      hasUnknownBase,
      hasAnyBase,
      hasConsistentMro: merged !== undefined,
      isCircular,
      isProtocol: written.isProtocol ?? false,
      isTypedDict: inherits('_typeshed._type_checker_internals.TypedDictFallback'),
      isNamedTuple: inherits('typing.NamedTuple'),
      isEnum: bases.some((base) => headerOf(engine, base.of).isEnum) || hasEnumMetaclass(engine, cls),
      isNewType: written.isNewType ?? false,
      frameworks: frameworksOfAncestors(engine, mro),
    };
  },
};

function frameworksOfAncestors(engine: Engine, mro: readonly InstanceType[]): readonly Framework[] {
  let found = NO_FRAMEWORKS;
  for (const { of } of mro) {
    const framework = frameworkOf(engine, of);
    if (framework && !found.includes(framework)) found = [...found, framework];
  }
  return found;
}

/** The last base of a made class is there to give the others their type arguments. */
function withArgumentsOfMade(
  { anchor }: Handle,
  ancestors: InstanceType[],
  lines: readonly InstanceType[][],
): InstanceType[] {
  if (anchor.kind !== 'intersection' || !anchor.making) return ancestors;
  return ancestors.map((ancestor) => lines.at(-1)!.find(({ of }) => of === ancestor.of) ?? ancestor);
}

interface WrittenBases {
  readonly types: readonly Type[];
  readonly isProtocol?: boolean;
  readonly isNewType?: boolean;
}

function writtenBasesOf(engine: Engine, cls: Handle): WrittenBases {
  if (cls.anchor.kind === 'intersection') return { types: cls.anchor.bases };
  if (cls.standardName === 'typing.LiteralString') return { types: [strType(engine)] };
  if (cls.standardName === 'typing.TypeGuard' || cls.standardName === 'typing.TypeIs')
    return { types: [boolType(engine)] };
  const customary = frameworkOf(engine, cls)?.bases?.(engine, cls);
  if (customary) return { types: customary };
  const node = nodeOf(engine, cls);
  if (node?.kind === 'Subscript') return { types: [standardInstance(engine, TYPED_DICT_BASE)] };
  if (node?.kind === 'Call') {
    const { bases, kind } = basesOfFactoryClass(engine, cls, node);
    return { types: bases, isNewType: kind === 'newType' };
  }
  if (node?.kind !== 'ClassDef') return { types: [] };
  const module = moduleOf(cls);
  const positional = node.args.filter(({ name, star }) => !name && star !== '**');
  return {
    types: positional.map(({ star, value }) =>
      star ? engine.types.unknown : baseEvaluationOf(engine, module, value).type,
    ),
    isProtocol: positional.some(({ value }) => formOf(engine, module, value) === 'Protocol'),
  };
}

/** A base's own order, with the arguments that it was given. */
function ancestryOf(engine: Engine, base: InstanceType): InstanceType[] {
  const substitution = substitutionFor(engine, base);
  return headerOf(engine, base.of).mro.map((ancestor, i) =>
    i === 0 ? base : (substitute(engine, ancestor, substitution) as InstanceType),
  );
}

/** C3, or undefined where no order agrees with all the lines. */
function linearize(lines: readonly (readonly InstanceType[])[]): InstanceType[] | undefined {
  const merged: InstanceType[] = [];
  let rest = lines.filter((line) => line.length > 0);
  while (rest.length > 0) {
    const heads = rest.map((line) => line[0]!);
    const next = heads.find((head) => !rest.some((line) => line.some((other, i) => i > 0 && other.of === head.of)));
    if (!next) return undefined;
    // In `class Row(Bare, Sequence[int])`, prefer the line that knows the arguments.
    merged.push(heads.find((head) => head.of === next.of && !head.args.some(isGradual)) ?? next);
    rest = rest.map((line) => (line[0]!.of === next.of ? line.slice(1) : line)).filter((line) => line.length > 0);
  }
  return merged;
}

function withoutRepeats(ancestors: readonly InstanceType[]): InstanceType[] {
  return ancestors.filter((ancestor, i) => ancestors.findLastIndex((other) => other.of === ancestor.of) === i);
}

const METACLASS: Query<Handle, InstanceType | UnknownType> = {
  name: 'metaclass',
  about: HANDLES,
  cycle: cycleWithFallback<InstanceType | UnknownType>((engine) => engine.types.unknown),
  compute(engine: Engine, frame: Frame, cls: Handle): InstanceType | UnknownType {
    const header = headerOf(engine, cls);
    const node = nodeOf(engine, cls);
    const candidates: Type[] = header.bases.map((base) => metaclassOf(engine, base.of));
    if (node?.kind === 'ClassDef') candidates.unshift(...writtenMetaclassOf(engine, frame, node));
    if (header.isProtocol) candidates.push(standardInstance(engine, 'abc.ABCMeta'));

    let best = standardInstance(engine, 'builtins.type');
    for (const candidate of candidates) {
      if (candidate.kind !== 'instance') return engine.types.unknown;
      // Stubs give `ABCMeta` to classes that lack it at run time, such as the `str` of a `StrEnum`.
      const yields =
        best.of.standardName === 'builtins.type' ||
        (best.of.standardName === 'abc.ABCMeta' && candidate.of.standardName !== 'builtins.type');
      const isBetter = yields || isSubclass(engine, candidate.of, best.of);
      if (isBetter) best = candidate;
    }
    return best;
  },
};

function writtenMetaclassOf(engine: Engine, frame: Frame, node: ClassDef): Type[] {
  const written = keywordArgument(node.args, 'metaclass');
  return written ? [typeSpelledBy(engine, operandTypeOf(engine, frame, written)) ?? engine.types.unknown] : [];
}

/** By declarations alone, since inferring the metaclass could need this very header. */
function hasEnumMetaclass(engine: Engine, cls: Handle): boolean {
  const node = nodeOf(engine, cls);
  const written = node?.kind === 'ClassDef' ? keywordArgument(node.args, 'metaclass') : undefined;
  const meaning = written && meaningOf(engine, moduleOf(cls), written);
  return (
    meaning?.kind === 'class' &&
    headerOf(engine, meaning.handle).mro.some(({ of }) => of.standardName === 'enum.EnumMeta')
  );
}
