/** The places where an annotation could be written, with the type that is inferred there. */

import type { Declaration } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { meaningOfAnnotationsIn } from '../../inspect/classes.js';
import { overriddenBy } from '../../inspect/inheritance.js';
import { kindOf } from '../../inspect/kinds.js';
import { strangeDecoratorOf } from '../../inspect/marks.js';
import { referentsOf } from '../../inspect/referents/lookup.js';
import { inferredResultOf } from '../../inspect/signatures.js';
import { annotationFor } from '../../inspect/writing/annotation.js';
import { handleOfNode } from '../../program/handles.js';
import { declared } from '../../program/referent.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import type { ParsedFile } from '../../syntax/parse.js';
import type { Assign, FunctionDef, Node } from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { unionOf, widenLiterals } from '../../types/union.js';
import { importEdits } from '../imports/statements.js';
import type { File } from '../plan.js';
import { type Edit, insertion } from '../text.js';

export interface InferredAnnotation {
  readonly node: Assign | FunctionDef;
  readonly offset: number;
  readonly prefix: ': ' | ' -> ';
  readonly type: Type;
}

/** Of a function's result, or of a variable at its first assignment. */
export function inferredAnnotationOf(file: File, node: Node): InferredAnnotation | undefined {
  const found = annotationSiteOf(file, node);
  return found?.type.kind === 'unknown' ? undefined : found;
}

/** The same, even where the type is not known. */
export function annotationSiteOf(file: File, node: Node): InferredAnnotation | undefined {
  if ((node.kind !== 'Assign' && node.kind !== 'FunctionDef') || file.module.bound.isRuledOut(node)) return undefined;
  const found = node.kind === 'Assign' ? ofVariable(file, node) : ofResult(file, node);
  if (!found) return undefined;
  return { ...found, type: widenLiterals(file.engine, found.type) };
}

/** Undefined if the type cannot be written down. */
export function annotationEdits(file: File, { node, offset, prefix, type }: InferredAnnotation): Edit[] | undefined {
  const { engine, module } = file;
  // A framework may act on the annotations of what it decorates.
  if (node.kind === 'FunctionDef' && strangeDecoratorOf(engine, module, node)) return undefined;
  const owner = node.kind === 'Assign' && node.targets[0]!.kind === 'Name' ? enclosingBody(node) : undefined;
  const meaning = owner?.kind === 'ClassDef' ? meaningOfAnnotationsIn(engine, handleOfNode(module, owner)) : 'none';
  if (meaning === 'unknown') return undefined;
  const annotation = annotationFor(file, type, node, { qualifier: meaning === 'field' ? 'ClassVar' : undefined });
  return annotation && [...importEdits(file, annotation.imports), insertion(offset, prefix + annotation.text)];
}

function ofVariable(file: File, node: Assign): InferredAnnotation | undefined {
  const { engine, module } = file;
  const all = declarationsOpenedBy(file, node);
  if (!all) return undefined;
  // The annotation must admit every value that is assigned.
  const types = all.flatMap((each) => computedTypeOf(engine, module, each.node) ?? []);
  const type = unionOf(engine, types);
  return type.kind === 'class' && type.detail !== 'orSubclass'
    ? undefined
    : { node, offset: node.targets[0]!.end, prefix: ': ', type };
}

/** All the declarations of a variable, if this is the first and may take an annotation. */
export function declarationsOpenedBy({ engine, module }: File, node: Assign): Declaration[] | undefined {
  const { bound } = module;
  const [target, other] = node.targets;
  const declaration = target && !other && !node.typeComment ? bound.declarationAt(target) : undefined;
  if (declaration?.kind !== 'variable' || /^_$|^__\w+__$/.test(declaration.name)) return undefined;
  const name = declaration.node.kind === 'Name' ? declaration.node : declaration.node.member;
  const all = referentsOf(engine, module, name).flatMap((each) =>
    each.kind === 'declaration' ? each.declaration : [],
  );
  // Parentheses around the target, as in `(x) = 1`, would end up around the annotation too.
  if (node.start !== target!.start) return undefined;
  const isFirst = all[0] === declaration && all.every((each) => each.kind === 'variable' && !each.annotation);
  const isValue = /^(variable|constant|attribute)$/.test(kindOf(engine, declared(module, declaration)));
  if (!isFirst || !isValue || declaration.scope.outerNames.has(declaration.name)) return undefined;
  // What a base class declares decides the type of an attribute that overrides it.
  return overriddenBy(engine, declared(module, declaration)).length > 0 ? undefined : all;
}

function ofResult({ engine, module }: File, node: FunctionDef): InferredAnnotation | undefined {
  const offset = node.returns ? undefined : arrowOffsetOf(module.file, node);
  if (offset === undefined) return undefined;
  const type = inferredResultOf(engine, module, node);
  return type && { node, offset, prefix: ' -> ', type };
}

/** Just past the bracket that closes the parameters. */
export function arrowOffsetOf({ text }: ParsedFile, node: FunctionDef): number | undefined {
  const from = (node.parameters.at(-1) ?? node.typeParameters.at(-1) ?? node.name).end;
  const tail = /^(?:#.*|[^#:])*\)(?=\s*:)/.exec(text.slice(from, node.body.start + 1));
  return tail ? from + tail[0].length : undefined;
}
