/** SQLAlchemy: the constructors of mapped classes, and attributes that have no `Mapped[...]` annotation. */

import { typeSpelledBy } from '../../infer/annotations/spelling.js';
import { selfInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Member } from '../../infer/classes/members.js';
import { classScopeOf, findMember, genericTypeOf, writtenMemberOf } from '../../infer/classes/members.js';
import { annotatedNamesOf } from '../../infer/classes/source.js';
import { storeOf } from '../../infer/classes/stores.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { Framework } from '../../infer/framework.js';
import { accessAt } from '../../infer/framework.js';
import { printType } from '../../infer/print.js';
import { noneType, objectType, strType } from '../../infer/standard.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import { method, returningNone } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import type { Rule } from '../../rules.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { assignedNameOf, booleanOf, callAround, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Attribute, Call, Node } from '../../syntax/tree.js';
import { classObject, functionOf, selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isFunctionLike, isInstanceOf } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import { parameter, Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { loosened, membersOf, unionOf } from '../../types/union.js';
import { classHeldBy, instanceNamed, isFrom, moduleNamed, nameReadFrom } from '../library.js';
import {
  attribute,
  madeInstance,
  makingOf,
  openMethod,
  optionalKeyword,
  orNone,
  standardUnion,
  writtenInitializerOf,
} from '../making.js';
import { isUsed } from '../project-facts.js';
import { classAround, inheritedSymbolOf, inheritedValueOf, spelledAs, valueInClass } from '../source.js';
import { COLUMN, columnValueOf, foreignKeyOf } from './columns.js';
import { extensionMembers, memberOfOtherQuery, queryMembers } from './flask.js';
import {
  callsIn,
  DECLARATIVE_BASE,
  FLASK_MODEL,
  isDeclarative,
  isDecoratedAsBase,
  nameCalledBy,
  namesAddedTo,
} from './mapped-classes.js';
import { isGivenByMapping } from './plain-classes.js';
import { BACKREFS, relatedValueOf, spellingsOfRelationship } from './relationships.js';

const MAPPED_VALUE = /^(Column|mapped_column|deferred|column_property|synonym)$/;
const ATTRIBUTE = { maker: 'sqlalchemy', kind: 'attribute' };
/** What mapping gives a class, and the `query` that a scoped session is often asked for. */
const CLASS_ATTRIBUTES = ['metadata', 'registry', '__table__', '__mapper__', '__tablename__', 'query'];

export const SQLALCHEMY: Framework = {
  packages: ['sqlalchemy', 'flask_sqlalchemy'],
  distantMembers: {
    find: (engine, cls, name) =>
      isDeclarative(engine, cls)
        ? (BACKREFS.find(engine, cls, name) ?? anyMember(engine, cls, name))
        : memberOfOtherQuery(engine, cls, name),
    names: (engine, cls) => (isDeclarative(engine, cls) ? BACKREFS.names(engine, cls) : []),
  },
  excuses: (engine, module, rule, node) =>
    isGivenByMapping(engine, module, rule, node) ||
    isLoadedElsewhere(engine, module, accessAt(rule, node)) ||
    isMovedException(engine, module, rule, node),
  // `desc` gives an `OrderByList` only for a composite, and the annotations of `order_by` leave that class out.
  signature(engine, fn) {
    const { returnType } = fn.of;
    const isOrder =
      returnType?.kind === 'union' && returnType.args.some((each) => asInstance(each)?.of.name === 'OrderByList');
    return isOrder ? functionOf(engine, { ...fn.of, returnType: loosened(engine, returnType) }) : undefined;
  },
  decorated({ engine }, _, callee, fn) {
    const name = declarationCalled(callee)?.name;
    if (fn.kind !== 'function') return undefined;
    // It also gives directives such as `__tablename__`, though it is annotated for columns and relationships.
    if (name === 'declared_attr') return fn.of.name.startsWith('__') ? engine.types.any : undefined;
    // Before version 2, a method of a chain returns nothing, and its decorator returns the copy that it changed.
    const holder = fn.of.returnType ? undefined : fn.of.declaration?.parent;
    if (holder && name === '_generative')
      return functionOf(engine, { ...fn.of, returnType: selfTypeOf(engine, holder) });
    return holder && (name === '_assertions' || name === '_exclusive_against') ? fn : undefined;
  },
  // Before version 2, `declared_attr` looks like a property, though its function is given the class.
  parameter(engine, module, node) {
    const fn = node.parent;
    const isGivenClass =
      fn?.kind === 'FunctionDef' &&
      fn.parameters[0] === node &&
      fn.decorators.some((each) => lastNameOf(each) === 'declared_attr');
    const cls = isGivenClass ? classAround(module, fn) : undefined;
    return cls && { type: classObject(engine, selfTypeOf(engine, cls)) };
  },
  spellings(engine, module, node) {
    const call = callAround(node);
    if (!call) return undefined;
    if (node.kind === 'String')
      return nameCalledBy(engine, module, call) === 'relationship'
        ? spellingsOfRelationship(engine, module, call, node)
        : undefined;
    const cls = classHeldBy(operandTypeOf(engine, module.frame, call.callee));
    if (!cls || !isDeclarative(engine, cls) || !findMember(engine, cls, '__init__')?.synthesized) return undefined;
    return spelledAs(node, inheritedSymbolOf(engine, cls, node.name) ?? findMember(engine, cls, node.name)?.origin);
  },
  members(engine, cls) {
    const making = makingOf(cls);
    if (making?.kind === ATTRIBUTE.kind) return descriptorMembers(engine, cls, making.parts.get('value')!);
    if (making || isDecoratedAsBase(engine, cls) || cls.fullName === FLASK_MODEL) return baseMembers(engine, cls);
    if (cls.module.isLibrary) return extensionMembers(engine, cls) ?? correctedMembers(engine, cls);
    return isDeclarative(engine, cls) && !dataclassOptionsOf(engine, cls) ? mappedMembers(engine, cls) : undefined;
  },
  result({ engine, frame: { module } }, { node, callee, type }) {
    const name = declarationCalled(callee)?.name ?? '';
    if (name === 'declarative_base' || name === 'generate_base') return declarativeBase(engine, module, node);
    const holder = assignedNameOf(node) === undefined ? undefined : enclosingBody(node);
    if (holder?.kind !== 'ClassDef' || module.isLibrary || !COLUMN.test(name)) return undefined;
    if (node.parent!.kind === 'AnnotatedAssign') return name === 'Column' ? engine.types.any : undefined;
    if (type.kind !== 'instance') return undefined;
    const value = columnValueOf(engine, module, node, type.args[0]);
    return madeInstance(engine, `${type.of.name}[${printType(engine, value)}]`, [type], ATTRIBUTE, [['value', value]]);
  },
};

/** `import sqlalchemy as sa` and `sa.orm.Session`, in a project that imports the submodule in some other file. */
function isLoadedElsewhere(engine: Engine, module: Module, access: Attribute | undefined): boolean {
  const name = access && nameReadFrom(engine, module, access, 'sqlalchemy');
  return name !== undefined && moduleNamed(engine, name) !== undefined && isUsed(engine, name);
}

/** Before version 1.4 these were at home in `sqlalchemy.orm.exc`, which still offers them. */
function isMovedException(engine: Engine, module: Module, rule: Rule, node: Node): boolean {
  return (
    rule === 'reportPrivateImportUsage' &&
    /^(NoResultFound|MultipleResultsFound)$/.test(module.text.slice(node.start, node.end)) &&
    moduleNamed(engine, 'sqlalchemy') !== undefined
  );
}

/** Their annotations allow for what only rare code gives them. */
function correctedMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  const { unknown, any } = engine.types;
  const corrected = (name: string, type: () => Type): MemberMakers =>
    new Map([[name, () => attribute(engine, cls, name, type(), { accepts: any, standsAlone: true })]]);
  if (cls.name === 'TypeDecorator') return corrected('impl', () => unknown);
  const table = (): Type => loosened(engine, unionOf(engine, [instanceNamed(engine, 'sqlalchemy.Table'), unknown]));
  return /^DeclarativeBase(NoMeta)?$/.test(cls.name) ? corrected('__table__', table) : undefined;
}

