/** What a name in the code refers to: declarations, followed through imports, or modules. */
import type { Declaration, ImportDeclaration, NameSymbol } from '../binding/scope.js';
import { unfold } from '../infer/annotations/aliases.js';
import { calledSignaturesOf, computedTypeOf, expectedTypeOf } from '../infer/answers.js';
import { callableOf } from '../infer/calls/callable.js';
import { nominalInstanceOf, valuesOfVariable } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { findMember, type MemberSearch, writtenMemberOf } from '../infer/classes/members.js';
import { enclosingBody, enclosingClass } from '../infer/enclosing.js';
import { type Engine, importFrom } from '../infer/engine.js';
import { declarationOf, handleOfNode, moduleOf, nodeOf } from '../infer/handles.js';
import type { Module } from '../infer/module.js';
import { exportedSymbol, type Located, lookUpName, moduleImportedBy } from '../infer/names/lookup.js';
import { locateName, resolveImport, resolveReference } from '../infer/names/resolve.js';
import type * as tree from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { isInstanceOf, signaturesOf } from '../types/predicates.js';
import type { FunctionType, Type } from '../types/type.js';
import { membersOf } from '../types/union.js';

export type Referent = DeclaredReferent | { readonly kind: 'module'; readonly module: Module };

export interface DeclaredReferent {
  readonly kind: 'declaration';
  readonly module: Module;
  /** An import only if it could not be followed, or if the caller asked to stop at aliases. */
  readonly declaration: Declaration;
}

/** A string can be a reference too: in `__all__`, in `__slots__`, in `getattr`, or as the key of a TypedDict. */
export type Reference = tree.Name | tree.Identifier | tree.StringLiteral;

/** How far to follow `from a import b as c` from a use of `c`: to the declaration of `b`, or only to that of `c`. */
export type Reach = 'origin' | 'alias';

interface Search {
  readonly engine: Engine;
  readonly reach: Reach;
  /** The imports being followed, which may form a ring. */
  readonly open: Set<Declaration>;
}

/** Every declaration of the symbol that a node names, in source order. A member of a union may be several symbols. */
export function referentsOf(engine: Engine, module: Module, node: Reference, reach: Reach = 'origin'): Referent[] {
  const search = { engine, reach, open: new Set<Declaration>() };
  if (node.kind === 'Name') return distinct(ofName(search, module, node));
  return distinct(node.kind === 'String' ? ofString(search, module, node) : ofIdentifier(search, module, node));
}

export function referentsOfSymbol(engine: Engine, located: Located): Referent[] {
  return distinct(ofSymbol({ engine, reach: 'origin', open: new Set() }, located));
}

/** What `receiver.name` refers to. The receiver may be a module, a class object or a union. */
export function referentsOfMember(engine: Engine, receiver: Type, name: string): Referent[] {
  return distinct(ofMember({ engine, reach: 'origin', open: new Set() }, receiver, name));
}

/** What `module.name` refers to. */
export function referentsInModule(engine: Engine, module: Module, name: string): Referent[] {
  return distinct(inModule({ engine, reach: 'origin', open: new Set() }, module, name));
}

/** The declarations of a member in one class's own body and methods. */
export function referentsInClass(engine: Engine, cls: Handle, name: string): DeclaredReferent[] {
  const { symbol, stored } = writtenMemberOf(engine, cls, name) ?? {};
  return [...(symbol?.declarations ?? []), ...(stored?.declarations ?? [])].map((each) =>
    declared(moduleOf(cls), each),
  );
}

/** The declaration of a class, a function, an alias or a type variable. */
export function referentOfHandle(engine: Engine, handle: Handle): DeclaredReferent | undefined {
  const module = moduleOf(handle);
  const statement = handle.anchor.kind === 'node' ? nodeOf(engine, handle)?.parent : undefined;
  // `Point = namedtuple(...)` is declared by its target.
  const declaration =
    declarationOf(engine, handle) ??
    (statement?.kind === 'Assign' ? module.bound.declarationAt(statement.targets[0]!) : undefined);
  return declaration && declared(module, declaration);
}

/** The node that spells a declaration's name. */
export function nameNodeOf({ node }: Declaration): tree.Name | tree.Identifier {
  if (node.kind === 'Name') return node;
  if (node.kind === 'Attribute') return node.member;
  return node.kind === 'ImportAlias' ? (node.asName ?? node.parts[0]!) : node.name;
}

