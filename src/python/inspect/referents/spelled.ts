/**
 * Uses that only a library's conventions make uses: `replace(point, x=1)`, `setattr(point, "x", 1)` and
 * `patch("shapes.Point.x")`. References and renames follow whatever these functions find.
 */
import { computedTypeOf } from '../../infer/answers.js';
import { standardNameOf } from '../../infer/names/resolve.js';
import { handleOf } from '../../program/handles.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import type { Referent } from '../../program/referent.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import { isSuperCall, lastNameOf } from '../../syntax/idioms.js';
import type * as tree from '../../syntax/tree.js';
import { inModule } from './imports.js';
import { ofClassMember, ofMember, ofMemberOn } from './members.js';
import { ofModule, ofSymbol, type Search } from './names.js';

/** A keyword that names a field of the value which the call copies. */
export function ofSpelledKeyword(search: Search, module: Module, call: tree.Call, name: string): Referent[] {
  const { callee, args } = call;
  if (!/^_?_?replace(?:__)?$/.test(lastNameOf(callee))) return [];
  const isFunction = /^(?:dataclasses|copy)\.replace$/.test(standardNameOf(search.engine, module, callee) ?? '');
  const isMethod = callee.kind === 'Attribute' && callee.member.name !== 'replace';
  const copied = isFunction ? args[0]?.value : isMethod ? callee.value : undefined;
  const isOwnMethod =
    isMethod &&
    ofMemberOn(search, module, callee.value, callee.member.name, 'itself').some((each) => !each.module.isLibrary);
  return copied && !isOwnMethod ? ofMemberOn(search, module, copied, name, 'itself') : [];
}

/** A string that names an attribute. Undefined if it is in no such place. */
export function ofSpelledString(search: Search, module: Module, node: tree.StringLiteral): Referent[] | undefined {
  const holder = holderNamedBy(node);
  if (!holder) return undefined;
  if (!isSuperCall(holder)) return ofMemberOn(search, module, holder, node.value, 'itself');
  const receiver = enclosingFunction(holder)?.parameters[0];
  const type = receiver && computedTypeOf(search.engine, module, receiver.name);
  return type ? ofMember(search, type, node.value) : [];
}

/** A name that is only a part of a string or of a keyword, and lies at `span` of the file. */
export function ofSpelledPart(
  search: Search,
  module: Module,
  node: tree.StringLiteral | tree.Identifier,
  span: tree.Span,
): Referent[] {
  if (node.kind !== 'String') return [];
  if (!isImportPath(node)) return ofTemplateField(search, module, node, span);
  const start = module.text.indexOf(node.value, node.start);
  const [first, ...rest] = module.text.slice(start, span.end).split('.');
  if (start < 0 || start > span.start || /\w/.test(module.text[span.end] ?? '')) return [];
  return rest.reduce(
    (holders, name) => holders.flatMap((holder) => partOf(search, holder, name)),
    ofModule(importFrom(search.engine, module, { leadingDots: 0, nameParts: [first!] })),
  );
}

/** Whether a string is a dotted name that will be imported. */
export function isImportPath({ parent, value }: tree.StringLiteral): boolean {
  const call = parent?.kind === 'Argument' ? parent.parent : undefined;
  if (call?.kind !== 'Call' || call.args[0] !== parent || !/^\w+(?:\.\w+)*$/.test(value)) return false;
  const name = lastNameOf(call.callee);
  if (name === 'patch' || name === 'setattr' || name === 'delattr') return value.includes('.');
  return name === 'import_module' || name === 'find_spec' || isPatch(call.callee);
}

/** The value whose attribute a string names: `x` in `getattr(x, "a")`, `x.__setattr__("a", 1)` and `vars(x)["a"]`. */
export function holderNamedBy(node: tree.Expression): tree.Expression | undefined {
  const { parent } = node;
  if (parent?.kind === 'Subscript' && parent.index === node) return ownerOfNamespace(parent.value);
  const call = parent?.kind === 'Argument' && !parent.name ? parent.parent : undefined;
  if (call?.kind !== 'Call') return undefined;
  const { callee, args } = call;
  const name = lastNameOf(callee);
  const arity = /^__(?:set|del|get)attr(?:ibute)?__$/.test(name) ? (name === '__setattr__' ? 2 : 1) : undefined;
  if (callee.kind === 'Attribute' && args[0] === parent) {
    if (args.length === arity) return callee.value;
    return /^(?:get|pop|setdefault)$/.test(name) ? ownerOfNamespace(callee.value) : undefined;
  }
  const takesName =
    /^(?:get|has|set|del)attr$/.test(name) || args.length - 1 === arity || (name === 'object' && isPatch(callee));
  return takesName && args[1] === parent && args[0]!.value.kind !== 'String' ? args[0]!.value : undefined;
}

/** The `x` of `x.__dict__` and `vars(x)`. */
export function ownerOfNamespace(node: tree.Node): tree.Expression | undefined {
  if (node.kind === 'Attribute') return node.member.name === '__dict__' ? node.value : undefined;
  return node.kind === 'Call' && lastNameOf(node.callee) === 'vars' ? node.args[0]?.value : undefined;
}

/** The text of `"{size}".format(**locals())` or `"%(size)s" % globals()`, given the call of `locals` or `globals`. */
export function templateFilledBy(call: tree.Node): tree.StringLiteral | undefined {
  const { parent } = call;
  const method =
    parent?.kind === 'Argument' && parent.star === '**' && parent.parent?.kind === 'Call'
      ? parent.parent.callee
      : undefined;
  const isFormat = method?.kind === 'Attribute' && method.member.name === 'format';
  const text = isFormat ? method.value : parent?.kind === 'Binary' && parent.operator === '%' ? parent.left : undefined;
  return text?.kind === 'String' ? text : undefined;
}

function ofTemplateField(
  search: Search,
  module: Module,
  node: tree.StringLiteral,
  { start, end }: tree.Span,
): Referent[] {
  const { parent } = node;
  const call = parent?.kind === 'Attribute' && parent.parent?.kind === 'Call' ? parent.parent : undefined;
  const source = parent?.kind === 'Binary' ? parent.right : call?.args.at(-1)?.value;
  const opening = module.text.slice(node.start, start);
  const isField = call ? /\{*$/.exec(opening)![0].length % 2 === 1 : opening.endsWith('%(');
  if (source?.kind !== 'Call' || templateFilledBy(source) !== node || !isField || /\w/.test(module.text[end] ?? ''))
    return [];
  const { bound } = module;
  const scope = lastNameOf(source) === 'globals' ? bound.moduleScope : bound.scopeAround(node);
  const name = module.text.slice(start, end);
  const symbol =
    source.args.length === 0 && /^(?:globals|locals|vars)$/.test(lastNameOf(source))
      ? scope.symbols.get(name)
      : undefined;
  return symbol ? ofSymbol(search, { module, symbol }) : [];
}

/** `patch.object`, `patch.dict` and `patch.multiple`. */
function isPatch(callee: tree.Expression): boolean {
  return callee.kind === 'Attribute' && lastNameOf(callee.value) === 'patch';
}

function partOf(search: Search, holder: Referent, name: string): Referent[] {
  if (holder.kind === 'module') return inModule(search, holder.module, name);
  const { module, declaration } = holder;
  if (declaration.kind === 'class') return ofClassMember(search, handleOf(module, declaration), name);
  const type = declaration.kind === 'variable' ? computedTypeOf(search.engine, module, declaration.node) : undefined;
  return type ? ofMember(search, type, name) : [];
}
