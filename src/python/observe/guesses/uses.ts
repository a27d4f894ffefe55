/** What a value must be, going by what is done with it: how it is tested, what it is passed to, and its members. */

import { expectedTypeOf } from '../../infer/answers.js';
import { readMember } from '../../infer/classes/access.js';
import { defaultInstanceOf, tupleElementsOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { strType } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { isStoredTo } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import { isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { parameterFor } from '../arguments.js';
import { holderOf } from '../attributes.js';
import { methodCallOn } from '../containers.js';
import { type Clue, clueFrom, conclude, consult, guess, type Site, tells } from '../evidence.js';
import { plainTypeOf } from '../expressions.js';
import { kinOf, ownersOf } from '../families.js';
import { definitionsCalledBy } from '../handovers.js';
import { attributesNamed, mentionsWithin, Spelling, wholeOf } from '../mentions.js';
import { alternativesOf, instancesOf, isTelling, lineageOf, merge } from '../merge.js';
import { observeParameter } from '../parameters.js';
import { mayGuess, type View } from '../rounds.js';
import { classWithMembers, eldestWith } from './members.js';

/** `reads` are the expressions that give the value, and `name` is what it is called. */
export function guessFromUses(view: View, site: Site, name: string, reads: readonly Site<Expression>[]): Clue[] {
  const { engine } = view;
  // Where a test has narrowed it, a use says nothing of the value in general.
  const open = reads.filter(({ module, node }) => !isTelling(plainTypeOf(engine, module, node)));
  const members = [...new Set(open.flatMap(({ node }) => memberReadOn(node) ?? []))].sort();
  const fits = ({ type }: Clue): boolean =>
    isTelling(type) &&
    instancesOf(engine, type).every((each) => members.every((member) => mayHave(engine, site.module, each, member)));

  const tests = reads.flatMap((read) => testAt(engine, read) ?? []);
  const uses = members.map((member) => ({
    name: member,
    isCalled: open.some(({ node }) => memberReadOn(node) === member && methodCallOn(node)),
  }));
  const type = members.length > 0 ? classWithMembers(engine, site.module, uses, name) : undefined;
  const first = open.find(({ node }) => memberReadOn(node))!;
  const clues = type ? [guess('members', first, type, members.join(' '))] : [];
  const passed = open.flatMap((read) => passedAt(view, read)).filter(fits);
  return [...tests.filter(fits), ...(tells(passed) && !type ? passed : clues)];
}

/** Where some of the values that arrive are not known, the rest are taken as samples of a family. */
export function widenedByUses(view: View, clues: readonly Clue[], reads: () => readonly Site<Expression>[]): Clue[] {
  const { engine } = view;
  const isMissing = ({ type, isGuess }: Clue): boolean => isGuess || type.kind === 'unknown';
  const seen = clues.some(isMissing)
    ? clues.flatMap((clue) => (isMissing(clue) ? [] : instancesOf(engine, clue.type)))
    : [];
  const classes = [...new Set(seen.map(({ of }) => of))].filter((cls) =>
    lineageOf(engine, cls).some((base) => base !== cls && !base.module.isLibrary),
  );
  if (classes.length === 0 || !mayGuess(view)) return [];
  const uses = reads().filter(
    ({ module, node }) => memberReadOn(node) && !isTelling(plainTypeOf(engine, module, node)),
  );
  const members = [...new Set(uses.map(({ node }) => memberReadOn(node)!))].sort();
  const bases = new Set(classes.map((cls) => eldestWith(engine, cls, members)));
  return [...bases].flatMap((base) =>
    classes.includes(base)
      ? []
      : { ...guess('family', uses[0]!, defaultInstanceOf(engine, base), members.join(' ')), isGuess: false },
  );
}

/** For an expression that is no variable: by its own use, and those of its like in the same function. */
export function guessExpression(view: View, module: Module, node: Expression): Type {
  const { engine } = view;
  const isUsed = node.kind === 'Attribute' || memberReadOn(node) !== undefined;
  if (!isUsed || node.parent?.kind === 'Call' || !mayGuess(view)) return engine.types.unknown;
  return consult(view, 'expression', node, undefined, (inner) => {
    const site = { module, node };
    const name = node.kind === 'Attribute' ? node.member.name : node.kind === 'Name' ? node.name : '';
    const clues = mayGuess(inner) ? guessFromUses(inner, site, name, likesOf(module, node)) : [];
    return conclude(engine, { kind: 'expression', name, site }, clues);
  });
}

/** `value.name` would fail for a class without that member, so the value is none of those. */
export function withUsedMember(engine: Engine, module: Module, node: Expression, type: Type): Type {
  const name = memberReadOn(node);
  if (!name || !isTelling(type)) return type;
  const left = mapUnion(engine, type, (each) =>
    isNone(each) || mayHave(engine, module, each, name) ? each : undefined,
  );
  return isTelling(left) ? left : engine.types.unknown;
}

function mayHave(engine: Engine, home: Module, type: Type, name: string): boolean {
  const cls = holderOf(type);
  if (!cls || readMember(engine, type, name)) return true;
  if (cls.module.name === 'builtins') return false;
  const kin = kinOf(engine, cls);
  const owners = ownersOf(engine, home, name);
  return (
    cls.module.isLibrary ||
    owners.length === 0 ||
    owners.some((owner) => kin.has(owner)) ||
    attributesNamed(engine, home, name, Spelling.stored).some(
      ({ node }) => node.value.kind !== 'Name' || node.value.name !== 'self',
    )
  );
}

function memberReadOn(node: Expression): string | undefined {
  const { parent } = node;
  return parent?.kind === 'Attribute' &&
    parent.member.name &&
    !parent.member.name.startsWith('__') &&
    !isStoredTo(parent)
    ? parent.member.name
    : undefined;
}

function likesOf(module: Module, node: Expression): Site<Expression>[] {
  const holder = enclosingBody(node);
  const textOf = ({ start, end }: { start: number; end: number }): string => module.text.slice(start, end);
  if (node.kind !== 'Attribute' || !holder) return [{ module, node }];
  return mentionsWithin(module, holder, node.member.name)
    .map(wholeOf)
    .flatMap((other) => (other.kind === 'Attribute' && textOf(other) === textOf(node) ? { module, node: other } : []));
}

/** `isinstance(value, Node)`, and `value == "text"`. */
function testAt(engine: Engine, { module, node }: Site<Expression>): Clue | undefined {
  const parent = node.parent!;
  if (
    parent.kind === 'Compare' &&
    /^[=!]=$/.test(parent.operators[0]!) &&
    parent.operands.some((each) => each.kind === 'String' && each.form === 'str')
  )
    return guess('test', { module, node: parent }, strType(engine));
  const call = parent.parent;
  if (call?.kind !== 'Call' || call.callee.kind !== 'Name' || call.callee.name !== 'isinstance') return undefined;
  if (call.args[0] !== parent || !call.args[1]) return undefined;
  const tested = plainTypeOf(engine, module, call.args[1].value);
  const classes = (tupleElementsOf(engine, tested) ?? [tested]).flatMap((each) =>
    each.kind === 'class' ? each.of : [],
  );
  return guess('test', { module, node: call }, merge(engine, classes));
}

/** What the parameter that a value is passed to is declared as, or else observed to be. */
function passedAt(view: View, { module, node }: Site<Expression>): Clue[] {
  const { engine } = view;
  const argument = node.parent;
  const call = argument?.parent;
  if (argument?.kind !== 'Argument' || argument.star || call?.kind !== 'Call') return [];
  const expected = expectedTypeOf(engine, module, node);
  if (expected && isTelling(expected)) {
    const isVague = (each: Type): boolean => each.kind !== 'instance' || headerOf(engine, each.of).isProtocol;
    const isDefinite = !membersOf(expected).some(isVague) && instancesOf(engine, expected).length === 1;
    return isDefinite
      ? [
          guess(
            'passedTo',
            { module, node: call },
            merge(
              engine,
              alternativesOf(engine, expected).filter((each) => !isNone(each)),
            ),
          ),
        ]
      : [];
  }
  return definitionsCalledBy(view, module, call.callee).flatMap(({ site, skipped }) => {
    const parameter = parameterFor(site.node, argument, skipped);
    if (!parameter || parameter.form === 'variadic') return [];
    return {
      ...clueFrom(view, 'passedTo', { module, node: call }, () => observeParameter(view, site.module, parameter)),
      isGuess: true,
    };
  });
}
