/** Checks each member of a class against the members of its bases that it overrides. */

import { isMangled } from '../../binding/scope.js';
import { callableOf } from '../../infer/calls/callable.js';
import { readMember } from '../../infer/classes/access.js';
import { hasDescriptorMethod } from '../../infer/classes/descriptors.js';
import { headerOf } from '../../infer/classes/header.js';
import { genericTypeOf, type Member, memberTypeOf, ownMemberOf, writtenMemberOf } from '../../infer/classes/members.js';
import { report } from '../../infer/context.js';
import { isDynamicSource } from '../../infer/framework.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { FunctionDef, Span } from '../../syntax/tree.js';
import { functionOf } from '../../types/construct.js';
import { isFunctionLike, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { requireFit } from '../checker.js';
import {
  bodySymbolsOf,
  type CheckedClass,
  CONSTRUCTORS,
  findDecorator,
  isDunder,
  methodNodesOf,
  nameSpanOf,
  storedSymbolsOf,
} from './checked-class.js';
import {
  calledByPosition,
  declarationsOf,
  hasQualifier,
  hasStatedType,
  memberMismatch,
  nearestMember,
  statesType,
} from './member-compatibility.js';

export function checkOverrides(checked: CheckedClass): void {
  const { engine, cls, header } = checked;
  const names = new Set([...bodySymbolsOf(checked).keys(), ...storedSymbolsOf(checked).map(({ name }) => name)]);
  for (const name of names) {
    const member = writtenMemberOf(engine, cls, name);
    if (!member || declarationsOf(member).length === 0) continue;
    const overridden = isMangled(name) ? [] : header.bases.flatMap(({ of }) => nearestMember(engine, of, name) ?? []);
    if (overridden.length === 0) checkOverrideMark(checked, member);
    // One fault is enough, though several bases may show it.
    overridden.some((base) => !checkFinality(checked, member, base) || !checkOverride(checked, member, base));
  }
}

function markedOverride({ engine, module }: CheckedClass, member: Member): FunctionDef | undefined {
  return methodNodesOf(member.symbol).find((method) => findDecorator(engine, module, method, 'typing.override'));
}

function checkOverrideMark(checked: CheckedClass, member: Member): void {
  const method = markedOverride(checked, member);
  if (!method || checked.header.hasUnknownBase) return;
  report(
    checked.cx,
    'reportGeneralTypeIssues',
    method.name,
    `"${member.name}" is marked @override, but no base has it`,
  );
}

function lastDeclarationSpan(member: Member): Span {
  return nameSpanOf(declarationsOf(member).at(-1)!);
}

/** Returns whether the base's member may be overridden at all. */
function checkFinality({ cx, engine }: CheckedClass, member: Member, base: Member): boolean {
  const module = moduleOf(base.owner);
  const isFinalMethod = methodNodesOf(base.symbol).some((each) => findDecorator(engine, module, each, 'typing.final'));
  // A store through `self` is an assignment, and is checked as one.
  if (!member.symbol && !hasStatedType(member)) return true;
  if (!isFinalMethod && !hasQualifier(engine, base, 'Final')) return true;
  const rule = isFinalMethod ? 'reportIncompatibleMethodOverride' : 'reportGeneralTypeIssues';
  const stated = declarationsOf(member).findLast(statesType) ?? declarationsOf(member).at(-1)!;
  const { start, end } = nameSpanOf(stated);
  report(
    cx,
    rule,
    { start: isFinalMethod || stated.kind !== 'function' ? start : (stated.node.decorators[0]?.start ?? start), end },
    `"${member.name}" is final in ${base.owner.name}, so it cannot be overridden`,
    () => ({ holder: base.owner, name: member.name }),
  );
  return false;
}

/** Returns whether the override is sound. */
function checkOverride(checked: CheckedClass, written: Member, base: Member): boolean {
  const { cx, engine, cls } = checked;
  const { name } = written;
  if (!isComparable(checked, written, base)) return checkAssignedMethod(checked, written, base);
  // Nothing calls a constructor on an instance of unknown class, so it may differ unless it is marked.
  if (CONSTRUCTORS.has(name) && (!markedOverride(checked, written) || base.owner.standardName === 'builtins.object')) {
    return true;
  }
  // A frozen dataclass makes its fields read-only, and an enum gives its members other types.
  const member = ownMemberOf(engine, cls, name) ?? written;
  if (member.standsAlone || [member, base].every(isClassOfOptions)) return true;
  const mismatch = memberMismatch(checked, member, base);
  const reason = mismatch?.reason ?? placementMismatch(checked, written, base);
  if (!reason) return true;
  const at = accessorSpan(checked, mismatch?.accessor) ?? lastDeclarationSpan(written);
  const rule = mismatch?.rule ?? 'reportIncompatibleVariableOverride';
  report(cx, rule, at, `"${name}" is incompatible with ${base.owner.name}.${name}: ${reason}`, () => ({
    holder: base.owner,
    name,
  }));
  return false;
}

/** By custom, an inner `class Meta` holds options, and derives from no other. */
function isClassOfOptions({ name, symbol }: Member): boolean {
  return name === 'Meta' && symbol?.declarations.at(-1)?.kind === 'class';
}

/** `save = write`, in place of a base's method, must take the same calls. Returns whether it does. */
function checkAssignedMethod({ cx, engine, header, instance }: CheckedClass, member: Member, base: Member): boolean {
  const { name } = member;
  if (!base.isMethod || !member.symbol || hasStatedType(member) || header.isEnum || CONSTRUCTORS.has(name)) return true;
  const method = memberTypeOf(engine, base, instance, instance);
  if (method.kind !== 'function' || isDynamicSource(engine, moduleOf(base.owner))) return true;
  const held = readMember(engine, instance, name);
  // `None` is how Python is told that a special method is taken away.
  if (!held || (isNone(held) && (isDunder(name) || !method.of.returnType))) return true;
  const bound = calledByPosition(engine, method, instance);
  // A result that is only inferred promises nothing.
  const isResultStated = method.of.returnType && (held.kind !== 'function' || held.of.returnType);
  const wanted = isResultStated ? bound : functionOf(engine, { ...bound.of, returnType: engine.types.unknown });
  const subject = `"${name}" overrides a method of ${base.owner.name}, so it must be`;
  return requireFit(cx, 'reportAssignmentType', declarationsOf(member)[0]!.node, held, wanted, subject);
}

/** A variable without an annotation takes the type that the base declares, but it cannot take a property's or a method's. */
function isComparable({ engine, header }: CheckedClass, member: Member, base: Member): boolean {
  if (isDynamicSource(engine, moduleOf(base.owner))) return false;
  if (!hasStatedType(base) || member.name === '__slots__') return false;
  if (hasStatedType(member)) return true;
  if (!member.symbol || header.isEnum) return false;
  const inherited = genericTypeOf(engine, base);
  // `__hash__ = None` is how a method is taken away.
  const isData = (type: Type): boolean =>
    type.kind === 'instance' &&
    !isNone(type) &&
    !callableOf(engine, type) &&
    !hasDescriptorMethod(engine, type, '__get__') &&
    !headerOf(engine, type.of).hasUnknownBase;
  return (
    inherited.kind === 'property' ||
    (base.isMethod && isFunctionLike(inherited) && isData(genericTypeOf(engine, member)))
  );
}

function accessorSpan({ engine, cls }: CheckedClass, accessor: Type | undefined): Span | undefined {
  const declaration = accessor?.kind === 'function' ? accessor.of.declaration : undefined;
  const node = declaration?.parent === cls ? nodeOf(engine, declaration) : undefined;
  return node?.kind === 'FunctionDef' ? node.name : undefined;
}

/** A class variable and an instance variable cannot stand for each other, nor a constant for a variable. */
function placementMismatch({ engine }: CheckedClass, member: Member, base: Member): string | undefined {
  if (!member.isVariable || !base.isVariable || hasQualifier(engine, member, 'TypeAlias')) return undefined;
  const isClassVariable = hasQualifier(engine, base, 'ClassVar');
  if (hasQualifier(engine, member, 'Final')) return base.isReadOnly ? undefined : 'it must not be Final';
  if (hasQualifier(engine, member, 'ClassVar') === isClassVariable) return undefined;
  return isClassVariable ? 'it must be a ClassVar' : 'it must not be a ClassVar';
}
