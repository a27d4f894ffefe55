/** What to write for a parameter: what it is passed, with whatever else its function is ready for. */

import { upperBoundOf } from '../../infer/annotations/type-variables.js';
import { computedTypeOf } from '../../infer/answers.js';
import { defaultInstanceOf, elementTypeOf, tupleElementsOf } from '../../infer/classes/generics.js';
import { headerOf, isSubclass } from '../../infer/classes/header.js';
import { hasReceiver, traitsOf } from '../../infer/declarations/traits.js';
import { homogeneousTuple, noneType, objectType, standardInstance, strType } from '../../infer/standard.js';
import { type Clue, cluesOf, isSample, observationOf, readsOf } from '../../observe/answers.js';
import type { Engine } from '../../program/engine.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Expression, FunctionDef, Node, Parameter } from '../../syntax/tree.js';
import { classObject, gradualCallable } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isGradual, isNone, isTuple } from '../../types/predicates.js';
import { rewrite } from '../../types/substitute.js';
import { Contains, type Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { hasMember } from '../members.js';
import type { ProjectModule } from '../reference-at.js';
import { customaryFormsOf, demandFor, isMotley } from './customary.js';

/** Best first. None for `self`, `*args` and `**kwargs`. */
export function suggestedForParameter(file: ProjectModule, node: Parameter): Type[] {
  const { engine, module } = file;
  const holder = node.parent as FunctionDef;
  if (isReceiver(file, node) || node.form === 'variadic' || node.form === 'keywords') return [];
  const fixed = classOfMethod(holder) && fixedByPython(engine, holder.name.name, holder.parameters.indexOf(node));
  if (fixed) return [fixed];

  const reads = readsOf(engine, module, node).map((each) => each.node);
  const given = givenTo(file, node, reads);
  if (!given) return [];
  const tested = reads.flatMap((read) => testedAt(file, read, given));
  const { any } = engine.types;
  // What the callbacks of today happen to return says little of what is asked of one.
  const general = mapUnion(engine, given, (each) => (isFunctionLike(each) ? gradualCallable(engine, any, any) : each));
  const whole = unionOf(engine, [reads.some(isIterated) ? ofAnyLength(engine, general) : general, ...tested]);
  return [...new Set([demandFor(engine, whole), whole].flatMap((type) => customaryFormsOf(file, type)))];
}

/** `self` or `cls`. */
export function isReceiver({ engine, module }: ProjectModule, node: Parameter): boolean {
  const holder = node.parent as FunctionDef;
  return (
    holder.parameters[0] === node && node.form !== 'variadic' && hasReceiver(holder, traitsOf(engine, module, holder))
  );
}

function fixedByPython(engine: Engine, method: string, index: number): Type | undefined {
  if (/^__(?:eq|ne)__$/.test(method) && index === 1) return objectType(engine);
  if (/^__(?:(?:get|set|del)attr|getattribute|format)__$/.test(method) && index === 1) return strType(engine);
  if (!/^__a?exit__$/.test(method)) return undefined;
  const exception = standardInstance(engine, 'builtins.BaseException');
  const type = [classObject(engine, exception), exception, standardInstance(engine, 'types.TracebackType')][index - 1];
  return type && unionOf(engine, [type, noneType(engine)]);
}

/** A guess from a value's uses is not enough, but its author's word is. */
function givenTo({ engine, module }: ProjectModule, node: Parameter, reads: readonly Expression[]): Type | undefined {
  const observation = observationOf(engine, module, node.name);
  const plain = computedTypeOf(engine, module, node.name);
  if (!observation) return plain && (isNone(plain) || membersOf(plain).some(isGradual)) ? undefined : plain;
  const clues = cluesOf(engine, observation).filter((clue) => !isMeantToFail(engine, clue.node));
  const isFirm = ({ isGuess, kind, type }: Clue): boolean => !isGradual(type) && (!isGuess || kind === 'docstring');
  const firm = clues.filter(isFirm);
  const type = unionOf(
    engine,
    firm.map((clue) =>
      mapUnion(engine, outsideCaller(engine, clue.type), (member) => (isGradual(member) ? undefined : member)),
    ),
  );
  if (type.kind === 'never' || isNone(type)) return undefined;
  const isNamed = firm.some(({ kind }) => kind === 'dispatch' || kind === 'docstring');
  if (isNamed || !isSample(engine, observation)) return type;
  return isMotley(engine, type) ? undefined : mapUnion(engine, type, (member) => eldestFor(engine, member, reads));
}

/** A caller's type variables mean nothing to the function that it calls. */
function outsideCaller(engine: Engine, type: Type): Type {
  return rewrite(engine, type, Contains.TypeVar, (leaf) =>
    leaf.kind === 'typeVar' ? upperBoundOf(engine, leaf) : undefined,
  );
}

/** The most general of the project's classes that has all the members which the function uses. */
function eldestFor(engine: Engine, type: Type, reads: readonly Expression[]): Type {
  if (type.kind !== 'instance') return type;
  const used = reads.flatMap(({ parent }) => (parent?.kind === 'Attribute' ? parent.member.name : []));
  const needed = used.filter((name) => hasMember(engine, type.of, name));
  const eldest = mainLineOf(engine, type.of).findLast(
    (base) => !base.module.isLibrary && needed.every((name) => hasMember(engine, base, name)),
  );
  return eldest && eldest !== type.of ? defaultInstanceOf(engine, eldest) : type;
}

/** A class and the line of its main bases, which leaves out mixins. */
function mainLineOf(engine: Engine, cls: Handle): Handle[] {
  const line = new Set([cls]);
  for (const each of line) {
    const bases = headerOf(engine, each).bases.map(({ of }) => of);
    const depths = bases.map((base) => headerOf(engine, base).mro.length);
    if (bases.length > 0) line.add(bases[depths.lastIndexOf(Math.max(...depths))]!);
  }
  return [...line];
}

/** Under `with raises(TypeError):`, a test passes what the function does not take. */
function isMeantToFail({ host }: Engine, node: Node): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    const calls = outer.kind === 'With' ? outer.items.map(({ manager }) => manager) : [outer];
    const expectsMisuse = (call: Node): boolean =>
      call.kind === 'Call' &&
      host.frameworks.customs.errorTests.test(lastNameOf(call)) &&
      call.args.some(({ value }) => lastNameOf(value) === 'TypeError');
    if (calls.some(expectsMisuse)) return true;
  }
  return false;
}

