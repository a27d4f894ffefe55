/** Following `band__name__startswith` from a model, through its fields and relations, to a lookup. */

import { nominalInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Located } from '../../infer/names/lookup.js';
import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { isMentioned } from '../../program/surveys.js';
import { instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asSelf, isGradual } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { isFrom } from '../library.js';
import { unmade } from '../making.js';
import { isAbstractModel, isModel } from './apps.js';
import { columnOfField, keyOfModel, plainClassOf } from './field-values.js';
import type { Field } from './fields.js';
import {
  fieldsOf,
  hasColumnOfKeys,
  isNullableField,
  isRelation,
  originOfField,
  primaryKeyOf,
  targetOfField,
} from './fields.js';
import { isGivenLoosely } from './loose-names.js';
import { mayBeAdded } from './models.js';
import { annotationsOf } from './querysets.js';
import { ANY_NAME, originOfRelation, reverseRelationsOf, sourceOfRelation } from './reverse-relations.js';
import { settingsModulesOf } from './settings.js';

const COMPARISONS =
  'exact iexact gt gte lt lte in range isnull contains icontains startswith istartswith endswith iendswith regex iregex'.split(
    ' ',
  );
const OF_POSTGRES = 'search unaccent trigram_similar trigram_word_similar trigram_strict_word_similar'.split(' ');
const DATE_PARTS = 'year iso_year quarter month week week_day iso_week_day day'.split(' ');
const TIME_PARTS = 'hour minute second'.split(' ');
const TRANSFORMS: Readonly<Record<string, readonly string[]>> = {
  DateField: DATE_PARTS,
  TimeField: TIME_PARTS,
  DateTimeField: [...DATE_PARTS, ...TIME_PARTS, 'date', 'time'],
  CharField: OF_POSTGRES,
  TextField: OF_POSTGRES,
};

/** What a name in a path stands for. */
export interface PathLink {
  readonly origin: () => Located | undefined;
  /** The name of the field, where the link spells it. */
  readonly field?: string;
  readonly value: () => Type;
  /** It is a field of Django's own, and no relation. */
  readonly isPlain?: boolean;
  readonly mayBeAbsent: boolean;
  /** The model that the path goes on in. */
  readonly target?: () => Handle | undefined;
  /** The names that may end the path here. Undefined if any may, as in JSON. */
  readonly lookups: readonly string[] | undefined;
}

export interface Path {
  /** For the leading parts that are fields, relations or annotations. */
  readonly links: readonly PathLink[];
  /** The first part that names nothing, and what might have stood there. */
  readonly fault?: {
    readonly index: number;
    readonly holder: Handle | undefined;
    readonly expected: readonly string[];
  };
}

export function followPath(engine: Engine, model: Type, parts: readonly string[]): Path {
  const annotations = annotationsOf(model);
  const links: PathLink[] = [];
  let holder = isGradual(model) ? undefined : nominalInstanceOf(engine, model)?.of;
  if (
    !holder ||
    !isModel(engine, holder) ||
    parts.some((_, end) => annotations.has(parts.slice(0, end + 1).join('__')))
  )
    return { links };
  holder = unmade(instanceOf(engine, holder)).of;
  let lookups: readonly string[] | undefined = [];
  for (const [index, part] of parts.entries()) {
    const names: ReadonlyMap<string, PathLink> = holder ? linksOf(engine, holder) : new Map();
    const link = names.get(part);
    if (link) {
      links.push(link);
      holder = link.target?.();
      lookups = link.target && !holder ? undefined : link.lookups;
    } else if (lookups?.includes(part)) {
      holder = undefined;
    } else {
      const isOpen =
        !lookups ||
        (holder ? mayHaveField(engine, holder, part) : hasOwnLookups(engine)) ||
        (index === 0 && isOpenToAnnotations(engine, model, parts));
      return isOpen
        ? { links }
        : {
            links,
            fault: { index, holder, expected: [...names.keys(), ...(index === 0 ? annotations.keys() : lookups!)] },
          };
    }
  }
  return { links };
}

/** What may follow the beginning of a path. */
export function namesAfter(engine: Engine, model: Type, parts: readonly string[]): string[] {
  const { links } = followPath(engine, model, parts);
  const last = links.at(-1);
  const start = isGradual(model) ? undefined : nominalInstanceOf(engine, model);
  const holder = last ? last.target?.() : start && unmade(start).of;
  if (links.length < parts.length) return last?.lookups ? COMPARISONS : [];
  return [
    ...(holder ? linksOf(engine, holder).keys() : []),
    ...(last ? (last.lookups ?? COMPARISONS) : annotationsOf(model).keys()),
  ];
}

/** The model cannot be read in full, or a subclass is meant. */
function mayHaveField(engine: Engine, model: Handle, name: string): boolean {
  if (isAbstractModel(engine, model) || headerOf(engine, model).hasUnknownBase || model.parent) return true;
  const isOfUnknownApps = model.module.isLibrary && settingsModulesOf(engine).length === 0;
  return (
    isOfUnknownApps ||
    mayBeAdded(engine, model, name) ||
    reverseRelationsOf(engine, model).some(({ queryName, target }) => target && queryName === ANY_NAME)
  );
}

function isOpenToAnnotations(engine: Engine, model: Type, parts: readonly string[]): boolean {
  const isVariable = model.kind === 'typeVar' && !asSelf(model);
  return (
    isVariable ||
    annotationsOf(model).has(ANY_NAME) ||
    parts.some((_, end) => isGivenLoosely(engine, parts.slice(0, end + 1).join('__'), 'lookup'))
  );
}

function hasOwnLookups(engine: Engine): boolean {
  return isMentioned(engine, ['register_lookup']);
}

function linksOf(engine: Engine, model: Handle): ReadonlyMap<string, PathLink> {
  return remember(engine, 'django links', instanceOf(engine, model), '', () => {
    const links = new Map<string, PathLink>();
    for (const relation of reverseRelationsOf(engine, model).toReversed()) {
      if (!/^\w+$/.test(relation.queryName)) continue;
      const target = (): Handle | undefined => (relation.target ? sourceOfRelation(engine, relation) : undefined);
      const value = (): Type => (relation.target ? keyOfModel(engine, target()!) : engine.types.unknown);
      links.set(relation.queryName, {
        origin: () => originOfRelation(engine, relation),
        value,
        mayBeAbsent: true,
        target,
        lookups: COMPARISONS,
      });
    }
    for (const field of fieldsOf(engine, model).values()) {
      const link = linkOfField(engine, model, field);
      links.set(field.name, link);
      if (hasColumnOfKeys(field)) links.set(`${field.name}_id`, link);
    }
    const key = primaryKeyOf(engine, model);
    if (key) links.set('pk', linkOfField(engine, model, key));
    return links;
  });
}

function linkOfField(engine: Engine, model: Handle, field: Field): PathLink {
  const plain = plainClassOf(engine, field.cls);
  const isClosed =
    isRelation(field) || (plain && !/^(JSON|Array|Generated)Field$/.test(plain) && isFrom(field.cls, 'django'));
  return {
    origin: () => originOfField(engine, field),
    field: field.name,
    isPlain: Boolean(isClosed) && !isRelation(field),
    value: () => columnOfField(engine, field, model),
    mayBeAbsent: isNullableField(field) || (isRelation(field) && !hasColumnOfKeys(field)),
    ...(isRelation(field) && { target: () => targetOfField(engine, field, model) }),
    lookups: isClosed ? [...COMPARISONS, ...(TRANSFORMS[plain ?? ''] ?? [])] : undefined,
  };
}
