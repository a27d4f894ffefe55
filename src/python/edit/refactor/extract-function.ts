/** Making a function or a method of an expression or of some statements. */

import { isMangled } from '../../binding/scope.js';
import { noneType, tupleOf } from '../../infer/answers.js';
import { classTraitsOf } from '../../inspect/classes.js';
import { isMarked } from '../../inspect/marks.js';
import { hasMember } from '../../inspect/members.js';
import { handleOfNode } from '../../program/handles.js';
import { declared } from '../../program/referent.js';
import { classOfMethod, enclosingBody, enclosingClass } from '../../syntax/enclosing.js';
import type { Expression, Node } from '../../syntax/tree.js';
import { has } from '../../syntax/walk.js';
import type { Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { type Change, changeOf, editsIn, refuse } from '../change.js';
import { isEchoed, sharesParentheses, spaced, standalone, withParentheses } from '../expressions.js';
import { freshName } from '../names.js';
import { type Codebase, type File, mentioning } from '../plan.js';
import {
  closesLine,
  type Edit,
  indentationAt,
  lineEndAt,
  lineStartAt,
  opensLine,
  replacement,
  sourceOf,
} from '../text.js';
import { SignatureWriter, typeOfAny } from './annotations.js';
import { type Extraction, extractionOf } from './extraction.js';
import { definitionAfter, definitionBefore, reindented, stepOf, topLevelOf } from './layout.js';

/** Python passes these their class unasked, or calls them for any attribute. */
const NO_PLAIN_RECEIVER = /^__(?:new|init_subclass|class_getitem|getattribute)__$/;

export function extractFunction(file: File, nodes: readonly Node[]): Change {
  const extraction = extractionOf(file, nodes);
  if (enclosingClass(nodes[0]!) && nodes.some((root) => has(root, needsClass)))
    refuse('It has a meaning only within its class');
  let anchor: Node = extraction.home ?? topLevelOf(nodes[0]!);
  while (enclosingBody(anchor)?.kind === 'ClassDef') anchor = enclosingBody(anchor)!;
  // `import *` would pass a public name on.
  const name = freshName(file, '_extracted');
  const writer = new SignatureWriter(file, anchor);
  const lines = definitionOf(file, extraction, name, writer);
  const definition = definitionBefore(file.module.file, anchor, lines);
  return finished(file, extraction, [...writer.importEdits, definition, callOf(file, extraction, name)]);
}

/** A subclass anywhere may have a method of the same name, which would override it. */
export function extractMethod(file: File, nodes: readonly Node[], codebase: Codebase): Change {
  const { engine, module } = file;
  const whole = extractionOf(file, nodes);
  const method = whole.home!;
  const receiver = method.parameters[0]!.name.name;
  const cls = handleOfNode(module, classOfMethod(method)!);
  if (
    module.bound.scopeInside(method).symbols.get(receiver)!.declarations.length > 1 ||
    module.bound.lookUpFrom(nodes[0]!, receiver)?.scope.node !== method
  )
    refuse(`"${receiver}" may be something else here`);
  if (classTraitsOf(engine, cls).isProtocol) refuse('The protocol would ask for one more method');
  if (isBorrowed(codebase, cls.name, method.name.name))
    refuse('Another class borrows this method, and would lack the new one');
  const extraction = { ...whole, inputs: whole.inputs.filter((each) => each.name !== receiver) };
  const name = freshName(
    file,
    '_extracted',
    undefined,
    (each) => hasMember(engine, cls, each) || mentioning(codebase, [`def ${each}(`]).length > 0,
  );
  const writer = new SignatureWriter(file, method);
  const isOfClass = isMarked(engine, declared(module, module.bound.declarationAt(method)!), 'classmethod');
  const lines = [
    ...(isOfClass ? [`${indentationAt(module.file, method.start)}@classmethod`] : []),
    ...definitionOf(file, extraction, name, writer, receiver),
  ];
  const edits = [
    ...writer.importEdits,
    callOf(file, extraction, `${receiver}.${name}`),
    definitionAfter(module.file, method, lines),
  ];
  return finished(file, extraction, edits);
}

/** `Float.scale(self)` or `scale = Float.scale`, in a class whose header does not name `Float`. */
function isBorrowed(codebase: Codebase, cls: string, method: string): boolean {
  const borrowing = new RegExp(String.raw`\b${cls}\.${method}\((?:self|cls)\b|= *${cls}\.${method} *(?:#|$)`, 'gm');
  return mentioning(codebase, [`${cls}.${method}`]).some((path) => {
    const text = codebase.textOf(path);
    return [...text.matchAll(borrowing)].some(({ index }) => {
      const header = [...text.slice(0, index).matchAll(/^[ \t]*class [^:]*/gm)].at(-1)?.[0];
      return header !== undefined && !header.split(/\W+/).includes(cls);
    });
  });
}

/** Whether a node lies directly in a method that has a receiver. */
export function isInMethod({ engine, module }: File, node: Node): boolean {
  let body = enclosingBody(node);
  while (body?.kind === 'Lambda') body = enclosingBody(body);
  if (body?.kind !== 'FunctionDef' || !classOfMethod(body) || NO_PLAIN_RECEIVER.test(body.name.name)) return false;
  const form = body.parameters[0]?.form;
  return (
    (form === 'standard' || form === 'positionalOnly') &&
    !isMarked(engine, declared(module, module.bound.declarationAt(body)!), 'staticmethod')
  );
}

function needsClass(node: Node): boolean {
  if (node.kind === 'Call')
    return node.callee.kind === 'Name' && node.callee.name === 'super' && node.args.length === 0;
  return (
    (node.kind === 'Name' || node.kind === 'Identifier') &&
    (isMangled(node.name) || (node.kind === 'Name' && node.name === '__class__'))
  );
}

function finished({ module }: File, { doubts }: Extraction, edits: readonly Edit[]): Change {
  return changeOf({ edits: editsIn(module, edits), doubts });
}

function definitionOf(
  file: File,
  extraction: Extraction,
  name: string,
  writer: SignatureWriter,
  receiver?: string,
): string[] {
  const { file: parsed } = file.module;
  const { nodes, span, inputs, outputs, globals, awaits } = extraction;
  const margin = indentationAt(parsed, writer.at.start);
  const inner = margin + stepOf(parsed);
  const parameters = [
    ...(receiver ? [receiver] : []),
    ...inputs.map((each) => each.name + writer.annotated(': ', typeOfAny(file, each.nodes))),
  ];
  const header = `${margin}${awaits ? 'async ' : ''}def ${name}(${parameters.join(', ')})${writer.annotated(' -> ', resultOf(file, extraction))}:`;
  const from = indentationAt(parsed, span.start);
  if (extraction.isExpression) {
    if (isEchoed(parsed, nodes[0]!)) refuse('The f-string prints its text');
    return [header, reindented(`${from}return ${standalone(parsed, nodes[0] as Expression)}`, from, inner)];
  }
  if (!opensLine(parsed, span.start) || !closesLine(parsed, span.end))
    refuse('It shares a line with another statement');
  const code = sourceOf(parsed, { start: lineStartAt(parsed, span.start), end: lineEndAt(parsed, span.end) });
  return [
    header,
    ...(globals.length > 0 ? [`${inner}global ${globals.join(', ')}`] : []),
    reindented(code, from, inner),
    ...(outputs.length > 0 ? [`${inner}return ${outputs.map((each) => each.name).join(', ')}`] : []),
  ];
}

function resultOf(
  file: File,
  { nodes, isExpression, outputs, returns, finishes, yields }: Extraction,
): Type | undefined {
  const { engine } = file;
  if (yields) return undefined;
  if (isExpression) return typeOfAny(file, nodes);
  const given = outputs.map((each) => typeOfAny(file, each.nodes));
  if (given.length > 0) return given.length > 1 ? tupleOf(engine, given) : given[0];
  const returned = returns.map(({ value }) => (value ? typeOfAny(file, [value]) : noneType(engine)));
  return unionOf(engine, [...returned, ...(finishes ? [noneType(engine)] : [])]);
}

function callOf({ module: { file } }: File, extraction: Extraction, callee: string): Edit {
  const { nodes, span, inputs, outputs, returns, awaits, yields } = extraction;
  const call = `${awaits ? 'await ' : yields ? 'yield from ' : ''}${callee}(${inputs.map(({ name }) => name).join(', ')})`;
  if (extraction.isExpression) {
    const node = nodes[0]!;
    const isOperand = awaits && /^(?:Attribute|Subscript|Call|Await)$/.test(node.parent!.kind);
    const place = sharesParentheses(node) ? node : withParentheses(file, node);
    return replacement(place, isOperand || sharesParentheses(node) ? `(${call})` : spaced(file.text, place, call));
  }
  const opening =
    returns.length > 0 ? 'return ' : outputs.length > 0 ? `${outputs.map(({ name }) => name).join(', ')} = ` : '';
  return replacement(
    { start: span.start, end: lineEndAt(file, span.end) },
    opening + (yields && returns.length > 0 ? `(${call})` : call),
  );
}
