// The computed, declared and expected type of a node or a declaration.

import {
  computedTypeOf,
  declaredTypeOf,
  declaredTypeOfDeclaration,
  expectedTypeOf,
  isTypeExpression,
  typeOfDeclaration,
} from '../../python/infer/answers.js';
import { findDeclaration } from '../../python/inspect/declaration-at.js';
import { emptySlotAt, expectedTypeOfSlot } from '../../python/inspect/empty-slot.js';
import { typedNodeIn } from '../../python/inspect/node-at.js';
import { hedgedTypeOf } from '../../python/inspect/observed.js';
import type { Module } from '../../python/program/module.js';
import type { Span } from '../../python/syntax/tree.js';
import type { Type } from '../../python/types/type.js';
import * as tsp from '../../tsp/protocol.js';
import type { Analysis } from '../session.js';
import type { Catalogues } from './catalogue.js';
import { KINDS_BY_CATEGORY } from './declarations.js';
import { encodeType, type Form } from './encoder.js';
import type { SnapshotRequest } from './snapshot-request.js';

export type Question = 'computed' | 'declared' | 'expected';

type Answer = { readonly type: Type; readonly form: Form } | undefined;

export function answerTypeQuery(
  catalogues: Catalogues,
  question: Question,
  { params: { arg }, run }: SnapshotRequest<tsp.TypeParams>,
): tsp.Type | null | Promise<tsp.Type | null> {
  // It names nothing: only the file that it was made for.
  if ('kind' in arg && arg.kind === tsp.DeclarationKind.Synthesized) return null;

  return run('kind' in arg ? arg.node.uri : arg.uri, (analysis) => {
    const { engine, module } = analysis;
    const answer =
      'kind' in arg
        ? aboutDeclaration(analysis, question, arg)
        : aboutSpan(analysis, question, spanOf(module, arg.range));
    return answer ? encodeType(catalogues.of(engine), module, answer.type, answer.form) : null;
  });
}

function aboutDeclaration({ engine, module }: Analysis, question: Question, arg: tsp.RegularDeclaration): Answer {
  const span = spanOf(module, arg.node.range);
  const declaration = findDeclaration(module, {
    span,
    kinds: KINDS_BY_CATEGORY[arg.category],
    name: arg.name ?? undefined,
  });
  if (!declaration) return undefined;
  const typeOf = question === 'computed' ? typeOfDeclaration : declaredTypeOfDeclaration;
  return value(typeOf(engine, module, declaration));
}

function aboutSpan({ engine, module }: Analysis, question: Question, span: Span): Answer {
  const slot = question === 'expected' && span.start === span.end && emptySlotAt(module, span.start);
  if (slot) return value(expectedTypeOfSlot(engine, module, slot));

  const node = typedNodeIn(engine, module, span);
  if (!node) return undefined;
  if (question === 'expected') {
    const expected = expectedTypeOf(engine, module, node);
    // A client that only points near a node, as Pyrefly allows, would rather have its type than nothing.
    if (expected || (node.start === span.start && node.end === span.end)) return value(expected);
  }

  const isAnnotation = isTypeExpression(engine, module, node);
  const declared = question === 'declared' && !isAnnotation ? declaredTypeOf(engine, module, node) : undefined;
  const type = declared ?? (question === 'computed' ? hedgedTypeOf : computedTypeOf)(engine, module, node);
  return type && { type, form: isAnnotation ? 'annotation' : 'value' };
}

function value(type: Type | undefined): Answer {
  return type && { type, form: 'value' };
}

function spanOf({ file: { lines } }: Module, range: tsp.Range): Span {
  const start = lines.offsetAt(range.start);
  return { start, end: Math.max(start, lines.offsetAt(range.end)) };
}