function declarativeBase(engine: Engine, module: Module, { args }: Call): Type | undefined {
  const given = keywordArgument(args, 'cls');
  const base = given ? typeSpelledBy(engine, operandTypeOf(engine, module.frame, given)) : objectType(engine);
  const isPlain = !args.some(({ name, star }) => star || name?.name === 'metaclass' || name?.name === 'constructor');
  if (base?.kind !== 'instance' || !isPlain) return undefined;
  const modern = asInstance(instanceNamed(engine, 'sqlalchemy.orm.DeclarativeBase'));
  const bases = !modern ? [base] : given ? [base, modern] : [modern];
  return classObject(engine, madeInstance(engine, 'Base', bases, DECLARATIVE_BASE), 'exact');
}

function mappedMembers(engine: Engine, cls: Handle): MemberMakers {
  const makers = new Map<string, MemberMaker>([
    ['__init__', () => initializer(engine, cls)],
    ...queryMembers(engine, cls),
  ]);
  for (const { name, owner, node } of callsIn(engine, cls, /^relationship$/)) {
    if (owner !== cls || node.parent?.kind !== 'Assign') continue;
    makers.set(name, () => {
      const value = relatedValueOf(engine, cls, node);
      return attribute(engine, cls, name, value, { onClass: () => instrumented(engine, value), accepts: value });
    });
  }
  // What methods store in a column goes through it, and adds nothing to its type.
  for (const { name, owner, module, node } of callsIn(engine, cls, MAPPED_VALUE)) {
    const isNearest =
      owner === cls || (!isDeclarative(engine, owner) && inheritedValueOf(engine, cls, name)?.node === node);
    if (!isNearest || node.parent?.kind !== 'Assign') continue;
    makers.set(name, () => {
      const written = writtenMemberOf(engine, owner, name);
      const synthesized = operandTypeOf(engine, module.frame, node);
      return written && { ...written, stored: undefined, synthesized, isDeclared: true, standsAlone: true };
    });
  }
  return makers;
}

