/** What a stub says of one name of a module or a class, and of a class as a whole. */
import type { Declaration, NameSymbol, Scope } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { selfInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { findMember, memberTypeOf } from '../../infer/classes/members.js';
import { resolveImport, resolveReference } from '../../infer/names/resolve.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Argument, ClassDef, Node } from '../../syntax/tree.js';
import { walkOutsideBodies } from '../../syntax/walk.js';
import type { Handle } from '../../types/handle.js';
import { isObject } from '../../types/predicates.js';
import { isMainGuard } from '../loading.js';
import { decoratorLines, functionLines } from './functions.js';
import { indented, isPrivate, type Line, type Page } from './page.js';
import { type Holder, isClassMaker, variableLine } from './variables.js';

/** Python or a checker supplies these, or they are of no use to one. */
const IMPLIED = /^__(?:all|doc|module|path|package|name|file|dict|class|metaclass|qualname|weakref)__$/;

/** The declarations whose names are still there once the module has been imported. */
export function lastingDeclarationsOf(module: Module, { scope, declarations }: NameSymbol): Declaration[] {
  const isPassing = (node: Node): boolean => {
    for (let outer = node.parent; outer && outer !== scope.node; outer = outer.parent)
      if (outer.kind === 'IfBranch' && isMainGuard(module, outer)) return true;
    return node.parent?.kind === 'ExceptHandler' && node.kind === 'Name';
  };
  return declarations.filter((each) => each.scope === scope && !isPassing(each.node));
}

/** Those that `del` removes from a scope. */
export function deletedNamesOf({ node: root }: Scope): Set<string> {
  const names = new Set<string>();
  walkOutsideBodies(root, (node) => {
    if (node.kind === 'Delete') for (const each of node.targets) if (each.kind === 'Name') names.add(each.name);
    return node === root || node.kind !== 'ClassDef';
  });
  return names;
}

/** Where a name is defined in several ways, a class counts before a function, and that before a variable. */
export function definitionLines(page: Page, all: readonly Declaration[], holder?: Holder): Line[] {
  if (all.length === 0 || IMPLIED.test(all[0]!.name)) return [];
  const cls = all.findLast((each) => each.kind === 'class');
  if (cls) return classLines(page, cls.node);
  const functions = all.filter((each) => each.kind === 'function');
  const variables = all.filter((each) => each.kind === 'variable');
  // `size = property(size)` wraps the function.
  const isWrapped = holder && variables.length > 0 && all.at(-1)!.kind === 'variable';
  if (functions.length > 0 && !isWrapped) return functionLines(page, functions);
  if (variables.length > 0) return [variableLine(page, variables, holder)];
  const { kind, node, name } = all[0]!;
  return [{ text: kind === 'typeAlias' ? page.copySpan(node) : `${name}: ${page.incomplete}`, origin: node.start }];
}

function classLines(page: Page, node: ClassDef): Line[] {
  const bases = [...new Set(node.args.flatMap((each) => baseTexts(page, node, each)))];
  const head = `class ${node.name.name}${page.typeParameters(node.typeParameters)}${bases.length > 0 ? `(${bases.join(', ')})` : ''}:`;
  const decorators = decoratorLines(page, node);
  const body = memberLines(page, node);
  const lines = [...decorators, { text: body.length > 0 ? head : `${head} ...` }];
  return [...lines.map((line) => ({ ...line, origin: node.start })), ...indented(body)];
}

function baseTexts(page: Page, node: ClassDef, { name, star, value }: Argument): string[] {
  const { engine, module } = page;
  if (name) return [`${name.name}=${page.copy(value)}`];
  if (star) return star === '*' ? [page.incomplete] : [];
  const type = computedTypeOf(engine, module, value);
  const base = type?.kind === 'class' ? type.of : type;
  if (base && isObject(base)) return [];
  // In `class Parser(Parser)`, the base was imported under the name that the class now has.
  if (value.kind === 'Name' && value.name === node.name.name) {
    const imported = module.bound.moduleScope.symbols
      .get(value.name)
      ?.declarations.find((each) => each.kind === 'import');
    const source = imported && resolveImport(engine, module, imported);
    if (source?.kind !== 'declaration') return [page.incomplete];
    return [page.imported(source.module.name, source.declaration.name, `_${value.name}`)];
  }
  const isNamed = value.kind === 'Name' || value.kind === 'Attribute';
  const origin = isNamed ? resolveReference(engine, module, value) : undefined;
  const isComputed =
    origin?.kind === 'declaration' &&
    origin.declaration.kind === 'variable' &&
    !origin.module.isLibrary &&
    page.doubted.has(node.start);
  if ((isNamed && !isComputed) || value.kind === 'Subscript' || isClassMaker(value)) return [page.copy(value)];
  return [(base?.kind === 'instance' && page.inferred(node.start, node, () => [base])) || page.incomplete];
}

/** A variable for which a library's base class declares a type repeats that declaration. */
function overridingLine(
  page: Page,
  cls: Handle,
  { kind, name, node }: Declaration,
  { at, hasFields }: Holder,
): Line | undefined {
  const { engine } = page;
  const isPlain = kind === 'variable' && !hasFields && !name.startsWith('__');
  const member = isPlain ? findMember(engine, cls, name, { after: cls }) : undefined;
  if (!member?.owner.module.isLibrary || !member.isVariable || !member.isDeclared) return undefined;
  const type =
    page.inferred(node.start, at, () => [memberTypeOf(engine, member, selfInstanceOf(engine, cls))]) ?? page.incomplete;
  return {
    text: `${name}: ${member.isClassVar ? `${page.standard('typing', 'ClassVar')}[${type}]` : type}`,
    origin: node.start,
  };
}

function memberLines(page: Page, node: ClassDef): Line[] {
  const { engine, module } = page;
  const cls = handleOfNode(module, node);
  const scope = module.bound.scopeInside(node);
  const { isEnum, isNamedTuple, isTypedDict } = headerOf(engine, cls);
  const isRecord = isNamedTuple || isTypedDict;
  const hasFields = dataclassOptionsOf(engine, cls) !== undefined || isRecord;
  const holder = { at: node.body.statements[0] ?? node, isEnum, hasFields };
  const isAnnotated = (each: Declaration): boolean => each.kind === 'variable' && each.annotation !== undefined;
  // What the stub of a base says of a variable admits the values of its subclasses.
  const isInherited = (name: string, all: readonly Declaration[]): boolean => {
    const member = name.startsWith('__') ? undefined : findMember(engine, cls, name, { after: cls });
    const isVariable =
      member &&
      !member.owner.module.isLibrary &&
      (!member.symbol || member.symbol.declarations.every(({ kind }) => kind === 'variable'));
    const isOnlyStored = all.every((each) => each.node.kind === 'Attribute');
    return (
      member !== undefined &&
      (isVariable || isOnlyStored) &&
      all.every((each) => each.kind === 'variable' && !each.annotation)
    );
  };

  const deleted = deletedNamesOf(scope);
  const own = [...scope.symbols.values()].filter(({ name }) => !deleted.has(name));
  const storedOf = (name: string): readonly Declaration[] =>
    module.bound.storedAttribute(node, name)?.declarations ?? [];
  const stored = isRecord
    ? []
    : module.bound.storedAttributeNames(node).filter((name) => !scope.symbols.has(name) && !isPrivate(name));
  const members = [
    ...own.map((symbol) => {
      const declarations = lastingDeclarationsOf(module, symbol);
      const isVariable = declarations.length > 0 && declarations.every(({ kind }) => kind === 'variable');
      return isVariable && !isEnum ? [...declarations, ...storedOf(symbol.name)] : declarations;
    }),
    ...stored.map(storedOf),
  ].filter((all) => all.length > 0 && !isInherited(all[0]!.name, all));

  const outer = page.hidden;
  page.hidden = new Set(stored);
  const isField = (all: readonly Declaration[]): boolean => hasFields && all.some(isAnnotated);
  const describe = (all: readonly Declaration[]): Line[] => {
    const isStored = all[0]!.node.kind === 'Attribute';
    if (isRecord && all[0]!.kind === 'variable' && !isField(all)) return [];
    const overriding = all.some(isAnnotated) ? undefined : overridingLine(page, cls, all[0]!, holder);
    if (overriding) return [overriding];
    return definitionLines(page, all, isStored ? { ...holder, isEnum: false } : holder);
  };
  const written = new Map<readonly Declaration[], Line[]>();
  for (const all of members) if (!isPrivate(all[0]!.name) || isField(all)) written.set(all, describe(all));
  // A private member is kept if another's line names it.
  for (const all of members)
    if (!written.has(all) && all[0]!.node.kind !== 'Attribute' && page.used.has(all[0]!.name))
      written.set(all, describe(all));
  page.hidden = outer;
  const isLate = (all: readonly Declaration[]): boolean => all[0]!.node.kind === 'Attribute';
  const firstMethod = members.findIndex((all) => all[0]!.kind === 'function');
  const split = firstMethod < 0 || hasFields ? members.length : firstMethod;
  const [head, rest] = [members.slice(0, split), members.slice(split)];
  return [...head, ...rest.filter(isLate), ...rest.filter((all) => !isLate(all))].flatMap(
    (all) => written.get(all) ?? [],
  );
}