/** What a test of the value shows that it may be too. `Unknown` where the test names no class. */
function testedAt({ engine, module }: ProjectModule, read: Expression, given: Type): Type[] {
  const parent = read.parent!;
  if (parent.kind === 'Compare') {
    const isWithNone = parent.operands.some((each) => each.kind === 'Constant' && each.value === 'None');
    return isWithNone ? [noneType(engine)] : [];
  }
  const call = parent.parent;
  if (call?.kind !== 'Call' || call.args[0] !== parent || lastNameOf(call) !== 'isinstance' || !call.args[1]) return [];
  const classes = computedTypeOf(engine, module, call.args[1].value) ?? engine.types.unknown;
  return (tupleElementsOf(engine, classes) ?? [classes]).flatMap((each): Type[] => {
    if (each.kind !== 'class' || each.of.kind !== 'instance') return [engine.types.unknown];
    const cls = each.of.of;
    const isSeen = membersOf(given).some((member) => member.kind === 'instance' && isSubclass(engine, member.of, cls));
    return isSeen ? [] : [each.of];
  });
}

function isIterated(read: Expression): boolean {
  const parent = read.parent!;
  if (parent.kind === 'Compare') return parent.operands[1] === read && parent.operators[0]!.endsWith('in');
  return parent.kind === 'Starred' || ('iterable' in parent && parent.iterable === read);
}

function ofAnyLength(engine: Engine, type: Type): Type {
  return mapUnion(engine, type, (member) => {
    const elements = member.args.map((each) => elementTypeOf(engine, each));
    return isTuple(member) && elements.length > 0 ? homogeneousTuple(engine, unionOf(engine, elements)) : member;
  });
}
