/** Classes that derive from none of SQLAlchemy's, and yet have mapped attributes: mixins, and those mapped from outside. */

import { computedTypeOf } from '../../infer/answers.js';
import { nominalInstanceOf } from '../../infer/classes/generics.js';
import { findMember } from '../../infer/classes/members.js';
import { accessAt } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import type { Rule } from '../../rules.js';
import { callAround } from '../../syntax/idioms.js';
import type { Node } from '../../syntax/tree.js';
import { classLacking, isGivenToMixin } from '../mixins.js';
import { isUsed } from '../project-facts.js';
import { isMappedFromOutside } from './mapped-classes.js';

/** A mixin that reads one of these is meant for a mapped class, though only its users may have one. */
const OF_MAPPED_CLASSES = /^__(mapper|table|tablename)__$/;

export function isGivenByMapping(engine: Engine, module: Module, rule: Rule, node: Node): boolean {
  const access = accessAt(rule, node);
  const mixin = access && classLacking(engine, module, access);
  if (mixin && isUsed(engine, 'sqlalchemy')) {
    const { name } = access.member;
    if (OF_MAPPED_CLASSES.test(name) || isGivenToMixin(engine, mixin, name, 'sqlalchemy')) return true;
  }
  const call = rule === 'reportCallIssue' ? callAround(node.kind === 'Argument' ? node.value : node) : undefined;
  const subject = access?.value ?? call?.callee;
  const type = subject && computedTypeOf(engine, module, subject);
  const cls = type && nominalInstanceOf(engine, type.kind === 'class' ? type.of : type)?.of;
  if (!cls || cls.module.isLibrary) return false;
  const member = findMember(engine, cls, access?.member.name ?? '__init__');
  return (!member || member.owner.standardName === 'builtins.object') && isMappedFromOutside(engine, cls);
}
