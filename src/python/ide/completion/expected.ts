/** What the place itself asks for: keyword arguments, the keys of a TypedDict, and literal and enum values. */

import { importEdit } from '../../edit/imports/statements.js';
import { computedTypeOf, declaredTypeOf, expectedTypeOf } from '../../infer/answers.js';
import { printLiteralValue, printParameter, printType } from '../../infer/print.js';
import { classTraitsOf, enumChoicesOf, typedDictItemsOf } from '../../inspect/classes.js';
import { unionMembersOf } from '../../inspect/members.js';
import { referentOfHandle } from '../../inspect/referents/referent.js';
import { parametersOf } from '../../inspect/signatures.js';
import { annotationFor } from '../../inspect/writing/annotation.js';
import { handleOfNode } from '../../program/handles.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import type { Expression, Node, Span, StringLiteral } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { instanceOf } from '../../types/construct.js';
import { isLiteral, stringValueOf } from '../../types/predicates.js';
import type { FunctionType, InstanceType, Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { endOfCodeBefore, nodeBefore, type Slot, slotAt } from '../cursor.js';
import { documentationOf, parameterDocumentation } from '../documentation.js';
import { admits, openKeywordsOf, overloadsOf, parameterFor } from '../signature-help.js';
import { type Candidate, type Prompt, Tier } from './candidate.js';
import { frameworkCandidates } from './frameworks.js';
import { keysUsedWith } from './nearby.js';

export function keywordArgumentCandidates(prompt: Prompt): Candidate[] {
  const { engine, start } = prompt;
  const slot = slotOpeningAt(prompt, start);
  if (!slot || (slot.current?.name && slot.current.start !== start)) return [];
  const given = slot.call.args.filter(
    (argument) => argument !== slot.current && (argument.name || slot.before.includes(argument)),
  );
  const found = new Map<string, Candidate>();
  for (const fn of plausibleOverloads(prompt, slot)) {
    // A word that is begun where a positional argument is still owed is more often that argument.
    const owed = slot.current?.name ? undefined : parameterFor(parametersOf(engine, fn), slot.before, undefined);
    const tier = owed && !owed.defaultType && prompt.offset > start ? Tier.Local : Tier.Keyword;
    for (const parameter of openKeywordsOf(parametersOf(engine, fn), given)) {
      const label = `${parameter.name}=`;
      if (found.has(label) || !prompt.wants(label) || parameter.name.startsWith('__')) continue;
      const describe: Candidate['describe'] = () => ({
        header: `(parameter) ${printParameter(engine, parameter, fn)}`,
        documentation: documentationOfParameter(prompt, fn, parameter.name),
      });
      found.set(label, {
        label,
        kind: 'parameter',
        tier,
        text: slot.current?.name ? parameter.name : label,
        describe,
      });
    }
  }
  return [...found.values(), ...frameworkCandidates(prompt, slot.call).filter(({ label }) => !found.has(label))];
}

/** Among the bases of a class. */
export function classKeywordCandidates(prompt: Prompt): Candidate[] {
  const { file } = prompt.module;
  const before = nodeBefore(file, prompt.start);
  if (before.kind !== 'ClassDef' || !/[(,]/.test(file.text[endOfCodeBefore(file, prompt.start) - 1]!)) return [];
  const { isTypedDict } = classTraitsOf(prompt.engine, handleOfNode(prompt.module, before));
  const labels = isTypedDict ? ['total=', 'closed=', 'extra_items='] : ['metaclass='];
  return labels.filter(prompt.wants).map((label) => ({ label, kind: 'parameter', tier: Tier.Local }));
}

/** Outside a string. */
export function expectedValueCandidates(prompt: Prompt): Candidate[] {
  const { engine, module, start } = prompt;
  const here = smallestNodeCovering(module.file, start, start);
  const node = (here.kind === 'Name' && here.start === start) || here.kind === 'Missing' ? here : missingAfter(prompt);
  const keys = keysFor(prompt, node).map(([key, type]) => keyCandidate(prompt, key, type, JSON.stringify(key)));
  const values = typesExpectedOf(prompt, node, start).flatMap((type): Candidate[] => {
    if (type.kind !== 'instance') return [];
    const members = enumChoicesOf(engine, type);
    if (members) return enumCandidates(prompt, type, members, here);
    const text = stringValueOf(type);
    const label = text === undefined ? printLiteralValue(type) : JSON.stringify(text);
    return isLiteral(type) && typeof type.detail !== 'boolean' ? [{ label, kind: 'value', tier: Tier.Expected }] : [];
  });
  return distinct([...keys, ...values]).filter(({ label }) => prompt.wants(label));
}

/** Each replaces all that is typed of the string so far. */
export function stringCandidates(prompt: Prompt, node: StringLiteral): Candidate[] {
  const { text } = prompt.module.file;
  const opening = /^\w*(['"])/.exec(text.slice(node.start, node.end))!;
  const quote = opening[1]!;
  const span: Span = { start: node.start + opening[0].length, end: prompt.offset };
  const closing = node.end > prompt.offset && text[node.end - 1] === quote ? '' : quote;
  const spelled = (value: string): string =>
    JSON.stringify(value)
      .slice(1, -1)
      .replaceAll(quote === "'" ? "'" : '\0', "\\'");
  const keys = keysFor(prompt, node).map(([key, type]) => keyCandidate(prompt, key, type, spelled(key)));
  const values = typesExpectedOf(prompt, node, node.start)
    .flatMap((type) => stringValueOf(type) || [])
    .map((value): Candidate => ({ label: spelled(value), kind: 'value', tier: Tier.Expected }));
  return distinct([...keys, ...values]).map((candidate) => ({ ...candidate, span, text: candidate.label + closing }));
}

/** The range of a function ends with its last word, short of a value that is missing after it. */
function missingAfter({ module: { file }, start }: Prompt): Expression | undefined {
  const [before, end] = [nodeBefore(file, start), endOfCodeBefore(file, start)];
  let found: Expression | undefined;
  walk(before, (node) => {
    if (node.kind === 'Missing' && end <= node.start && node.start <= start) found = node;
    return node.end >= end && node.start <= start;
  });
  return found;
}

/** The slot whose argument, or whose keyword's value, would begin at `start`. */
function slotOpeningAt({ module: { file } }: Prompt, start: number): Slot | undefined {
  const slot = /[(,=]/.test(file.text[endOfCodeBefore(file, start) - 1] ?? '') ? slotAt(file, start) : undefined;
  const before = nodeBefore(file, start);
  return slot && (before === slot.call || before === slot.current) ? slot : undefined;
}

function plausibleOverloads(prompt: Prompt, slot: Slot): FunctionType[] {
  const overloads = overloadsOf(prompt, slot.call);
  const admitted = overloads.length > 1 ? overloads.filter((fn) => admits(prompt, slot, fn)) : [];
  return admitted.length > 0 ? admitted : overloads;
}

/** The members of the unions that are expected of a value at `start`. `node` is what is typed of it, if anything. */
function typesExpectedOf(prompt: Prompt, node: Expression | undefined, start: number): Type[] {
  const { engine } = prompt;
  const slot = slotOpeningAt(prompt, start);
  // A half-typed argument fits no overload, so each is asked what it would take.
  const types = slot
    ? plausibleOverloads(prompt, slot).map(
        (fn) => parameterFor(parametersOf(engine, fn), slot.before, slot.current)?.type,
      )
    : [node ? typeExpectedOfNode(prompt, node) : typeExpectedAfter(prompt, nodeBefore(prompt.module.file, start))];
  return types.flatMap((type) => (type ? unionMembersOf(engine, type) : []));
}

function typeExpectedOfNode(prompt: Prompt, node: Expression): Type | undefined {
  const { engine, module } = prompt;
  const parent = node.parent!;
  if (module.bound.isRuledOut(node)) return undefined;
  if (parent.kind === 'Compare' && parent.operands[0] !== node)
    return computedTypeOf(engine, module, parent.operands[0]!);
  if (parent.kind === 'DictEntry' && parent.value === node && parent.key?.kind === 'String') {
    const { value: key } = parent.key;
    return itemsOf(prompt, typesExpectedOf(prompt, parent.parent as Expression, parent.parent!.start)).find(
      ([name]) => name === key,
    )?.[1];
  }
  let pattern = parent;
  while (pattern.kind === 'ValuePattern' || pattern.kind === 'CapturePattern' || pattern.kind === 'OrPattern')
    pattern = pattern.parent!;
  if (pattern.kind === 'MatchCase' && pattern.parent?.kind === 'Match' && pattern.guard !== node)
    return computedTypeOf(engine, module, pattern.parent.subject);
  if (parent.kind === 'Assign' && parent.value === node)
    return expectedTypeOf(engine, module, node) ?? declaredTypeOf(engine, module, parent.targets[0]!);
  return expectedTypeOf(engine, module, node);
}

/** `return |` has no node for its value. */
function typeExpectedAfter({ engine, module }: Prompt, before: Node): Type | undefined {
  const fn = before.kind === 'Return' ? enclosingFunction(before) : undefined;
  return fn?.returns && computedTypeOf(engine, module, fn.returns);
}

/** Where a key of a TypedDict may stand: in a subscript, in `get`, or in a display that does not have it yet. */
function keysFor(prompt: Prompt, node: Expression | undefined): [string, Type][] {
  const { engine, module, start } = prompt;
  const parent = node?.parent ?? nodeBefore(module.file, start);
  const keysOf = (holder: Expression): [string, Type][] => {
    const { unknown } = engine.types;
    const items = itemsOf(prompt, membersOf(computedTypeOf(engine, module, holder) ?? unknown));
    return items.length > 0 ? items : keysUsedWith(prompt, holder).map((key) => [key, unknown]);
  };
  if (parent.kind === 'Subscript' && parent.value !== node) return keysOf(parent.value);
  const call = parent.kind === 'Argument' ? parent.parent : undefined;
  const method = call?.kind === 'Call' && call.args[0] === parent ? call.callee : undefined;
  if (method?.kind === 'Attribute' && /^(get|pop|setdefault)$/.test(method.member.name)) return keysOf(method.value);

  // `{"na"}` is a set until its colon is typed.
  const display = parent.kind === 'DictEntry' && parent.key === node ? parent.parent! : parent;
  if (display.kind !== 'Dict' && display.kind !== 'Set') return [];
  const present =
    display.kind === 'Dict'
      ? display.entries.map(({ key }) => key !== node && key?.kind === 'String' && key.value)
      : [];
  return itemsOf(prompt, typesExpectedOf(prompt, display, display.start)).filter(([key]) => !present.includes(key));
}

function itemsOf({ engine }: Prompt, types: readonly Type[]): [string, Type][] {
  return types.flatMap((type) => typedDictItemsOf(engine, type));
}

function keyCandidate({ engine }: Prompt, key: string, type: Type, label: string): Candidate {
  const describe: Candidate['describe'] = () => ({
    header: type.kind === 'unknown' ? `(key) ${key}` : `(key) ${key}: ${printType(engine, type)}`,
    documentation: undefined,
  });
  return { label, kind: 'attribute', tier: Tier.Expected, describe };
}

function enumCandidates(prompt: Prompt, type: InstanceType, members: readonly InstanceType[], at: Node): Candidate[] {
  const { engine } = prompt;
  const cls = annotationFor(
    prompt,
    instanceOf(engine, type.of),
    at.kind === 'Module' ? nodeBefore(prompt.module.file, prompt.start) : at,
  );
  const [wanted] = cls?.imports ?? [];
  return (cls ? members : []).map(({ detail }) => ({
    label: `${cls!.text.replaceAll('"', '')}.${detail}`,
    kind: 'enumMember',
    tier: Tier.Expected,
    sideEdit: wanted && importEdit(prompt, wanted),
  }));
}

function documentationOfParameter(
  prompt: Prompt,
  { of: { declaration } }: FunctionType,
  name: string,
): string | undefined {
  const referent = declaration && referentOfHandle(prompt.engine, declaration);
  const docstring = referent && documentationOf(prompt, [referent]);
  return typeof docstring === 'string' ? parameterDocumentation(docstring, name) : undefined;
}

function distinct(candidates: readonly Candidate[]): Candidate[] {
  return [...new Map(candidates.map((candidate) => [candidate.label, candidate])).values()];
}
