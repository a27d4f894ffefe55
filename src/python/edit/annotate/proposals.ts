/** The annotations that a file lacks and that the evidence supports, as plain data. */
import { nameOfDefinition } from '../../inspect/annotation-readers.js';
import { isReceiver, suggestedForParameter } from '../../inspect/suggesting/parameters.js';
import { suggestedForResult } from '../../inspect/suggesting/results.js';
import { ignoresAnnotations, suggestedForVariable } from '../../inspect/suggesting/values.js';
import { type AnnotationText, annotationFor } from '../../inspect/writing/annotation.js';
import { handleOfNode } from '../../program/handles.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Assign, ClassDef, Expression, FunctionDef, Node, Parameter, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { isGradual } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import type { File } from '../plan.js';
import { arrowOffsetOf, declarationsOpenedBy } from './inferred.js';

export type Subject = 'parameter' | 'return' | 'variable';

/** It replaces its span, which is empty or holds a default's `=`, with the annotation between `prefix` and `suffix`. */
export interface Proposal extends Span {
  readonly path: string;
  readonly subject: Subject;
  /** Where the name of the parameter, the function or the variable starts. */
  readonly nameOffset: number;
  readonly prefix: string;
  readonly suffix: string;
  /** Best first, and at least one. */
  readonly choices: readonly AnnotationText[];
}

/** Nobody reads a longer one. */
const LONGEST_ANNOTATION = 64;
const CONTAINERS = /^(?:list|dict|set|deque|defaultdict|OrderedDict|Counter)$/;

/** What the rest of the project forbids. */
export interface Restraints {
  /** The functions and classes whose annotations may be read when the program runs. */
  readonly spared: ReadonlySet<string>;
  mayImport(path: string, name: string, from: string): boolean;
}

export function proposalsFor(file: File, { spared, mayImport }: Restraints): Proposal[] {
  const { module } = file;
  const proposals: (Proposal | undefined)[] = [];
  walk(module.file.module, (node) => {
    if (node.kind !== 'Assign' && node.kind !== 'FunctionDef') return true;
    if (module.bound.isRuledOut(node)) return false;
    if (node.kind === 'Assign') proposals.push(forVariable(file, node, spared));
    else if (!spared.has(nameOfDefinition(file, node)) && takesAnnotations(file, node))
      proposals.push(...node.parameters.map((each) => forParameter(file, each)), forResult(file, node));
    return node.kind === 'FunctionDef';
  });
  return proposals.flatMap((each) => {
    const choices = each?.choices.filter(({ imports }) =>
      imports.every((wanted) => mayImport(module.path, wanted.name, wanted.module)),
    );
    return each && choices?.length ? { ...each, choices } : [];
  });
}

/** How many of a file's parameters and returns have an annotation, and how many could. */
export function tallyOf(file: File): Record<'parameter' | 'return', { annotated: number; all: number }> {
  const tally = { parameter: { annotated: 0, all: 0 }, return: { annotated: 0, all: 0 } };
  const count = (subject: keyof typeof tally, annotation: Node | undefined): void => {
    tally[subject].all++;
    if (annotation) tally[subject].annotated++;
  };
  walk(file.module.file.module, (node) => {
    if (node.kind !== 'FunctionDef') return;
    for (const each of node.parameters) if (!isReceiver(file, each)) count('parameter', each.annotation);
    count('return', node.returns);
  });
  return tally;
}

/** Overloads have said it already, and checkers refuse annotations beside a type comment. */
function takesAnnotations({ module }: File, node: FunctionDef): boolean {
  const { bound, text } = module;
  const namesakes = bound.scopeAround(node).symbols.get(node.name.name)?.declarations ?? [];
  const isOverloaded = namesakes.some(
    (each) =>
      each.kind === 'function' && each.node.decorators.some((decorator) => lastNameOf(decorator) === 'overload'),
  );
  return !isOverloaded && !/#\s*type:(?!\s*ignore)/.test(text.slice(node.name.end, node.body.statements[0]?.start));
}

function forParameter(file: File, node: Parameter): Proposal | undefined {
  if (node.annotation) return undefined;
  const { start: nameOffset, end: start } = node.name;
  // `limit=3` becomes `limit: int = 3`.
  const equals = /^[ \t]*=[ \t]*(?=[^\s\\#])/.exec(file.module.text.slice(start, node.end))?.[0] ?? '';
  const place = { nameOffset, start, end: start + equals.length, prefix: ': ', suffix: equals && ' = ' };
  return proposal(file, node.parent!, suggestedForParameter(file, node), { subject: 'parameter', ...place });
}

function forResult(file: File, node: FunctionDef): Proposal | undefined {
  const start = node.returns ? undefined : arrowOffsetOf(file.module.file, node);
  if (start === undefined) return undefined;
  const place = { nameOffset: node.name.start, start, end: start, prefix: ' -> ', suffix: '' };
  return proposal(file, node, suggestedForResult(file, node), { subject: 'return', ...place });
}

/** Only where the first value does not tell: an empty container, or the `None` of what is filled later. */
function forVariable(file: File, node: Assign, spared: ReadonlySet<string>): Proposal | undefined {
  const { engine, module } = file;
  const { value } = node;
  const target = node.targets[0]!;
  const holder = target.kind === 'Name' ? enclosingBody(node) : undefined;
  const isUnset = value.kind === 'Constant' && value.value === 'None' && holder?.kind !== 'FunctionDef';
  const declarations = isUnset || isEmptyContainer(value) ? declarationsOpenedBy(file, node) : undefined;
  if (!declarations) return undefined;
  const isRead = (cls: ClassDef): boolean =>
    spared.has(nameOfDefinition(file, cls)) || !ignoresAnnotations(engine, handleOfNode(module, cls));
  if (holder?.kind === 'ClassDef' && isRead(holder)) return undefined;
  const tells = ({ args }: Type): boolean => args.length === 0 || !args.every(isGradual);
  const types = suggestedForVariable(file, declarations).filter((type) => membersOf(type).every(tells));
  const nameOffset = target.kind === 'Attribute' ? target.member.start : target.start;
  const place = { nameOffset, start: target.end, end: target.end, prefix: ': ', suffix: '' };
  return proposal(file, node, types, { subject: 'variable', ...place });
}

function isEmptyContainer(value: Expression): boolean {
  if (value.kind === 'List') return value.elements.length === 0;
  if (value.kind === 'Dict') return value.entries.length === 0;
  const name = value.kind === 'Call' ? lastNameOf(value) : '';
  return value.kind === 'Call' && CONTAINERS.test(name) && value.args.length <= Number(name === 'defaultdict');
}

function proposal(
  file: File,
  at: Node,
  types: readonly Type[],
  place: Omit<Proposal, 'path' | 'choices'>,
): Proposal | undefined {
  const choices = types
    .flatMap((type) => annotationFor(file, type, at) ?? [])
    .filter(
      ({ text }, index, all) =>
        text.length <= LONGEST_ANNOTATION && all.findIndex((each) => each.text === text) === index,
    );
  return choices.length > 0 ? { ...place, path: file.module.path, choices } : undefined;
}
