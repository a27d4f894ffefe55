/** What Pydantic converts to each type outside strict mode, after the table of conversions in its docs. */

import { typeArgumentsOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { findMember } from '../../infer/classes/members.js';
import { standardInstance } from '../../infer/standard.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isLiteral, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { instanceNamed } from '../library.js';
import { standardUnion } from '../making.js';
import { configOf, isSet } from './config.js';
import { earlyValidatedOf, isModelClass, WHOLE_MODEL } from './fields.js';

const TEXT = 'builtins.str builtins.bytes';
const NUMBER = `builtins.int builtins.float decimal.Decimal ${TEXT}`;

const SOURCES: Readonly<Record<string, string>> = {
  'builtins.int': NUMBER,
  'builtins.float': NUMBER,
  'builtins.bool': NUMBER,
  'builtins.complex': NUMBER,
  'decimal.Decimal': NUMBER,
  'fractions.Fraction': NUMBER,
  'builtins.str': `${TEXT} builtins.bytearray enum.Enum`,
  'builtins.bytes': `${TEXT} builtins.bytearray`,
  'datetime.date': NUMBER,
  'datetime.datetime': `datetime.date ${NUMBER}`,
  'datetime.time': NUMBER,
  'datetime.timedelta': NUMBER,
  'uuid.UUID': TEXT,
};

const COLLECTION =
  /^(builtins\.(list|set|frozenset|tuple)|collections\.deque|typing\.(Iterable|Sequence|MutableSequence|AbstractSet|MutableSet))$/;
const MAPPING = /^(builtins\.dict|collections\.(defaultdict|OrderedDict|Counter)|typing\.(Mapping|MutableMapping))$/;
const FROM_TEXT = /^(pathlib|os|ipaddress|re|zoneinfo)$/;
const MADE_OF_TEXT = /^pydantic\.(networks\._Base(MultiHost)?Url|types\.Secret(Str|Bytes))$/;

export function laxTypeOf(engine: Engine, type: Type, takesNumbersAsText: boolean): Type {
  const { any } = engine.types;
  const lax = (inner: Type): Type => laxTypeOf(engine, inner, takesNumbersAsText);
  return mapUnion(engine, type, (member) => {
    // A recursive alias has no end to follow.
    if (member.kind === 'alias') return any;
    if (member.kind !== 'instance' || isNone(member)) return member;
    const { of: cls } = member;
    const name = cls.standardName ?? '';
    const header = headerOf(engine, cls);
    const or = (other: Type): Type => unionOf(engine, [member, other]);
    if (header.isEnum) return or(standardUnion(engine, NUMBER));
    if (isLiteral(member)) return member;
    if (header.isNewType) return lax(header.bases[0]!);
    if (name === 'builtins.str' && takesNumbersAsText) return standardUnion(engine, NUMBER);
    if (SOURCES[name]) return or(standardUnion(engine, SOURCES[name]));
    if (COLLECTION.test(name))
      return standardInstance(engine, 'typing.Iterable', [lax(typeArgumentsOf(engine, member)[0] ?? any)]);
    if (MAPPING.test(name)) return standardInstance(engine, 'typing.Mapping', [any, lax(member.args[1] ?? any)]);
    if (name)
      return FROM_TEXT.test(moduleOf(cls).packageName) ? or(standardUnion(engine, `${TEXT} builtins.int`)) : member;
    if (header.mro.some(({ of }) => MADE_OF_TEXT.test(of.fullName))) return or(textLike(engine));
    const isModel = isModelClass(engine, cls);
    const isRecord = isModel || header.isTypedDict || dataclassOptionsOf(engine, cls) !== undefined;
    const isOpen = isModel
      ? isRootModel(engine, cls) ||
        earlyValidatedOf(engine, cls).has(WHOLE_MODEL) ||
        isSet(configOf(engine, cls), 'from_attributes')
      : makesOwnSchema(engine, cls);
    if (isOpen || header.isNamedTuple || moduleOf(cls).packageName === 'pydantic_core') return any;
    return isRecord ? or(standardInstance(engine, 'typing.Mapping', [any, any])) : member;
  });
}

/** One class of URL takes another. */
function textLike(engine: Engine): Type {
  const urls = [
    'pydantic.networks._BaseUrl',
    'pydantic.networks._BaseMultiHostUrl',
    'pydantic_core.Url',
    'pydantic_core.MultiHostUrl',
  ];
  return unionOf(engine, [standardUnion(engine, TEXT), ...urls.map((name) => instanceNamed(engine, name))]);
}

/** Text can be iterated over, but Pydantic makes no collection of it. */
export function refusesText(type: Type): boolean {
  return membersOf(type).every((member) => {
    const name = asInstance(member)?.of.standardName ?? '';
    return isNone(member) || (COLLECTION.test(name) && name !== 'typing.Iterable');
  });
}

export function isRootModel(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).mro.some(({ of }) => of.fullName === 'pydantic.root_model.RootModel');
}

/** As `HttpUrl` and `SecretStr` do. */
export function makesOwnSchema(engine: Engine, cls: Handle): boolean {
  return (
    !isModelClass(engine, cls) &&
    ['__get_pydantic_core_schema__', '__get_validators__'].some((name) => findMember(engine, cls, name))
  );
}
