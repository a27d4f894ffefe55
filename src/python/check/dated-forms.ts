/** Ways of writing types that Python has since replaced. */

import { report } from '../infer/context.js';
import { moduleImportedBy } from '../infer/names/lookup.js';
import { resolveReference, standardNameOf } from '../infer/names/resolve.js';
import type { Module } from '../program/module.js';
import type { PythonVersion } from '../syntax/target.js';
import type { Attribute, Expression, FunctionDef, Name, Statement } from '../syntax/tree.js';
import type { Checker } from './checker.js';

export function checkTypeComments(cx: Checker, node: Statement): void {
  if (!cx.module.file.source.hasTypeComments) return;
  // The target of a `for` or a `with` cannot be annotated.
  const comment =
    node.kind === 'Assign' ? node.typeComment : node.kind === 'FunctionDef' ? commentInSignature(node) : undefined;
  if (comment) report(cx, 'reportTypeCommentUsage', comment, 'Type comments are deprecated; use an annotation');
}

function commentInSignature({ parameters, returns, body }: FunctionDef): Expression | undefined {
  if (returns && returns.start >= body.start) return returns;
  return parameters.find(({ annotation, end }) => annotation && annotation.start >= end)?.annotation;
}

const BUILTIN_ALIASES = /^(?:List|Dict|Set|FrozenSet|Tuple|Type)$/;
const COLLECTION_ALIASES = /^(?:Deque|DefaultDict|OrderedDict|Counter|ChainMap)$/;
const ABSTRACT_ALIASES =
  /^(?:(?:Async)?(?:Iterable|Iterator|Generator)|(?:Mutable)?(?:Mapping|Sequence)|MutableSet|(?:Keys|Items|Values|Mapping)View|Awaitable|Coroutine|Reversible|Container|Collection|Callable)$/;

/** Under `deprecateTypingAliases`, the names of `typing` that PEP 585 and PEP 604 made needless. */
export function checkTypingAlias(cx: Checker, node: Name | Attribute): void {
  if (!cx.policy.switches.deprecateTypingAliases) return;
  const name = standardNameOf(cx.engine, cx.module, node)?.match(/^typing\.(\w+)$/)?.[1];
  const successor = name && isTakenFromTyping(cx, node) && successorOf(name, cx.engine.target.version);
  if (successor) report(cx, 'reportDeprecated', node, `"typing.${name}" is deprecated; use "${successor}"`);
}

function successorOf(name: string, version: PythonVersion): string | undefined {
  if (version >= 310 && (name === 'Union' || name === 'Optional')) return name === 'Union' ? '|' : '| None';
  if (version < 309) return undefined;
  if (BUILTIN_ALIASES.test(name)) return name.toLowerCase();
  if (COLLECTION_ALIASES.test(name)) return `collections.${/^De/.test(name) ? name.toLowerCase() : name}`;
  if (name === 'AbstractSet') return 'collections.abc.Set';
  return ABSTRACT_ALIASES.test(name) ? `collections.abc.${name}` : undefined;
}

/** The stubs declare the classes of `collections.abc` in `typing`, so only the import tells which was meant. */
function isTakenFromTyping({ engine, module }: Checker, node: Name | Attribute): boolean {
  const isTyping = (source: Module | undefined): boolean => /^typing(?:_extensions)?$/.test(source?.name ?? '');
  if (node.kind === 'Attribute') {
    const owner = resolveReference(engine, module, node.value);
    return owner.kind === 'module' && isTyping(owner.module);
  }
  const statement = module.bound.lookUpFrom(node, node.name)?.declarations[0]?.node.parent;
  return statement?.kind === 'ImportFrom' && isTyping(moduleImportedBy(engine, module, statement));
}