/** The class of which a declaration is a member: in its body, or as `self.x` in a method. */
export function ownerOf({ module, declaration: { node, scope } }: DeclaredReferent): Handle | undefined {
  const owner = node.kind === 'Attribute' ? enclosingClass(node) : scope.kind === 'class' ? scope.node : undefined;
  return owner?.kind === 'ClassDef' ? handleOfNode(module, owner) : undefined;
}

/** The same object for the same referent, until its file is edited. */
export function identityOf(referent: Referent): object {
  return referent.kind === 'module' ? referent.module : referent.declaration;
}

export function distinct<R extends Referent>(referents: readonly R[]): R[] {
  if (referents.length < 2) return referents.slice();
  return [...new Map(referents.map((referent) => [identityOf(referent), referent])).values()];
}

export function declared(module: Module, declaration: Declaration): DeclaredReferent {
  return { kind: 'declaration', module, declaration };
}

function ofModule(module: Module | undefined): Referent[] {
  return module ? [{ kind: 'module', module }] : [];
}

function ofName(search: Search, module: Module, node: tree.Name): Referent[] {
  const { engine } = search;
  const { bound } = module;
  if (bound.declarationAt(node)) return ofDeclaringNode(search, module, node);
  const located = locateName(engine, module, node);
  if (located) return ofSymbol(search, located);
  return module.location.isPackage ? ofModule(importFrom(engine, module, node.name)) : [];
}

function ofDeclaringNode(search: Search, module: Module, node: tree.Node): Referent[] {
  const declaration = module.bound.declarationAt(node);
  if (!declaration) return [];
  const own = declared(module, declaration);
  const symbol = module.bound.lookUp(declaration.scope, declaration.name);
  const ofSameSymbol = symbol ? ofSymbol(search, { module, symbol }) : [];
  const stored = symbol?.scope.kind === 'class' ? referentsInClass(search.engine, ownerOf(own)!, symbol.name) : [];
  const storedOnly = stored.filter((each) => each.declaration.node.kind === 'Attribute');
  // No symbol lists a declaration that a static test rules out.
  return [...ofSameSymbol, ...storedOnly, ...(symbol?.declarations.includes(declaration) ? [] : [own])];
}

function ofIdentifier(search: Search, module: Module, node: tree.Identifier): Referent[] {
  const { engine } = search;
  const parent = node.parent!;
  switch (parent.kind) {
    case 'Attribute':
      return ofAttribute(search, module, parent);
    case 'Argument':
      return ofKeyword(search, module, parent.parent!, node.name);
    case 'ClassPattern':
      return ofMemberOn(search, module, parent.className, node.name, 'instances');
    case 'ModulePath':
      return ofModulePart(engine, module, parent.leadingDots, parent.parts, node);
    case 'ImportAlias':
      return ofImportedName(search, module, parent, node);
    case 'Global':
    case 'Nonlocal': {
      const located = lookUpName(engine, module, module.bound.scopeAround(parent), node.name);
      return located ? ofSymbol(search, located) : [];
    }
    default:
      return ofDeclaringNode(search, module, parent);
  }
}

function ofSymbol(search: Search, { module, symbol }: Located): Referent[] {
  const referents: Referent[] = [];
  for (const declaration of symbol.declarations) {
    if (declaration.kind === 'import') referents.push(...ofImport(search, module, declaration));
    else referents.push(declared(module, declaration));
  }
  return referents;
}

// Imports

interface ImportLink {
  readonly module: Module;
  readonly declaration: ImportDeclaration;
}

function ofImport(search: Search, importer: Module, first: ImportDeclaration): Referent[] {
  const { module, declaration } = lastLinkOf(search, { module: importer, declaration: first });
  if (stopsAt(search, declaration)) return [declared(module, declaration)];
  if (search.open.has(declaration)) return [];
  search.open.add(declaration);
  const found = ofImportTarget(search, module, declaration);
  search.open.delete(declaration);
  return found.length > 0 ? found : [declared(module, declaration)];
}

function stopsAt({ reach }: Search, { node: { asName, parts } }: ImportDeclaration): boolean {
  return reach === 'alias' && asName !== undefined && asName.name !== parts.at(-1)?.name;
}

