/** What the code around a cursor has used, which is what its author is likeliest to type again. */

import type { Scope } from '../../binding/scope.js';
import { declaredKindOf } from '../../inspect/kinds.js';
import { declared } from '../../program/referent.js';
import { isWithin } from '../../syntax/enclosing.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import type { Expression, Node } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { scopeAt } from '../cursor.js';
import { type Candidate, type Prompt, Tier } from './candidate.js';

/** In characters, to either side. */
const REACH = 6000;
/** A use this far away counts half as much as one at the cursor. */
const HALF_DISTANCE = 150;
/** `b.size` says less than `a.size` of what will follow `a.`. */
const OTHER_RECEIVER = 0.1;
/** A name that another function uses says less than one in the function that is being written. */
const OTHER_FUNCTION = 0.2;

/** A weight for each name that is used nearby; after a dot, for each member. */
export function familiarityAt(prompt: Prompt, receiver: Expression | undefined): Map<string, number> {
  const weights = new Map<string, number>();
  const add = (name: string, { start }: Node, factor: number): void => {
    const weight = (factor * HALF_DISTANCE) / (HALF_DISTANCE + Math.abs(start - prompt.start));
    if (start !== prompt.start) weights.set(name, (weights.get(name) ?? 0) + weight);
  };
  let scope = scopeAt(prompt.module, prompt.start);
  while (scope.parent && scope.node.kind !== 'FunctionDef') scope = scope.parent;
  const addName = (name: string, node: Node): void => add(name, node, isWithin(node, scope.node) ? 1 : OTHER_FUNCTION);
  walkNearby(prompt, (node) => {
    if (receiver) {
      if (node.kind === 'Attribute')
        add(node.member.name, node.member, isSpelledAlike(prompt, node.value, receiver) ? 1 : OTHER_RECEIVER);
    } else if (node.kind === 'Name') addName(node.name, node);
    else if (node.kind === 'Parameter') addName(node.name.name, node.name);
    else if (node.kind === 'Constant') addName(node.value, node);
  });
  return weights;
}

/** For a value whose type tells nothing: the members that the code around takes it to have. */
export function assumedMemberCandidates(prompt: Prompt, receiver: Expression): Candidate[] {
  const names = new Set<string>();
  walkNearby(prompt, (node) => {
    if (node.kind === 'Attribute' && node.value !== receiver && isSpelledAlike(prompt, node.value, receiver))
      names.add(node.member.name);
  });
  return [...names]
    .filter((name) => name && prompt.wants(name))
    .map((label) => ({ label, kind: 'attribute', tier: Tier.Local }));
}

/** Within `if sys.platform == "win32":` on Linux, the names that are declared there, which no scope lists. */
export function ruledOutNameCandidates(prompt: Prompt, scope: Scope): Candidate[] {
  const { bound, file } = prompt.module;
  const found = new Map<string, Candidate>();
  if (!bound.isRuledOut(smallestNodeCovering(file, prompt.start, prompt.offset))) return [];
  walkNearby(prompt, (node) => {
    const declaration = node.start === prompt.start ? undefined : bound.declarationAt(node);
    if (!declaration || node.kind === 'Attribute' || !isWithin(scope.node, declaration.scope.node)) return;
    const { name: label } = declaration;
    if (label && prompt.wants(label) && !bound.lookUp(scope, label)?.declarations.length)
      found.set(label, {
        label,
        kind: declaredKindOf(prompt.engine, declared(prompt.module, declaration)),
        tier: Tier.Local,
      });
  });
  return [...found.values()];
}

/** For a plain dictionary: the keys in the displays that are assigned to it, and in its other subscripts. */
export function keysUsedWith(prompt: Prompt, holder: Expression): string[] {
  const keys: (Expression | undefined)[] = [];
  const isHolder = (node: Node): boolean => node !== holder && isSpelledAlike(prompt, node, holder);
  walkNearby(prompt, (node) => {
    if (node.kind === 'Subscript' && isHolder(node.value)) keys.push(node.index);
    const isAssigned =
      node.kind === 'Assign' ? node.targets.some(isHolder) : node.kind === 'AnnotatedAssign' && isHolder(node.target);
    if (isAssigned && 'value' in node && typeof node.value === 'object' && node.value?.kind === 'Dict')
      for (const { key } of node.value.entries) keys.push(key);
  });
  return keys.flatMap((key) => (key?.kind === 'String' && key.value) || []);
}

function walkNearby({ module, start }: Prompt, visit: (node: Node) => void): void {
  walk(module.file.module, (node) => {
    if (node.end < start - REACH || node.start > start + REACH) return false;
    visit(node);
    return true;
  });
}

function isSpelledAlike({ module: { file } }: Prompt, a: Node, b: Node): boolean {
  return a.end - a.start === b.end - b.start && file.text.startsWith(file.text.slice(a.start, a.end), b.start);
}
