/** Calls that the stubs allow, but that fail when the program runs. */

import { aliasDefinitionOf } from '../infer/annotations/aliases.js';
import { meaningOf } from '../infer/annotations/meaning.js';
import { nominalInstanceOf, valuesOfVariable } from '../infer/classes/generics.js';
import { headerOf, isSubclass } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { isSuperCall } from '../infer/expressions/attributes.js';
import { standardNameOf } from '../infer/names/resolve.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { standardInstance } from '../infer/standard.js';
import { typedDictOf } from '../infer/typed-dicts/shape.js';
import type { Argument, Call, Expression } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import { membersOf } from '../types/union.js';
import type { Checker } from './checker.js';
import { quoted, typeOf } from './checker.js';

/** These aliases of `typing` refuse to make an instance, though those of `collections` do not. */
const UNCALLABLE_ALIAS = /^typing\.(List|Dict|Set|FrozenSet|Tuple)$/;

export function checkCallee(cx: Checker, { callee, args }: Call): void {
  const reference = callee.kind === 'Subscript' ? callee.value : callee;
  const name = reference.kind === 'Name' ? reference.name : reference.kind === 'Attribute' ? reference.member.name : '';
  if (
    UNCALLABLE_ALIAS.test(`typing.${name}`) &&
    UNCALLABLE_ALIAS.test(standardNameOf(cx.engine, cx.module, reference) ?? '')
  )
    report(cx, 'reportCallIssue', callee, `"${name}" cannot be called; use "${name.toLowerCase()}"`);
  const meaning = reference === callee ? undefined : meaningOf(cx.engine, cx.module, reference);
  if (meaning?.kind === 'alias' && aliasDefinitionOf(cx.engine, meaning.handle)?.isObject)
    report(cx, 'reportCallIssue', callee, `"${name}" is a TypeAliasType at run time, so it cannot be called`);
  if (name === 'namedtuple' && standardNameOf(cx.engine, cx.module, reference) === 'collections.namedtuple')
    report(
      cx,
      'reportUntypedNamedTuple',
      callee,
      'The fields of a "namedtuple" have no types; use "typing.NamedTuple"',
    );
  if (name === 'super' && args.length > 0 && isSuperCall(typeOf(cx, callee))) checkSuperArguments(cx, args);
  if (name === 'pop' && callee.kind === 'Attribute' && args[0]) checkPoppedKey(cx, callee.value, args[0].value);
}

function checkPoppedKey(cx: Checker, holder: Expression, at: Expression): void {
  if (at.kind !== 'String') return;
  for (const member of membersOf(typeOf(cx, holder))) {
    if (member.kind === 'instance' && typedDictOf(cx.engine, member)?.items.get(at.value)?.isReadOnly)
      report(cx, 'reportTypedDictNotRequiredAccess', at, `The key "${at.value}" of ${member.of.name} is read-only`);
  }
}

function checkSuperArguments(cx: Checker, args: readonly Argument[]): void {
  const { engine } = cx;
  if (args.some(({ star }) => star)) return;
  const [named, receiver] = args.slice(0, 2).map(({ value }) => typeOf(cx, value));
  if (args[2]) report(cx, 'reportCallIssue', args[2], '"super" takes at most two arguments');
  else if (!isAssignable(engine, named!, standardInstance(engine, 'builtins.type')))
    report(cx, 'reportArgumentType', args[0]!, `"super" needs a class, not ${quoted(cx, named!)}`);
  else if (named!.kind === 'class' && named!.detail !== 'orSubclass' && named!.of.kind === 'instance' && receiver) {
    const cls = named!.of.of;
    // Either may be meant: `super(Meta, cls)` is given an instance of the metaclass.
    const isForeign = (value: Type): boolean =>
      [value, value.kind === 'class' ? value.of : value]
        .map((each) => nominalInstanceOf(engine, each))
        .every((each) => each && !headerOf(engine, each.of).hasUnknownBase && !isSubclass(engine, each.of, cls));
    const foreign = membersOf(receiver.kind === 'typeVar' ? valuesOfVariable(engine, receiver) : receiver).find(
      isForeign,
    );
    if (foreign) report(cx, 'reportArgumentType', args[1]!, `${quoted(cx, foreign)} does not derive from ${cls.name}`);
  }
}