/** Modules that only hand a name on are passed in a loop, as a chain of them can be longer than the stack is deep. */
function lastLinkOf(search: Search, first: ImportLink): ImportLink {
  const passed = new Set<Declaration>();
  let link = first;
  while (!stopsAt(search, link.declaration) && !passed.has(link.declaration)) {
    passed.add(link.declaration);
    const { parent, parts } = link.declaration.node;
    const source = parent?.kind === 'ImportFrom' ? moduleImportedBy(search.engine, link.module, parent) : undefined;
    // In a package, the name may also be a submodule.
    const next =
      source && !source.location.isPackage && parts[0] && exportedSymbol(search.engine, source, parts[0].name);
    if (!next) break;
    const [declaration, other] = next.symbol.declarations;
    if (declaration?.kind !== 'import' || other) break;
    link = { module: next.module, declaration };
  }
  return link;
}

function ofImportTarget(search: Search, module: Module, declaration: ImportDeclaration): Referent[] {
  const { parent, parts } = declaration.node;
  if (parent?.kind !== 'ImportFrom') {
    const resolution = resolveImport(search.engine, module, declaration);
    return resolution.kind === 'module' ? [resolution] : [];
  }
  const source = moduleImportedBy(search.engine, module, parent);
  return source && parts[0] ? inModule(search, source, parts[0].name) : [];
}

function ofImportedName(search: Search, module: Module, alias: tree.ImportAlias, node: tree.Identifier): Referent[] {
  const declaration = module.bound.declarationAt(alias);
  if (node !== alias.asName && alias.parent?.kind === 'Import')
    return ofModulePart(search.engine, module, 0, alias.parts, node);
  if (declaration?.kind !== 'import') return [];
  const isBoundName = node === nameNodeOf(declaration);
  return isBoundName ? ofImport(search, module, declaration) : ofImportTarget(search, module, declaration);
}

function ofModulePart(
  engine: Engine,
  importer: Module,
  leadingDots: number,
  parts: readonly tree.Identifier[],
  last: tree.Identifier,
): Referent[] {
  const nameParts = parts.slice(0, parts.indexOf(last) + 1).map(({ name }) => name);
  return ofModule(importFrom(engine, importer, { leadingDots, nameParts }));
}

function inModule(search: Search, module: Module, name: string): Referent[] {
  const located = exportedSymbol(search.engine, module, name);
  const found = located ? ofSymbol(search, located) : [];
  const isFollowed = (referent: Referent): boolean =>
    referent.kind === 'module' || referent.declaration.kind !== 'import' || !!referent.declaration.node.asName;
  const submodule = found.some(isFollowed) ? undefined : importFrom(search.engine, module, name);
  return submodule ? ofModule(submodule) : found;
}

// Members

function ofAttribute(search: Search, module: Module, node: tree.Attribute): Referent[] {
  const { value, member } = node;
  const isSuper = value.kind === 'Call' && value.callee.kind === 'Name' && value.callee.name === 'super';
  const inherited = isSuper ? ofSuperMember(search, module, value, member.name) : [];
  return inherited.length > 0 ? inherited : ofMemberOn(search, module, value, member.name, 'itself');
}

function ofSuperMember(search: Search, module: Module, call: tree.Call, name: string): Referent[] {
  const classNode = enclosingClass(call);
  if (!classNode) return [];
  const cls = handleOfNode(module, classNode);
  const named = call.args[0] && computedTypeOf(search.engine, module, call.args[0].value);
  const after = named?.kind === 'class' && named.of.kind === 'instance' ? named.of.of : cls;
  return ofClassMember(search, cls, name, { after });
}

function ofMemberOn(
  search: Search,
  module: Module,
  holder: tree.Expression,
  name: string,
  on: 'itself' | 'instances',
): Referent[] {
  const { engine } = search;
  const type = computedTypeOf(engine, module, holder);
  const receiver = on === 'instances' && type?.kind === 'class' ? type.of : type;
  const found = receiver ? ofMember(search, receiver, name) : [];
  if (found.length > 0) return found;
  // Code that cannot run has no types, but its dotted names still mean something.
  const resolution = resolveReference(engine, module, holder);
  if (resolution.kind === 'module') return inModule(search, resolution.module, name);
  const node = resolution.kind === 'declaration' ? resolution.declaration.node : undefined;
  const classNode = node?.kind === 'Parameter' && isReceiver(node) ? enclosingClass(node) : node;
  return classNode?.kind === 'ClassDef' && resolution.kind === 'declaration'
    ? ofClassMember(search, handleOfNode(resolution.module, classNode), name)
    : [];
}

