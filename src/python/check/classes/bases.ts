/** Whether a class can derive from its bases, and from all of them at once. */

import { typeSpelledBy } from '../../infer/annotations/annotation.js';
import type { Meaning } from '../../infer/annotations/meaning.js';
import { meaningsIn } from '../../infer/annotations/mentions.js';
import { typeParametersOf } from '../../infer/annotations/type-variables.js';
import { tryCall } from '../../infer/calls/call.js';
import { upcast } from '../../infer/classes/generics.js';
import { headerOf, isFinalClass, isSubclass, metaclassOf } from '../../infer/classes/header.js';
import { report } from '../../infer/context.js';
import { ownEnumMembersOf } from '../../infer/enums/members.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import { printType } from '../../infer/print.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { standardInstance } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import { keywordArgument } from '../../syntax/idioms.js';
import type { Span } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isInstanceOf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';

import type { CheckedClass } from './checked-class.js';

export function checkBases(checked: CheckedClass): void {
  const { bases, isCircular } = checked.header;
  if (isCircular) reject(checked, `${checked.cls.name} derives from itself`);
  for (const base of bases) checkSubclassable(checked, base.of);
  checkMetaclass(checked);
  if (bases.length < 2) return;
  checkResolutionOrder(checked);
  checkSharedAncestors(checked);
}

function reject({ cx, node }: CheckedClass, message: string, at: Span = node.name): void {
  report(cx, 'reportGeneralTypeIssues', at, message);
}

/** The argument that names a base, where that can be told from its spelling. */
function spanOfBase({ node }: CheckedClass, base: Handle): Span | undefined {
  return node.args.findLast(({ value }) => {
    const reference = value.kind === 'Subscript' ? value.value : value;
    if (reference.kind === 'Attribute') return reference.member.name === base.name;
    return reference.kind === 'Name' && reference.name === base.name;
  });
}

function checkSubclassable(checked: CheckedClass, base: Handle): void {
  const obstacle = obstacleToSubclassing(checked, base);
  if (obstacle) reject(checked, `${base.name} cannot be subclassed, since it ${obstacle}`, spanOfBase(checked, base));
}

function obstacleToSubclassing({ engine }: CheckedClass, base: Handle): string | undefined {
  const { isNewType, isEnum } = headerOf(engine, base);
  if (isNewType) return 'is a NewType';
  if (isEnum && ownEnumMembersOf(engine, base).length > 0) return 'is an enum with members';
  return isFinalClass(engine, base) ? 'is final' : undefined;
}

function checkMetaclass(checked: CheckedClass): void {
  const { engine, module, node, header } = checked;
  const written = keywordArgument(node.args, 'metaclass');
  const isGeneric = (meaning: Meaning): boolean =>
    meaning.kind === 'typeVariable' ||
    (meaning.kind === 'alias' && typeParametersOf(engine, meaning.handle).length > 0 && written?.kind !== 'Subscript');
  if (written && meaningsIn(engine, module, [written]).some(isGeneric)) {
    reject(checked, 'A metaclass cannot be generic', written);
  }
  if (!written && header.bases.length < 2) return;

  const value = written && operandTypeOf(engine, module.frame, written);
  if (value && !canMakeClasses(engine, value)) {
    reject(checked, 'A metaclass must be callable with a name, bases and a namespace', written);
    return;
  }
  const named = value && typeSpelledBy(engine, value);
  const candidates = [...(named ? [named] : []), ...header.bases.map(({ of }) => metaclassOf(engine, of))];
  const metaclasses = candidates.filter((each) => each.kind === 'instance');
  if (metaclasses.some(({ of }) => headerOf(engine, of).hasUnknownBase)) return;
  // Stubs give `ABCMeta` to many classes that lack it at run time, such as `str` by way of `Sequence`.
  const isAbstract =
    (named && isInstanceOf(named, 'abc.ABCMeta')) || header.mro.some(({ of }) => of.standardName === 'abc.ABC');
  const binding = metaclasses.filter(
    ({ of }) => (isAbstract || of.standardName !== 'abc.ABCMeta') && of.standardName !== 'builtins.type',
  );
  // Python takes them in order, and each must be related to the most derived so far.
  let winner = binding[0]?.of;
  for (const { of } of binding) {
    if (isSubclass(engine, of, winner!)) winner = of;
    else if (!isSubclass(engine, winner!, of)) {
      reject(checked, `The metaclasses ${winner!.name} and ${of.name} conflict`);
      return;
    }
  }
}

function canMakeClasses(engine: Engine, value: Type): boolean {
  const made = value.kind === 'class' ? value.of : undefined;
  if (made && isAssignable(engine, made, standardInstance(engine, 'builtins.type'))) return true;
  // What else it takes depends on the keywords of the class statement.
  if (isFunctionLike(value)) return true;
  const { any } = engine.types;
  return tryCall(engine, value, [any, any, any]) !== undefined;
}

function checkResolutionOrder(checked: CheckedClass): void {
  const { bases, hasConsistentMro, isTypedDict } = checked.header;
  const repeated = bases.find(({ of }, index) => bases.findIndex((other) => other.of === of) < index)?.of;
  if (repeated) {
    reject(checked, `${repeated.name} is a base twice`, spanOfBase(checked, repeated));
  } else if (!hasConsistentMro && !isTypedDict) {
    reject(checked, 'No method resolution order suits these bases; a class must come before its own bases');
  }
}

/** Where two bases lead to one generic ancestor, the earlier decides its arguments, and must suit the later. */
function checkSharedAncestors(checked: CheckedClass): void {
  const { engine, header } = checked;
  for (const ancestor of header.mro.slice(1).filter(({ args }) => args.length > 0)) {
    const [first, ...others] = header.bases.flatMap((base) => upcast(engine, base, ancestor.of) ?? []);
    const other = others.find((each) => !isAssignable(engine, first!, each));
    if (!other) continue;
    reject(checked, `The bases derive from both "${printType(engine, first!)}" and "${printType(engine, other)}"`);
    return;
  }
}
