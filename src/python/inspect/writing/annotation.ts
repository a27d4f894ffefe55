/** A type as an annotation that is valid at some place in a file, with the imports that it needs. */

import { returnTypeOf } from '../../infer/declarations/returns.js';
import { exportedNames, lookUpName } from '../../infer/names/lookup.js';
import { resolveSymbol } from '../../infer/names/resolve.js';
import { type Engine, standardModule } from '../../program/engine.js';
import { moduleOf, nodeOf, topLevelHandle } from '../../program/handles.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import type { Referent } from '../../program/referent.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import type { Node } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isPositional } from '../../types/signature.js';
import type { FunctionType, OverloadedType, Type, TypeVarType } from '../../types/type.js';
import { isMarked } from '../marks.js';
import { isPublicIn, moduleMembersNamed } from '../members.js';
import type { ProjectModule } from '../reference-at.js';
import { referentsInModule, referentsOfSymbol } from '../referents/lookup.js';
import { referentOfHandle } from '../referents/referent.js';
import { keyOf } from '../symbol-id.js';
import { TypeWriter } from './type-writer.js';

export interface AnnotationText {
  readonly text: string;
  readonly imports: readonly NeededImport[];
}

/** `from module import name` */
export interface NeededImport {
  readonly module: string;
  readonly name: string;
}

/** Undefined for a type that no annotation can spell, or of which too little is known. */
export function annotationFor(file: ProjectModule, type: Type, at: Node): AnnotationText | undefined {
  const writer = new AnnotationWriter(file, at);
  const text = type.kind === 'unknown' ? '' : writer.annotation(type);
  if (!text || !writer.isWritable) return undefined;
  const { module, engine } = file;
  const isLocal = at.kind !== 'FunctionDef' && enclosingFunction(at) !== undefined;
  const isEvaluated = !isLocal && !module.isStub && !module.bound.hasFutureAnnotations && engine.target.version < 314;
  return { text: writer.isAhead && isEvaluated ? JSON.stringify(text) : text, imports: writer.imports };
}

const DEEPEST = 8;

class AnnotationWriter extends TypeWriter {
  readonly imports: NeededImport[] = [];
  isWritable = true;
  /** It would fail if it were evaluated where it stands. */
  isAhead = false;
  readonly #module: Module;
  readonly #at: Node;
  #depth = 0;

  constructor({ engine, module }: ProjectModule, at: Node) {
    super(engine);
    this.#module = module;
    this.#at = at;
  }