function isReceiver({ name }: tree.Parameter): boolean {
  return name.name === 'self' || name.name === 'cls';
}

function ofMember(search: Search, receiver: Type, name: string): Referent[] {
  const { engine } = search;
  return membersOf(unfold(engine, receiver)).flatMap((type): Referent[] => {
    if (type.kind === 'typeVar') return ofMember(search, valuesOfVariable(engine, type), name);
    let own: Referent[] = [];
    if (type.kind === 'module') own = inModule(search, moduleOf(type.of), name);
    if (type.kind === 'class') own = ofMember(search, type.of, name);
    const instance = own.length > 0 ? undefined : nominalInstanceOf(engine, type);
    return instance ? ofClassMember(search, instance.of, name) : own;
  });
}

function ofClassMember(search: Search, cls: Handle, name: string, where: MemberSearch = {}): Referent[] {
  const { engine } = search;
  const member = findMember(engine, cls, name, where);
  // What the engine makes of a field, such as an enum's member, stands in for the declaration that was written.
  const owners = member && !member.synthesized ? [member.owner] : headerOf(engine, cls).mro.map(({ of }) => of);
  const candidates = member?.synthesized ? owners.slice(owners.indexOf(member.owner)) : owners;
  for (const owner of where.after && !member ? [] : candidates) {
    const written = writtenMemberOf(engine, owner, name);
    const symbols = [written?.symbol, written?.stored].filter((each): each is NameSymbol => each !== undefined);
    if (written) return symbols.flatMap((symbol) => ofSymbol(search, { module: moduleOf(owner), symbol }));
  }
  return [];
}

// Keywords and strings

function ofKeyword(search: Search, module: Module, holder: tree.Node, name: string): Referent[] {
  const { engine } = search;
  if (holder.kind === 'ClassDef') {
    const cls = handleOfNode(module, holder);
    return ofClassMember(search, cls, '__init_subclass__', { after: cls }).flatMap((hook) =>
      hook.kind === 'declaration' ? ofParameter(hook.module, hook.declaration.node, name) : [],
    );
  }
  if (holder.kind !== 'Call' || module.bound.isRuledOut(holder)) return [];
  const ofSignatures = (signatures: readonly FunctionType[]): Referent[] =>
    signatures.flatMap((signature) => ofKeywordIn(search, signature, name));
  const called = ofSignatures(calledSignaturesOf(engine, module, holder));
  if (called.length > 0) return called;
  return membersOf(typeTakingKeywords(engine, module, holder) ?? engine.types.unknown).flatMap((callee) => {
    const callable = callableOf(engine, callee);
    const parameters = callable ? ofSignatures(signaturesOf(callable)) : [];
    if (parameters.length > 0 || callee.kind !== 'class') return parameters;
    // The parameters of a dataclass, a NamedTuple or a TypedDict are its fields.
    return ofMember(search, callee.of, name).filter(
      (field) => field.kind === 'declaration' && field.declaration.kind === 'variable' && field.declaration.annotation,
    );
  });
}

/** The keywords of `partial(f, size=1)` are those of `f`. */
function typeTakingKeywords(engine: Engine, module: Module, { callee, args: [first] }: tree.Call): Type | undefined {
  const type = computedTypeOf(engine, module, callee);
  const isPartial = type?.kind === 'class' && isInstanceOf(type.of, 'functools.partial');
  return isPartial && first ? computedTypeOf(engine, module, first.value) : type;
}

function ofKeywordIn(search: Search, { of: { declaration, parameters } }: FunctionType, name: string): Referent[] {
  const named = declaration ? ofParameter(moduleOf(declaration), nodeOf(search.engine, declaration), name) : [];
  const unpacked = parameters.find(({ form, isUnpacked }) => form === 'keywords' && isUnpacked);
  return named.length === 0 && unpacked ? ofMember(search, unpacked.type, name) : named;
}