/** Before version 2 it has no type parameter, and gains its operators at run time. */
function instrumented(engine: Engine, value: Type): Type {
  // A nullable flag is a condition too.
  const flag = membersOf(value).find((each) => isInstanceOf(each, 'builtins.bool'));
  const type = instanceNamed(engine, 'sqlalchemy.orm.InstrumentedAttribute', [flag ?? value]);
  return type.args.length > 0 ? type : engine.types.unknown;
}

function baseMembers(engine: Engine, cls: Handle): MemberMakers {
  const isInherited = (name: string): boolean =>
    headerOf(engine, cls).mro.some(({ of }) => !of.standardName && writtenMemberOf(engine, of, name));
  const makers = new Map<string, MemberMaker>();
  for (const name of CLASS_ATTRIBUTES.filter((each) => !isInherited(each)))
    makers.set(name, () => attribute(engine, cls, name, engine.types.unknown, { isDeclared: false }));
  if (!isInherited('__init__')) makers.set('__init__', () => openMethod(engine, cls, '__init__'));
  return makers;
}

/** On its class it is part of an SQL expression, and on an instance a value. */
function descriptorMembers(engine: Engine, cls: Handle, value: Type): MemberMakers {
  const { any } = engine.types;
  const positional = (name: string, type: Type): Parameter => parameter('positionalOnly', name, type);
  const getter = (): Member =>
    method(
      engine,
      cls,
      '__get__',
      {
        parameters: [positional('instance', noneType(engine)), positional('owner', any)],
        returnType: instrumented(engine, value),
      },
      { parameters: [positional('instance', objectType(engine)), positional('owner', any)], returnType: value },
    );
  const setter = (): Member => {
    const expressions = ['sqlalchemy.sql.ClauseElement', 'sqlalchemy.sql.operators.Operators'].map((name) =>
      instanceNamed(engine, name),
    );
    const isNumeric = membersOf(value).some((each) => isInstanceOf(each, 'decimal.Decimal'));
    const numbers = isNumeric ? [standardUnion(engine, 'builtins.int builtins.float')] : [];
    // A member of an enum may be given by its name.
    const isEnum = membersOf(value).some((each) => each.kind === 'instance' && headerOf(engine, each.of).isEnum);
    const names = isEnum ? [strType(engine)] : [];
    return method(
      engine,
      cls,
      '__set__',
      returningNone(engine, [
        positional('instance', any),
        positional('value', unionOf(engine, [value, ...expressions, ...numbers, ...names])),
      ]),
    );
  };
  return new Map([
    ['__get__', getter],
    ['__set__', setter],
  ]);
}