  annotation(given: Type): string {
    const type = given.alias ?? given;
    if (this.#depth >= DEEPEST || losesMembers(type)) return this.unwritable();
    // Both of these have a spelling that every version knows.
    if (type.kind === 'never') return this.imported('typing', 'NoReturn');
    if (type.kind === 'instance' && type.of.standardName === 'typing.LiteralString')
      return this.imported('builtins', 'str');
    this.isAhead ||= type.kind === 'union' && this.engine.target.version < 310;
    this.#depth++;
    const text = this.spell(type);
    this.#depth--;
    return text;
  }

  imported(module: string, member: string): string {
    return this.nameOf(topLevelHandle(standardModule(this.engine, module), member)) ?? this.unwritable();
  }

  protected typeVariable({ of: { form, declaration }, detail }: TypeVarType): string {
    if (form === 'self' && this.engine.target.version >= 311) return this.imported('typing', 'Self');
    const name = detail ? undefined : this.nameOf(declaration);
    if (!name) return this.unwritable();
    return form === 'typeVarTuple' ? this.unpacked(name) : name;
  }

  /** `Callable` has no names or defaults, so it may promise less than the function does. */
  protected callable(fn: FunctionType | OverloadedType): string {
    if (fn.kind === 'overloaded') return this.unwritable();
    const { parameters, paramSpec } = fn.of;
    const isPlain = !paramSpec && parameters.every((parameter) => isPositional(parameter) && !parameter.defaultType);
    const taken = isPlain ? `[${parameters.map(({ type }) => this.annotation(type)).join(', ')}]` : '...';
    return `${this.imported('typing', 'Callable')}[${taken}, ${this.annotation(returnTypeOf(this.engine, fn))}]`;
  }

  protected override unpacked(text: string): string {
    return this.engine.target.version >= 311 ? super.unpacked(text) : this.unwritable();
  }

  protected unwritable(): string {
    this.isWritable = false;
    return '';
  }

  /** As the file already knows it, directly or through a module; otherwise by a new import. */
  protected nameOf(handle: Handle): string | undefined {
    const [engine, module] = [this.engine, this.#module];
    const referent = referentOfHandle(engine, handle);
    if (!referent) return undefined;
    const { name } = referent.declaration;
    const key = keyOf(engine, referent);
    const isSame = (others: readonly Referent[]): boolean => others.some((other) => keyOf(engine, other) === key);
    const isTypeParameter = referent.declaration.kind === 'typeParameter';
    if (referent.module === module && !isTypeParameter && referent.declaration.node.end > this.#at.start)
      this.isAhead = true;
    const visible = lookUpName(engine, module, module.bound.scopeAround(this.#at), name);
    if (isTypeParameter || (visible && isSame(referentsOfSymbol(engine, visible)))) return name;
    if (handle.parent) {
      const outer = nodeOf(engine, handle.parent)?.kind === 'ClassDef' ? this.nameOf(handle.parent) : undefined;
      return outer && `${outer}.${name}`;
    }

    for (const symbol of module.bound.moduleScope.symbols.values()) {
      const isModuleImport = symbol.declarations.some(({ node }) => node.parent?.kind === 'Import');
      const imported = isModuleImport ? resolveSymbol(engine, { module, symbol }) : undefined;
      if (
        imported?.kind === 'module' &&
        offers(engine, imported.module, name) &&
        isSame(referentsInModule(engine, imported.module, name))
      )
        return `${symbol.name}.${name}`;
    }
    const home = this.#publicHomeOf(handle, isSame);
    if (visible || !home || referent.module === module) return undefined;
    this.imports.push({ module: home, name });
    return name;
  }

  /** The shortest public path that offers it: `pandas` rather than `pandas.core.frame`, `io` rather than `_io`. */
  #publicHomeOf(handle: Handle, isSame: (others: readonly Referent[]) => boolean): string | undefined {
    const [engine, module] = [this.engine, this.#module];
    const own = moduleOf(handle);
    const parts = own.name.replace(/^_(?=\w+$)/, own.location.origin === 'stdlib' ? '' : '_').split('.');
    // Importing from a package of the project by its `__init__` could close a ring of imports.
    for (let length = own.isLibrary ? 1 : parts.length; length <= parts.length; length++) {
      const candidate = importFrom(engine, module, { leadingDots: 0, nameParts: parts.slice(0, length) });
      if (candidate && isSame(referentsInModule(engine, candidate, handle.name)))
        return isReal(engine, handle) ? candidate.name : undefined;
    }
    return undefined;
  }
}

/** The nearest annotation would hide members that the code may use. */
function losesMembers({ kind, of }: Type): boolean {
  return kind === 'module' || kind === 'property' || (kind === 'instance' && of.anchor.kind === 'intersection');
}

/** The stub of `copy` imports `Any`, but `copy.Any` fails when it runs. */
function offers(engine: Engine, module: Module, name: string): boolean {
  const [member] = exportedNames(engine, module).has(name) ? moduleMembersNamed(engine, module, name) : [];
  return member !== undefined && (member.module === module || isPublicIn(engine, module, member));
}

/** Stubs invent private classes, and those of `_typeshed`, which cannot be imported when the code runs. */
function isReal(engine: Engine, handle: Handle): boolean {
  const referent = referentOfHandle(engine, handle);
  const isInvented = handle.name.startsWith('_') || (referent && isMarked(engine, referent, 'typeCheckOnly'));
  return !(moduleOf(handle).isStub && isInvented) && !handle.module.name.startsWith('_typeshed');
}
