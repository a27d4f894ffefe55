/** The edits by which one file follows modules that are about to move: first its imports, then the code that uses them. */
import { computedTypeOf } from '../../infer/answers.js';
import { moduleImportedBy } from '../../infer/names/lookup.js';
import { expressionOf, receiverOf } from '../../inspect/reference-at.js';
import { namesakesIn, type Occurrence } from '../../inspect/references.js';
import { referentsOf } from '../../inspect/referents/lookup.js';
import { isImportPath } from '../../inspect/referents/spelled.js';
import { moduleOf } from '../../program/handles.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import type { Attribute, ImportAlias, ImportFrom, Node, Span, StringLiteral } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { type Doubt, doubtAt } from '../change.js';
import { dottedName, removalEdits, statementsBefore } from '../imports/statements.js';
import { freshName } from '../names.js';
import { type Edit, insertion, replacement, sourceOf } from '../text.js';
import { isFreeIn } from './clashes.js';
import { hasMoved, type Mover, newNameOf, relativeTo, respelled, staysIn } from './module-names.js';

/** Whether the file takes a moved module from one that merely imports it, which must then go on offering that name. */
export function borrowsMovedModule(mover: Mover, name: string): boolean {
  const { bound, text } = mover.module;
  return namesakesIn(mover, name).some((occurrence) => {
    const { node, span } = occurrence;
    const moved = movedModuleOf(mover, occurrence);
    if (!moved) return false;
    if (node.kind === 'Name') return !bound.lookUpFrom(node, name) && bound.moduleScope.wildcardImports.length > 0;
    if (node.kind === 'String' && isImportPath(node)) return !text.endsWith(moved.name, span.end);
    const holder = holderOf(mover, occurrence);
    return holder !== undefined && !isParentOf(holder, moved);
  });
}

export class ModuleUses {
  readonly doubts: Doubt[] = [];
  readonly #edits: Edit[] = [];
  readonly #mover: Mover;
  readonly #keepsNames: boolean;
  /** What the names that imports bind are to be replaced by. */
  readonly #rebound = new Map<string, string>();
  /** How the file will spell the modules that it imports by a dotted name. */
  readonly #spellings = new Map<Module, string>();
  /** The imports that will no longer bind their first name, though that package stays. */
  readonly #unbinding: ImportAlias[] = [];

