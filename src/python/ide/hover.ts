/** What a name is: its type at that place or its signature, and its documentation. */

import { callableOf, calledSignaturesOf, computedTypeOf, returnTypeOf, typeOfDeclaration } from '../infer/answers.js';
import { printSignature, printType } from '../infer/print.js';
import { type Kind, kindOf } from '../inspect/kinds.js';
import {
  likelyReferentsOf,
  observedSignatureOf,
  observedTypeOf,
  type Reason,
  reasonsAbout,
} from '../inspect/observed.js';
import { printAliased } from '../inspect/outline.js';
import { callOf, madePartAt, nameOf, referenceAt } from '../inspect/reference-at.js';
import type { Reference } from '../inspect/referents/lookup.js';
import { hiddenSignatureOf } from '../inspect/signatures.js';
import { untilNextChange } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import { nodeOf } from '../program/handles.js';
import { identityOf, type Referent } from '../program/referent.js';
import type { Span } from '../syntax/tree.js';
import { isFunctionLike, isInstanceOf, signaturesOf } from '../types/predicates.js';
import type { FunctionType, Type } from '../types/type.js';
import { sameElements } from '../types/type-table.js';
import { type Documentation, documentationOf } from './documentation.js';
import type { File } from './file.js';
import { layOut, piecesOf } from './signature-text.js';

export interface Description {
  /** Python, or nearly: `(variable) count: int`. */
  readonly header: string;
  readonly documentation: Documentation;
}

interface Explained extends Description {
  /** The evidence for an observed type, or where an unknown one was lost. */
  readonly reasons: readonly Reason[];
}

export interface Hover extends Explained {
  readonly span: Span;
}

export interface Subject {
  readonly name: string;
  readonly referents: readonly Referent[];
  /** The type where it is used. Without one, that of its declaration is shown. */
  readonly type?: Type | undefined;
  /** Where it is called, the signatures that the call resolved to. */
  readonly called?: readonly FunctionType[] | undefined;
}

interface Described extends Subject {
  readonly description: Description;
}

const MOST_OVERLOADS = 6;
const LABELS: Partial<Record<Kind, string>> = {
  enumMember: 'enum member',
  typeAlias: 'type',
  typeParameter: 'type parameter',
};

export function hoverAt(file: File, offset: number): Hover | undefined {
  const node = referenceAt(file, offset);
  if (!node) return undefined;
  const part = node.kind === 'Name' || node.parent?.kind === 'Attribute' ? undefined : madePartAt(file, offset);
  if (part) return { ...describe(file, part), reasons: [], span: part.span };
  const known = untilNextChange<Explained | undefined>(file.engine, 'hovers');
  const description = known.get(node) ?? describeReference(file, node);
  known.set(node, description);
  if (!description) return undefined;
  const { header, documentation, reasons } = description;
  return { header, documentation, reasons, span: node };
}

function describeReference(file: File, node: Reference): Explained | undefined {
  const { engine, module } = file;
  const referents = likelyReferentsOf(engine, module, node);
  const type =
    node.kind === 'String' || module.bound.isRuledOut(node) ? undefined : computedTypeOf(engine, module, node);
  if (!type && referents.length === 0) return undefined;
  const call = callOf(node);
  const called = call && type ? calledSignaturesOf(engine, module, call) : undefined;
  const observed = type && observedTypeOf(engine, module, node);
  const { header, documentation } = describe(file, { name: nameOf(node), referents, type: observed ?? type, called });
  const reasons = type ? reasonsAbout(engine, module, node) : [];
  const signature = !observed && type?.kind === 'function' ? observedSignatureOf(engine, type) : undefined;
  const remark = observed ? '  # observed' : signature ? `\n# observed: ${printSignature(engine, signature)}` : '';
  return { header: header + remark, documentation, reasons };
}

export function describe(file: File, subject: Subject): Description {
  const [first] = subject.referents;
  // A symbol is mostly used at one type, so its last description is often the next.
  const latest = untilNextChange<Described>(file.engine, 'descriptions');
  const known = first && latest.get(identityOf(first));
  const isSameSymbol = known && sameElements(known.referents.map(identityOf), subject.referents.map(identityOf));
  if (isSameSymbol && isSameUse(known, subject)) return known.description;
  const documentation = isSameSymbol ? known.description.documentation : documentationOf(file, subject.referents);
  const description = { header: headerOf(file.engine, subject), documentation };
  const { name, referents, type, called } = subject;
  if (first) latest.set(identityOf(first), { name, referents, type, called, description });
  return description;
}

