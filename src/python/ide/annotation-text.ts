/** A type as an annotation that is valid at some place in a file, with the imports that it needs. */
import { headerOf } from '../infer/classes/header.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import { lookUpName } from '../infer/names/lookup.js';
import { resolveSymbol } from '../infer/names/resolve.js';
import { printLiteralValue } from '../infer/print.js';
import { referentsInModule, referentsOfSymbol } from '../inspect/referents/lookup.js';
import { type Referent, referentOfHandle } from '../inspect/referents/referent.js';
import { importFrom, standardModule } from '../program/engine.js';
import { declarationOf, moduleOf, nodeOf, topLevelHandle } from '../program/handles.js';
import { enclosingFunction } from '../syntax/enclosing.js';
import type { Node } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { isInstanceOf, isLiteral, isNone, isTuple } from '../types/predicates.js';
import { isPositional } from '../types/signature.js';
import type { FunctionType, InstanceType, Type } from '../types/type.js';
import type { File } from './file.js';
import type { NewImport } from './import-edits.js';
import { hasDecorator } from './kinds.js';
import { keyOf } from './symbol-keys.js';

export interface AnnotationText {
  readonly text: string;
  readonly imports: readonly NewImport[];
}

/** Undefined for a type that no annotation can spell, or of which too little is known. */
export function annotationFor(file: File, type: Type, at: Node): AnnotationText | undefined {
  const speller = new Speller(file, at);
  const text = type.kind === 'unknown' ? '' : speller.spell(type);
  if (!text || !speller.isSpellable) return undefined;
  const { module, engine } = file;
  const isLocal = at.kind !== 'FunctionDef' && enclosingFunction(at) !== undefined;
  const isEvaluated = !isLocal && !module.isStub && !module.bound.hasFutureAnnotations && engine.target.version < 314;
  return { text: speller.isAhead && isEvaluated ? JSON.stringify(text) : text, imports: speller.imports };
}

const DEEPEST = 8;

class Speller {
  readonly imports: NewImport[] = [];
  isSpellable = true;
  /** It would fail if it were evaluated where it stands. */
  isAhead = false;
  readonly #file: File;
  readonly #at: Node;
  #depth = 0;

  constructor(file: File, at: Node) {
    this.#file = file;
    this.#at = at;
  }

  spell(type: Type): string {
    if (this.#depth >= DEEPEST) return this.#fail();
    this.#depth++;
    const text = this.#spellBare(type.alias ?? type);
    this.#depth--;
    return text;
  }

  #spellBare(type: Type): string {
    const { version } = this.#file.engine.target;
    switch (type.kind) {
      case 'any':
      case 'unknown':
        return this.#typing('Any');
      case 'never':
        return this.#typing('NoReturn');
      case 'instance':
        return this.#instance(type);
      case 'alias':
        return this.#applied(this.#nameOf(type.of), type.args);
      case 'class':
        return `type[${type.detail === 'bare' && type.of.kind === 'instance' ? this.#nameOf(type.of.of) : this.spell(type.of)}]`;
      case 'function':
        return this.#callable(type);
      case 'typeVar':
        if (type.of.form === 'self') return version >= 311 ? this.#typing('Self') : this.#nameOf(type.of.declaration);
        return type.of.form === 'typeVar' ? this.#nameOf(type.of.declaration) : this.#fail();
      case 'union': {
        this.isAhead ||= version < 310;
        const literals = type.args.filter((member): member is InstanceType => isLiteral(member));
        const others = type.args
          .filter((member) => !isLiteral(member) && !isNone(member))
          .map((member) => this.spell(member));
        const parts = [
          ...(literals.length > 0 ? [this.#literal(literals)] : []),
          ...others,
          ...(type.args.some(isNone) ? ['None'] : []),
        ];
        return [...new Set(parts)].join(' | ');
      }
      default:
        return this.#fail();
    }
  }

  #instance(type: InstanceType): string {
    if (isNone(type)) return 'None';
    if (isInstanceOf(type, 'typing.LiteralString')) return 'str';
    if (isLiteral(type)) return this.#literal([type]);
    const [first] = type.args;
    if (isTuple(type) && !first) return 'tuple[()]';
    if (isTuple(type) && type.args.length === 1 && first?.kind === 'repeated')
      return `tuple[${this.spell(first.of)}, ...]`;
    return this.#applied(this.#nameOf(type.of), type.args);
  }

  #literal(literals: readonly InstanceType[]): string {
    const textOf = (literal: InstanceType): string =>
      headerOf(this.#file.engine, literal.of).isEnum
        ? `${this.#nameOf(literal.of)}.${literal.detail}`
        : printLiteralValue(literal);
    return `${this.#typing('Literal')}[${literals.map(textOf).join(', ')}]`;
  }

  #applied(name: string, args: readonly Type[]): string {
    return args.length === 0 ? name : `${name}[${args.map((arg) => this.spell(arg)).join(', ')}]`;
  }