  /** `names` are the last names of what moves. With `keepsNames`, every import binds what it did before. */
  constructor(mover: Mover, names: readonly string[], keepsNames: boolean) {
    this.#mover = mover;
    this.#keepsNames = keepsNames;
    walk(mover.module.file.module, (node) => {
      if (node.kind === 'ImportFrom') this.#followFrom(node);
      if (node.kind === 'Import') for (const alias of node.aliases) this.#followImport(alias);
      if (node.kind === 'String' && isImportPath(node)) this.#followPath(node);
    });
    for (const name of new Set([...names, ...this.#rebound.keys()]))
      for (const occurrence of namesakesIn(mover, name)) this.#followUse(name, occurrence);
    this.#keepPackages();
  }

  get edits(): Edit[] {
    // Of `a.b.c` and the `a.b` within it, the longer is rewritten.
    const isCovered = (edit: Edit): boolean =>
      edit.start < edit.end &&
      this.#edits.some((other) => other !== edit && other.start <= edit.start && edit.end <= other.end);
    return this.#edits.filter((edit) => !isCovered(edit) && sourceOf(this.#mover.module.file, edit) !== edit.text);
  }

  #followImport(alias: ImportAlias): void {
    const mover = this.#mover;
    const { parts, asName } = alias;
    const at = (length: number): Module | undefined =>
      importFrom(mover.engine, mover.module, {
        leadingDots: 0,
        nameParts: parts.slice(0, length).map(({ name }) => name),
      });
    const [top, target] = [at(1), at(parts.length)];
    if (!top || !target || !hasMoved(mover, target)) return;
    const path = respelled(mover, target, parts.length);
    const [old, spelled] = [parts[0]!.name, path.join('.')];
    const write = (text: string): void =>
      void this.#edits.push(replacement({ start: alias.start, end: parts.at(-1)!.end }, text));
    if (asName) write(spelled);
    else if (hasMoved(mover, top)) {
      const newTop = respelled(mover, top, 1).join('.');
      const isFree = this.#mayBind(alias, path[0]!);
      const isRebound = isFree && this.#mayUnbind(alias);
      if (isRebound) this.#rebound.set(old, newTop);
      write(isRebound ? spelled : `${top === target ? '' : `${spelled}, `}${newTop} as ${old}`);
      if (!isFree && top !== target) this.#doubt(alias, `"${path[0]}" is already in use here`);
    } else {
      write(this.#importOf(target, alias, path));
      if (!this.#spellings.get(target)!.startsWith(`${old}.`)) this.#unbinding.push(alias);
    }
  }

  /** What follows `import`. A module whose first name is taken gets one of its own. */
  #importOf(target: Module, at: Node, path: readonly string[]): string {
    const spelled = path.join('.');
    const name = this.#mayBind(at, path[0]!) ? spelled : freshName(this.#mover, path.join('_'));
    this.#spellings.set(target, name);
    return name === spelled ? name : `${spelled} as ${name}`;
  }

  #followFrom(statement: ImportFrom): void {
    const mover = this.#mover;
    const { engine, module } = mover;
    const source = moduleImportedBy(engine, module, statement);
    const { leadingDots, parts } = statement.module;
    const isUprooted = leadingDots > 0 && hasMoved(mover, module);
    if (!source) {
      if (isUprooted) this.#doubt(statement.module, 'what this imports is unknown');
      return;
    }
    const spell = (name: readonly string[]): string => (leadingDots > 0 ? relativeTo(mover, name) : name.join('.'));
    const departures = new Map<ImportAlias, string>();
    for (const alias of statement.aliases) {
      const named = referentsOf(engine, module, alias.parts[0]!).find(({ kind }) => kind === 'module')?.module;
      if (!named || !isParentOf(source, named) || !hasMoved(mover, named)) continue;
      const name = newNameOf(mover, named);
      const imported = this.#rebind(alias, name.at(-1)!);
      if (staysIn(mover, source, named)) this.#edits.push(replacement(alias, imported));
      else departures.set(alias, `${name.length > 1 ? `from ${spell(name.slice(0, -1))} ` : ''}import ${imported}`);
    }
    if (departures.size > 0) {
      const isWhole = departures.size === statement.aliases.length;
      const lines = [...departures.values()];
      const last = isWhole ? lines.pop()! : undefined;
      if (lines.length > 0) this.#edits.push(statementsBefore(module.file, statement, lines));
      this.#edits.push(
        ...(last ? [replacement(statement, last)] : removalEdits(module.file, statement, [...departures.keys()])),
      );
    }
    if (isUprooted || hasMoved(mover, source)) {
      const name = leadingDots > 0 ? newNameOf(mover, source) : respelled(mover, source, parts.length);
      this.#edits.push(replacement(statement.module, spell(name)));
    }
  }

  #rebind(alias: ImportAlias, name: string): string {
    const old = (alias.asName ?? alias.parts[0]!).name;
    const isRebound = !alias.asName && old !== name && this.#mayUnbind(alias) && this.#isUnused(name);
    if (isRebound) this.#rebound.set(old, name);
    return isRebound || (old === name && !alias.asName) ? name : `${name} as ${old}`;
  }