function isSameUse(a: Subject, b: Subject): boolean {
  const isSameCall = a.called && b.called ? sameElements(a.called, b.called) : a.called === b.called;
  return a.name === b.name && a.type === b.type && isSameCall;
}

function headerOf(engine: Engine, { name, referents, type: used, called }: Subject): string {
  const [first] = referents;
  if (first?.kind === 'module') return `(module) ${first.module.name}`;
  const type = used ?? declaredTypeAmong(engine, referents);
  if (type.kind === 'module') return `(module) ${type.of.name}`;
  const kind = first ? kindOf(engine, first) : isFunctionLike(type) ? 'function' : 'variable';
  const label = `(${LABELS[kind] ?? kind}) `;
  switch (kind) {
    case 'class':
    case 'enum':
      return (called && constructorText(engine, name, type, called)) ?? `(class) ${name}`;
    case 'typeParameter':
      return label + name;
    case 'typeAlias':
      return `${label}${name} = ${printAliased(engine, type)}`;
    case 'property':
      return `${label}${name}: ${printType(engine, valueOfProperty(engine, type))}`;
    case 'function':
    case 'method': {
      const hidden = hiddenSignatureOf(engine, type, referents);
      if (hidden) return `${label}${functionText(engine, name, [hidden])}\n# decorated: ${printType(engine, type)}`;
      if (isFunctionLike(type)) return label + functionText(engine, name, chosenAmong(signaturesOf(type), called));
    }
  }
  return `${label}${name}: ${printType(engine, type)}`;
}

function declaredTypeAmong(engine: Engine, referents: readonly Referent[]): Type {
  const declarations = referents.filter((referent) => referent.kind === 'declaration');
  // The last of a function's declarations has all its overloads.
  const chosen = declarations[0]?.declaration.kind === 'function' ? declarations.at(-1) : declarations[0];
  return chosen ? typeOfDeclaration(engine, chosen.module, chosen.declaration) : engine.types.unknown;
}

/** On the class, or at one of its definitions, a property is not yet its value. */
function valueOfProperty(engine: Engine, type: Type): Type {
  const accessor = type.kind === 'property' ? type.args[0] : type;
  if (accessor.kind !== 'function' || accessor.of.parameters[0]?.name !== 'self') return type;
  return accessor.of.parameters[1]?.type ?? returnTypeOf(engine, accessor);
}

function chosenAmong(all: readonly FunctionType[], called: readonly FunctionType[] = []): readonly FunctionType[] {
  const chosen = all.filter(({ of }) => of.declaration && called.some((fn) => fn.of.declaration === of.declaration));
  return chosen.length > 0 ? chosen : all;
}

function functionText(engine: Engine, name: string, signatures: readonly FunctionType[]): string {
  return overloadsText(signatures, (fn) => {
    const result = returnTypeOf(engine, fn);
    const node = fn.of.declaration && nodeOf(engine, fn.of.declaration);
    const isAsync = node?.kind === 'FunctionDef' && node.isAsync && isInstanceOf(result, 'types.CoroutineType');
    const shown = printType(engine, isAsync ? result.args.at(-1)! : result);
    return layOut(`${isAsync ? 'async ' : ''}def ${name}`, piecesOf(engine, fn), ` -> ${shown}`);
  });
}

function constructorText(engine: Engine, name: string, cls: Type, called: readonly FunctionType[]): string | undefined {
  const callable = cls.kind === 'class' ? callableOf(engine, cls) : undefined;
  const signatures = callable && chosenAmong(signaturesOf(callable), called);
  return signatures && overloadsText(signatures, (fn) => layOut(`class ${name}`, piecesOf(engine, fn), ''));
}

function overloadsText(signatures: readonly FunctionType[], print: (fn: FunctionType) => string): string {
  const left = signatures.length - MOST_OVERLOADS;
  return [...signatures.slice(0, MOST_OVERLOADS).map(print), ...(left > 0 ? [`# and ${left} more`] : [])].join('\n');
}