/** Its body may not show all its attributes: it has a `__table__`, is reflected, or lies where backrefs are not sought. */
function isOpen(engine: Engine, cls: Handle): boolean {
  if (cls.parent) return true;
  return headerOf(engine, cls).mro.some(({ of }) =>
    isFrom(of, 'sqlalchemy') ? /Reflection$|^Automap/.test(of.name) : valueInClass(engine, of, '__table__'),
  );
}

function anyMember(engine: Engine, cls: Handle, name: string): Member | undefined {
  // An abstract class uses the columns that only its subclasses have.
  const isAbstract = booleanOf(valueInClass(engine, cls, '__abstract__')) === true;
  const mayExist = isAbstract || isOpen(engine, cls) || namesAddedTo(engine, cls).includes(name);
  return mayExist ? attribute(engine, cls, name, engine.types.unknown) : undefined;
}

/** It takes a keyword for any attribute of the class. */
function initializer(engine: Engine, cls: Handle): Member | undefined {
  const { mro, hasUnknownBase } = headerOf(engine, cls);
  const written = writtenInitializerOf(engine, cls, 'sqlalchemy');
  if (written) return written;
  const isMapped = mro.some(
    ({ of }) => !isFrom(of, 'sqlalchemy') && classScopeOf(engine, of)?.symbols.has('__tablename__'),
  );
  if (
    !isMapped ||
    hasUnknownBase ||
    isOpen(engine, cls) ||
    valueInClass(engine, cls, '__abstract__') ||
    callsIn(engine, cls, COLUMN).length + annotatedNamesOf(engine, cls).length === 0
  )
    return openMethod(engine, cls, '__init__');
  const own = mro.flatMap(({ of }) =>
    of.standardName || isFrom(of, 'sqlalchemy') ? [] : [...(classScopeOf(engine, of)?.symbols.keys() ?? [])],
  );
  const names = new Set([
    ...own.filter((name) => !name.startsWith('__')),
    ...BACKREFS.names(engine, cls),
    ...namesAddedTo(engine, cls),
  ]);
  const parameters = [...names].flatMap((name) => keywordFor(engine, cls, name) ?? []);
  return method(engine, cls, '__init__', { ...returningNone(engine, parameters), traits: Trait.Converting });
}

function keywordFor(engine: Engine, cls: Handle, name: string): Parameter | undefined {
  const store = storeOf(engine, selfInstanceOf(engine, cls), name);
  if (store.kind === 'missing' || store.kind === 'noSetter') return undefined;
  const { member } = store;
  if (member?.isMethod)
    return isFunctionLike(genericTypeOf(engine, member))
      ? undefined
      : optionalKeyword(engine, name, engine.types.unknown);
  const written = inheritedValueOf(engine, cls, name);
  const value = written?.node;
  // `None` leaves it to the database, or to a foreign key that is given beside it.
  const mayBeLeft =
    value?.kind === 'Call' &&
    (!COLUMN.test(nameCalledBy(engine, written!.module, value)) ||
      foreignKeyOf(value) ||
      value.args.some((each) => /^primary_key$|default$/.test(each.name?.name ?? '')));
  const type = store.type ?? engine.types.unknown;
  return optionalKeyword(engine, name, mayBeLeft ? orNone(engine, type) : type);
}
