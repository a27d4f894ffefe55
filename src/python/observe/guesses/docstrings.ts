/** The types that a docstring gives, in the styles of Sphinx, Google and NumPy. */

import { defaultInstanceOf } from '../../infer/classes/generics.js';
import { lookUpName } from '../../infer/names/lookup.js';
import { resolveSymbol } from '../../infer/names/resolve.js';
import { homogeneousTuple, noneType, standardClass, standardInstance, tupleOf } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import { handleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { docstringNodeOf, docstringOf } from '../../syntax/docstring.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import type { FunctionDef, Node, Parameter } from '../../syntax/tree.js';
import { instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';
import { type Clue, guess } from '../evidence.js';
import { classesNamed } from '../families.js';
import { isTelling, merge } from '../merge.js';
import { importedClassesOf } from './members.js';

const IN_WORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    string: 'str',
    unicode: 'str',
    basestring: 'str',
    integer: 'int',
    boolean: 'bool',
    dictionary: 'dict',
    List: 'list',
    Dict: 'dict',
    Set: 'set',
    Tuple: 'tuple',
  }),
);
/** Longer is prose. */
const LONGEST_TYPE = 120;

export function documentedTypeOf(engine: Engine, module: Module, { name: { name }, parent }: Parameter): Clue[] {
  if (parent?.kind !== 'FunctionDef') return [];
  const patterns = [
    `^ *[:@]type ${name}:[ \\t]*(.+)`,
    `^ *:param ([^:\\n]+) ${name}:`,
    `^ *${name} \\((.+?)\\):`,
    `^ *${name} : (.+)`,
  ].map((source) => new RegExp(source, 'm'));
  const cls = parent.name.name === '__init__' ? classOfMethod(parent) : undefined;
  return [parent, ...(cls ? [cls] : [])].flatMap((holder) => documentedIn(engine, module, holder, patterns));
}

export function documentedResultOf(engine: Engine, module: Module, node: FunctionDef): Clue[] {
  const patterns = [
    /^ *[:@]rtype:[ \t]*(.+)/m,
    /^ *Returns:\n\s+([^:\n]+):/m,
    /^ *Returns\n\s*-+\n\s*(?:\w+ : )?(.+)/m,
  ];
  return documentedIn(engine, module, node, patterns);
}

function documentedIn(engine: Engine, module: Module, holder: Node, patterns: readonly RegExp[]): Clue[] {
  const docstring = docstringOf(holder) ?? '';
  const written = patterns.map((pattern) => pattern.exec(docstring)?.[1]).find(Boolean);
  if (!written || written.length > LONGEST_TYPE) return [];
  const type = typeWritten(
    engine,
    module,
    written.replace(/:\w+:(?:\w+:)?|[CL]\{|[`~}]|,\s*(optional|default).*|\.$/g, ''),
  );
  return isTelling(type) ? [guess('docstring', { module, node: docstringNodeOf(holder)! }, type, written)] : [];
}

/** `Node`, `list of str`, `dict[str, Node]`, `str or None`. */
function typeWritten(engine: Engine, module: Module, text: string): Type {
  const inner = (part: string): Type => typeWritten(engine, module, part);
  const alternatives = splitOutsideBrackets(text, /^(\||\sor\s|,)/);
  if (alternatives.length > 1) return merge(engine, alternatives.map(inner));
  const [, path = '', bracketed, after] =
    /^\s*(?:an? )?\.?([\w.]+)(?: instance| object)?\s*(?:[[(](.*)[\])]|of (.+))?\s*$/.exec(text) ?? [];
  const name = path.split('.').at(-1)!;
  const args = splitOutsideBrackets(bracketed ?? after ?? '', /^,/)
    .filter(Boolean)
    .map(inner);
  if (name === 'None') return noneType(engine);
  if (name === 'Optional' || name === 'Union')
    return merge(engine, name === 'Union' ? args : [...args, noneType(engine)]);
  if (/^(iterable|sequence|iterator)$/i.test(name)) {
    const protocol = `typing.${name[0]!.toUpperCase()}${name.slice(1).toLowerCase()}`;
    return standardInstance(engine, protocol, [merge(engine, args)]);
  }
  const cls = name ? classNamed(engine, module, name) : undefined;
  if (!cls) return engine.types.unknown;
  if (cls.standardName === 'builtins.tuple' && args.length > 0)
    return after ? homogeneousTuple(engine, args[0]!) : tupleOf(engine, args);
  const bare = defaultInstanceOf(engine, cls);
  return args.length > 0 && args.length === bare.args.length ? instanceOf(engine, cls, args) : bare;
}

function classNamed(engine: Engine, module: Module, name: string): Handle | undefined {
  const builtin = IN_WORDS.get(name) ?? IN_WORDS.get(name.replace(/s$/, ''));
  if (builtin) return standardClass(engine, `builtins.${builtin}`);
  const located = lookUpName(engine, module, module.bound.moduleScope, name);
  const found = located && resolveSymbol(engine, located);
  if (found?.kind === 'declaration' && found.declaration.kind === 'class')
    return handleOf(found.module, found.declaration);
  const [only, other] = classesNamed(engine, module, name);
  return other ? undefined : (only ?? importedClassesOf(engine, module).find((cls) => cls.name === name));
}

function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const parts = [''];
  for (let [at, depth] = [0, 0]; at < text.length; at++) {
    const character = text[at]!;
    depth += Number('[('.includes(character)) - Number('])'.includes(character));
    const found = depth === 0 ? separator.exec(text.slice(at))?.[0] : undefined;
    if (found) at += found.length - 1;
    parts.push(...(found ? [''] : [parts.pop() + character]));
  }
  return parts;
}