function ofParameter(module: Module, fn: tree.Node | undefined, name: string): Referent[] {
  const takesKeyword = ({ form, name: own }: tree.Parameter): boolean =>
    own.name === name && (form === 'standard' || form === 'keywordOnly');
  const parameter = fn?.kind === 'FunctionDef' ? fn.parameters.find(takesKeyword) : undefined;
  const declaration = parameter && module.bound.declarationAt(parameter);
  return declaration ? [declared(module, declaration)] : [];
}

function ofString(search: Search, module: Module, node: tree.StringLiteral): Referent[] {
  const { engine } = search;
  if (module.bound.dunderAll?.some((step) => 'names' in step && step.names.includes(node)))
    return inModule(search, module, node.value);
  const classNode = classListing(node);
  if (classNode) return ofClassMember(search, handleOfNode(module, classNode), node.value);
  const named = ofNamingArgument(search, module, node);
  if (named) return named;
  const keyed = typeKeyedBy(engine, module, node);
  const isTypedDict = (type: Type): boolean => type.kind === 'instance' && headerOf(engine, type.of).isTypedDict;
  const typedDicts = keyed ? membersOf(unfold(engine, keyed)).filter(isTypedDict) : [];
  return typedDicts.flatMap((typedDict) => ofMember(search, typedDict, node.value));
}

const SELF_NAMING =
  /^(?:TypeVar|TypeVarTuple|ParamSpec|NewType|TypeAliasType|NamedTuple|namedtuple|TypedDict|(?:Int|Str)?Enum|(?:Int)?Flag|[Ss]entinel)$/;

/** The strings of `T = TypeVar("T")` and `hasattr(shape, "area")`. */
function ofNamingArgument(search: Search, module: Module, node: tree.StringLiteral): Referent[] | undefined {
  const call = node.parent?.kind === 'Argument' ? node.parent.parent : undefined;
  if (call?.kind !== 'Call') return undefined;
  const { callee, args, parent } = call;
  const name = callee.kind === 'Name' ? callee.name : callee.kind === 'Attribute' ? callee.member.name : '';
  if (callee.kind === 'Name' && /^(?:get|has|set|del)attr$/.test(name) && args[1]?.value === node)
    return ofMemberOn(search, module, args[0]!.value, node.value, 'itself');
  const target = parent?.kind === 'Assign' ? parent.targets[0] : undefined;
  const namesTarget = target?.kind === 'Name' && target.name === node.value && args[0]?.value === node;
  return namesTarget && SELF_NAMING.test(name) ? ofName(search, module, target) : undefined;
}

/** The class whose `__slots__` or `__match_args__` holds a string. */
function classListing({ parent }: tree.StringLiteral): tree.ClassDef | undefined {
  const statement = parent?.kind === 'Tuple' || parent?.kind === 'List' ? parent.parent : parent;
  const target = statement?.kind === 'Assign' ? statement.targets[0] : undefined;
  const body = target?.kind === 'Name' && /^__(slots|match_args)__$/.test(target.name) && enclosingBody(target);
  return body && body.kind === 'ClassDef' ? body : undefined;
}

/** The type of `d` in `d["key"]`, `d.get("key")` and `"key" in d`, or what is expected of `{"key": ...}`. */
function typeKeyedBy(engine: Engine, module: Module, node: tree.StringLiteral): Type | undefined {
  const { parent } = node;
  if (module.bound.isRuledOut(node)) return undefined;
  if (parent?.kind === 'Subscript' && parent.index === node) return computedTypeOf(engine, module, parent.value);
  if (parent?.kind === 'DictEntry' && parent.key === node) return expectedTypeOf(engine, module, parent.parent!);
  if (parent?.kind === 'Compare' && parent.operands[0] === node && parent.operators[0]?.endsWith('in'))
    return computedTypeOf(engine, module, parent.operands[1]!);
  const call = parent?.kind === 'Argument' ? parent.parent : undefined;
  const method = call?.kind === 'Call' && call.args[0] === parent ? call.callee : undefined;
  const takesKey = method?.kind === 'Attribute' && /^(get|pop|setdefault)$/.test(method.member.name);
  return takesKey ? computedTypeOf(engine, module, method.value) : undefined;
}
