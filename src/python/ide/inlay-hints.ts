/** What is inferred, to be shown among the code: the types of variables and results, and the names of parameters. */

import { annotationEdits, annotationSiteOf, type InferredAnnotation } from '../edit/annotate/inferred.js';
import type { Edit } from '../edit/text.js';
import { calledSignaturesOf, computedTypeOf } from '../infer/answers.js';
import { printType } from '../infer/print.js';
import { observedReturnOf, observedTypeOf } from '../inspect/observed.js';
import type { Argument, Call, Expression, Node, Span } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { isInstanceOf } from '../types/predicates.js';
import type { Parameter } from '../types/signature.js';
import type { Type } from '../types/type.js';
import type { File } from './file.js';
import { parameterFor } from './signature-help.js';

export interface InlayHint {
  readonly offset: number;
  readonly label: string;
  readonly kind: 'type' | 'parameter';
  /** What would make it part of the code. */
  readonly edits: readonly Edit[] | undefined;
}

export interface WantedHints {
  readonly variableTypes: boolean;
  readonly functionReturnTypes: boolean;
  readonly callArgumentNames: boolean;
}

const LONGEST_LABEL = 60;

/** The hints that stand within a span, in source order. */
export function inlayHintsIn(file: File, { start, end }: Span, wanted: WantedHints): InlayHint[] {
  const hints: InlayHint[] = [];
  walk(file.module.file.module, (node) => {
    if (node.end < start || node.start >= end) return false;
    const isWanted =
      node.kind === 'Assign' ? wanted.variableTypes && !isEvident(file, node.value) : wanted.functionReturnTypes;
    const hint = isWanted ? typeHintOf(file, node) : undefined;
    if (hint) hints.push(hint);
    if (node.kind === 'Call' && wanted.callArgumentNames)
      for (const hint of parameterHints(file, node)) hints.push(hint);
    return true;
  });
  return hints.filter(({ offset }) => start <= offset && offset < end).sort((a, b) => a.offset - b.offset);
}

function typeHintOf(file: File, node: Node): InlayHint | undefined {
  const inferred = annotationSiteOf(file, node);
  const observed = inferred && observedTypeAt(file, inferred);
  if (!inferred || (inferred.type.kind === 'unknown' && !observed)) return undefined;
  const characters = [...printType(file.engine, observed ?? inferred.type)];
  const shown = characters.length > LONGEST_LABEL ? [...characters.slice(0, LONGEST_LABEL - 1), '…'] : characters;
  return {
    offset: inferred.offset,
    label: `${inferred.prefix}${shown.join('')}${observed ? ' (observed)' : ''}`,
    kind: 'type',
    // Once written, a guess would be believed.
    edits: observed ? undefined : annotationEdits(file, inferred),
  };
}

function observedTypeAt({ engine, module }: File, { node }: InferredAnnotation): Type | undefined {
  if (node.kind === 'Assign') return observedTypeOf(engine, module, node.targets[0]!);
  const fn = computedTypeOf(engine, module, node.name);
  const result = fn?.kind === 'function' ? observedReturnOf(engine, fn) : undefined;
  return node.isAsync && result && isInstanceOf(result, 'types.CoroutineType') ? result.args.at(-1) : result;
}

/** `count = 0` and `store = Store()` say their types themselves. */
function isEvident({ engine, module }: File, value: Expression): boolean {
  if (value.kind === 'Unary') return value.operand.kind === 'Number';
  if (value.kind === 'Constant') return value.value !== 'None';
  if (value.kind !== 'Call') return /^(Number|String|FormattedString)$/.test(value.kind);
  const [callee, made] = [computedTypeOf(engine, module, value.callee), computedTypeOf(engine, module, value)];
  return (
    callee?.kind === 'class' && callee.detail !== 'orSubclass' && (made?.args.length === 0 || callee.detail === 'exact')
  );
}

function parameterHints({ engine, module }: File, call: Call): InlayHint[] {
  if (call.args.length === 0 || module.bound.isRuledOut(call)) return [];
  const parameters = calledSignaturesOf(engine, module, call).at(-1)?.of.parameters ?? [];
  return call.args.slice(0, parameters.length).flatMap((argument, index): InlayHint[] => {
    const parameter =
      argument.name || argument.star ? undefined : parameterFor(parameters, call.args.slice(0, index), argument);
    const sharesParentheses = argument.end === call.end;
    if (!parameter || sharesParentheses || !isWorthNaming(parameter, argument)) return [];
    return [{ offset: argument.start, label: `${parameter.name}=`, kind: 'parameter', edits: undefined }];
  });
}

/** The name of a parameter that is only positional was never chosen to be read at a call. */
function isWorthNaming({ form, name }: Parameter, { value }: Argument): boolean {
  const given = value.kind === 'Name' ? value.name : value.kind === 'Attribute' ? value.member.name : '';
  return (
    form === 'standard' &&
    name.length > 1 &&
    !name.startsWith('_') &&
    name !== 'self' &&
    !given.toLowerCase().endsWith(name.toLowerCase())
  );
}