  #callable(fn: FunctionType): string {
    const { parameters, paramSpec } = fn.of;
    const isPlain = !paramSpec && parameters.every((parameter) => isPositional(parameter) && !parameter.defaultType);
    const taken = isPlain ? `[${parameters.map(({ type }) => this.spell(type)).join(', ')}]` : '...';
    return `${this.#typing('Callable')}[${taken}, ${this.spell(returnTypeOf(this.#file.engine, fn))}]`;
  }

  #typing(name: string): string {
    return this.#nameOf(topLevelHandle(standardModule(this.#file.engine, 'typing'), name));
  }

  /** As the file already knows it, directly or through a module; otherwise by a new import. */
  #nameOf(handle: Handle): string {
    const { engine, module } = this.#file;
    const referent = referentOfHandle(engine, handle);
    if (!referent) return this.#fail();
    const { name } = referent.declaration;
    const isSame = (others: readonly Referent[]): boolean => others.some((other) => keyOf(other) === keyOf(referent));
    const isTypeParameter = referent.declaration.kind === 'typeParameter';
    if (referent.module === module && !isTypeParameter && referent.declaration.node.end > this.#at.start)
      this.isAhead = true;
    const visible = lookUpName(engine, module, module.bound.scopeAround(this.#at), name);
    if (isTypeParameter || (visible && isSame(referentsOfSymbol(engine, visible)))) return name;
    if (handle.parent)
      return nodeOf(engine, handle.parent)?.kind === 'ClassDef'
        ? `${this.#nameOf(handle.parent)}.${name}`
        : this.#fail();

    for (const symbol of module.bound.moduleScope.symbols.values()) {
      const isModuleImport = symbol.declarations.some(({ node }) => node.parent?.kind === 'Import');
      const imported = isModuleImport ? resolveSymbol(engine, { module, symbol }) : undefined;
      if (imported?.kind === 'module' && isSame(referentsInModule(engine, imported.module, name)))
        return `${symbol.name}.${name}`;
    }
    const home = this.#publicHomeOf(handle, isSame);
    if (visible || !home || referent.module === module) return this.#fail();
    this.imports.push({ module: home, name });
    return name;
  }

  /** The shortest public path that offers it: `pandas` rather than `pandas.core.frame`, `io` rather than `_io`. */
  #publicHomeOf(handle: Handle, isSame: (others: readonly Referent[]) => boolean): string | undefined {
    const { engine, module } = this.#file;
    const own = moduleOf(handle);
    const parts = own.name.replace(/^_(?=\w+$)/, own.location.origin === 'stdlib' ? '' : '_').split('.');
    // Importing from a package of the project by its `__init__` could close a ring of imports.
    for (let length = own.isLibrary ? 1 : parts.length; length <= parts.length; length++) {
      const candidate = importFrom(engine, module, { leadingDots: 0, nameParts: parts.slice(0, length) });
      if (candidate && isSame(referentsInModule(engine, candidate, handle.name)))
        return isReal(this.#file, handle) ? candidate.name : undefined;
    }
    return undefined;
  }

  #fail(): string {
    this.isSpellable = false;
    return '';
  }
}

/** Stubs invent private classes, and those of `_typeshed`, which cannot be imported when the code runs. */
function isReal({ engine }: File, handle: Handle): boolean {
  const node = declarationOf(engine, handle)?.node;
  const isInvented =
    handle.name.startsWith('_') || (node?.kind === 'ClassDef' && hasDecorator(node, /^type_check_only$/));
  return !(moduleOf(handle).isStub && isInvented) && !handle.module.name.startsWith('_typeshed');
}