  #followPath(node: StringLiteral): void {
    const mover = this.#mover;
    const parts = node.value.split('.');
    const start = mover.module.text.indexOf(node.value, node.start);
    for (let length = parts.length; length > 0 && start >= 0; length--) {
      const nameParts = parts.slice(0, length);
      const target = importFrom(mover.engine, mover.module, { leadingDots: 0, nameParts });
      if (!target) continue;
      const span = { start, end: start + nameParts.join('.').length };
      if (hasMoved(mover, target)) this.#edits.push(replacement(span, respelled(mover, target, length).join('.')));
      return;
    }
  }

  #followUse(name: string, occurrence: Occurrence): void {
    const mover = this.#mover;
    const { module } = mover;
    const { node, span, role } = occurrence;
    const moved = movedModuleOf(mover, occurrence);
    if (!moved || role === 'import' || (node.kind === 'String' && isImportPath(node))) return;
    const receiver = receiverOf(node);
    const isBound = !receiver && module.bound.lookUpFrom(node, name) !== undefined;
    // In a package's `__init__`, a submodule's name needs no import.
    const holder = receiver ? holderOf(mover, occurrence) : module;
    if (isBound) {
      const text = this.#rebound.get(name);
      if (text) this.#edits.push(replacement(span, node.kind === 'String' ? text.split('.')[0]! : text));
    } else if (!holder || !isParentOf(holder, moved)) {
      const isLent = receiver || module.bound.moduleScope.wildcardImports.length > 0;
      if (!isLent) this.#doubt(span, 'it is not known where this module comes from');
    } else if (staysIn(mover, holder, moved)) this.#edits.push(replacement(span, newNameOf(mover, moved).at(-1)!));
    else if (node.kind === 'Identifier') this.#followDeparture(expressionOf(node) as Attribute, moved);
    else this.#doubt(span, `the module will no longer be in ${holder.name}`);
  }

  /** `p.a` becomes `q.a`, which the file may have to import. */
  #followDeparture(attribute: Attribute, moved: Module): void {
    const { module } = this.#mover;
    let head: Node = attribute;
    while (head.kind === 'Attribute') head = head.value;
    const declaration = head.kind === 'Name' ? module.bound.lookUpFrom(head, head.name)?.declarations[0] : undefined;
    if (!this.#spellings.has(moved) && declaration?.kind === 'import') {
      const line = `import ${this.#importOf(moved, declaration.node, newNameOf(this.#mover, moved))}`;
      this.#edits.push(statementsBefore(module.file, declaration.node.parent!, [line]));
    }
    const spelling = this.#spellings.get(moved);
    if (spelling) this.#edits.push(replacement(attribute, spelling));
    else this.#doubt(attribute, 'the module will no longer be an attribute of this');
  }

  /** `import p.a` also binds `p`, which other code may use. */
  #keepPackages(): void {
    const { module } = this.#mover;
    const isRewritten = ({ start, end }: Span): boolean =>
      this.#edits.some((edit) => edit.start <= start && end <= edit.end);
    for (const alias of this.#unbinding) {
      const name = alias.parts[0]!.name;
      const symbol = module.bound.lookUp(module.bound.scopeAround(alias), name);
      const isStillBound = symbol?.declarations.some(({ node }) => !this.#unbinding.includes(node as ImportAlias));
      const isUsed = namesakesIn(this.#mover, name).some(({ node }) => node.kind === 'Name' && !isRewritten(node));
      const parent = dottedName(alias.parts.slice(0, -1));
      if (isUsed && (!isStillBound || parent !== name)) this.#edits.unshift(insertion(alias.start, `${parent}, `));
    }
  }

  #mayUnbind(alias: ImportAlias): boolean {
    const { bound } = this.#mover.module;
    const symbol = bound.lookUp(bound.scopeAround(alias), alias.parts[0]!.name);
    const isAlike = ({ node }: { node: Node }): boolean =>
      node.kind === 'ImportAlias' && !node.asName && node.parent!.kind === alias.parent!.kind;
    return !this.#keepsNames && symbol?.scope.kind !== 'class' && (symbol?.declarations.every(isAlike) ?? true);
  }

  /** Whether `import name` could stand where a node does. */
  #mayBind(at: Node, name: string): boolean {
    const { bound } = this.#mover.module;
    const isPlainImport = (node: Node): boolean =>
      node.parent?.kind === 'Import' && node.kind === 'ImportAlias' && !node.asName;
    const scope = bound.scopeAround(at);
    const isImported = scope.symbols.get(name)?.declarations.every(({ node }) => isPlainImport(node));
    const isHidden = namesakesIn(this.#mover, name).some(({ role }) => role === 'declaration');
    return (isImported && !isHidden) || this.#isUnused(name);
  }

  #isUnused(name: string): boolean {
    const mover = this.#mover;
    const isVariable = ({ node, role }: Occurrence): boolean =>
      node.kind === 'Name' ||
      role === 'declaration' ||
      (node.parent?.kind === 'ImportAlias' && node === (node.parent.asName ?? node.parent.parts[0]));
    return isFreeIn(mover, mover.module.bound.moduleScope, name) && !namesakesIn(mover, name).some(isVariable);
  }

  #doubt(span: Span, reason: string): void {
    this.doubts.push(doubtAt(this.#mover.module, span, reason));
  }
}

function movedModuleOf(mover: Mover, { referents }: Occurrence): Module | undefined {
  return referents.find(({ kind, module }) => kind === 'module' && hasMoved(mover, module))?.module;
}

/** The module from which a name is taken, by an attribute or by `from … import`. */
function holderOf({ engine, module }: Mover, { node }: Occurrence): Module | undefined {
  const statement = node.parent?.kind === 'ImportAlias' ? node.parent.parent : undefined;
  if (statement?.kind === 'ImportFrom') return moduleImportedBy(engine, module, statement);
  const receiver = receiverOf(node);
  const type = receiver && computedTypeOf(engine, module, receiver);
  return type?.kind === 'module' ? moduleOf(type.of) : undefined;
}

function isParentOf(parent: Module, { name }: Module): boolean {
  return name.slice(0, name.lastIndexOf('.') + 1) === `${parent.name}.`;
}
