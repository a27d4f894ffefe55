/** A type as an annotation that is valid at some place in a file, with the imports that it needs. */

import type { Declaration } from '../../binding/scope.js';
import { defaultInstanceOf, upcast } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { exportedNames, type Located, lookUpName } from '../../infer/names/lookup.js';
import { resolveSymbol } from '../../infer/names/resolve.js';
import { type Engine, standardModule } from '../../program/engine.js';
import { moduleOf, nodeOf, topLevelHandle } from '../../program/handles.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import type { Referent } from '../../program/referent.js';
import { enclosingClass, isWithin } from '../../syntax/enclosing.js';
import type { Node } from '../../syntax/tree.js';
import { instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isNone, isObject, isTuple, isTypeGuard } from '../../types/predicates.js';
import { isPositional } from '../../types/signature.js';
import type { FunctionType, InstanceType, OverloadedType, Type, TypeVarType } from '../../types/type.js';
import { modulesNamedBy, wouldCloseRing } from '../loading.js';
import { isPublicIn, moduleMembersNamed } from '../members.js';
import type { ProjectModule } from '../reference-at.js';
import { referentsInModule, referentsOfSymbol } from '../referents/lookup.js';
import { referentOfHandle } from '../referents/referent.js';
import { keyOf } from '../symbol-id.js';
import {
  isAlwaysThere,
  isEvaluatedAt,
  isInEveryVersion,
  isOnlyInStub,
  oldestVersionOf,
  takesSubscript,
  takesUnion,
} from './run-time.js';
import { TypeWriter } from './type-writer.js';

export interface AnnotationText {
  readonly text: string;
  readonly imports: readonly NeededImport[];
  /** The text without the quotes that keep Python from evaluating it. */
  readonly unquoted: string;
}

/** `from module import name` */
export interface NeededImport {
  readonly module: string;
  readonly name: string;
  /** It belongs under `if TYPE_CHECKING:`, since running it could fail or close a ring of imports. */
  readonly isForCheckers: boolean;
}

/**
 * Undefined for a type that no annotation can spell, or of which too little is known. `at` is the function or the
 * assignment that gets it. For a function that is yet to be written, it is the statement that this will precede.
 */
export function annotationFor(
  file: ProjectModule,
  type: Type,
  at: Node,
  { isSignature = at.kind === 'FunctionDef', qualifier }: Placing = {},
): AnnotationText | undefined {
  const writer = new AnnotationWriter(file, at);
  const text = type.kind === 'unknown' ? '' : writer.annotation(type);
  const mustQuote = writer.wouldFail && isEvaluatedAt(file.engine, file.module, at, isSignature);
  const quoted = mustQuote ? JSON.stringify(text) : text;
  const whole = qualifier ? `${writer.imported('typing', qualifier)}[${quoted}]` : quoted;
  // A dataclass looks the qualifier up when it runs.
  const imports = writer.imports.map((each) => (each.name === qualifier ? { ...each, isForCheckers: false } : each));
  return text && writer.isWritable
    ? { text: whole, imports, unquoted: qualifier ? whole.replace(quoted, () => text) : text }
    : undefined;
}

export interface Placing {
  readonly isSignature?: boolean;
  readonly qualifier?: 'ClassVar' | undefined;
}

const DEEPEST = 8;

class AnnotationWriter extends TypeWriter {
  readonly imports: NeededImport[] = [];
  isWritable = true;
  /** It would fail if it were evaluated where it stands. */
  wouldFail = false;
  readonly #module: Module;
  readonly #at: Node;
  #depth = 0;

  constructor({ engine, module }: ProjectModule, at: Node) {
    super(engine);
    this.#module = module;
    this.#at = at;
  }

  annotation(given: Type): string {
    const type = given.alias && !isOnlyInStub(this.engine, given.alias.of) ? given.alias : given;
    if (this.#depth >= DEEPEST || losesMembers(type)) return this.unwritable();
    // Both of these have a spelling that every version knows.
    if (type.kind === 'never') return this.imported('typing', 'NoReturn');
    if (type.kind === 'instance' && type.of.standardName === 'typing.LiteralString')
      return this.imported('builtins', 'str');
    if (isTypeGuard(type)) return this.imported('builtins', 'bool');
    const stand = type.kind === 'instance' && !isNone(type) ? this.#reachable(type) : type;
    if (!stand) return this.unwritable();
    this.wouldFail ||= !this.#runs(stand);
    this.#depth++;
    const text = this.spell(stand);
    this.#depth--;
    return text;
  }

  imported(module: string, member: string): string {
    return this.nameOf(topLevelHandle(standardModule(this.engine, module), member)) ?? this.unwritable();
  }

  protected typeVariable({ of: { form, declaration }, detail }: TypeVarType): string {
    const isInClass = enclosingClass(this.#at) !== undefined;
    if (form === 'self' && isInClass && oldestVersionOf(this.engine) >= 311) return this.imported('typing', 'Self');
    if (form === 'self') return this.annotation(defaultInstanceOf(this.engine, declaration));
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
    return oldestVersionOf(this.engine) >= 311 ? super.unpacked(text) : this.unwritable();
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
    const scope = module.bound.scopeAround(this.#at);
    const visible = lookUpName(engine, module, scope, name);
    if (referent.declaration.kind === 'typeParameter')
      return referent.module === module && isWithin(this.#at, referent.declaration.node.parent!) ? name : undefined;
    if (visible && isSame(referentsOfSymbol(engine, visible))) return this.#using(visible, name);
    if (handle.parent) {
      const outer = nodeOf(engine, handle.parent)?.kind === 'ClassDef' ? this.nameOf(handle.parent) : undefined;
      return outer && `${outer}.${name}`;
    }
    if (!isInEveryVersion(engine, handle) || isOnlyInStub(engine, handle)) return undefined;

    for (const symbol of module.bound.moduleScope.symbols.values()) {
      const isModuleImport = symbol.declarations.every(({ kind }) => kind === 'import');
      const isSeen = isModuleImport && module.bound.lookUp(scope, symbol.name) === symbol;
      const imported = isSeen ? resolveSymbol(engine, { module, symbol }) : undefined;
      if (imported?.kind !== 'module' || !offers(engine, imported.module, name)) continue;
      if (!isSame(referentsInModule(engine, imported.module, name))) continue;
      this.wouldFail ||= wouldCloseRing(engine, module, imported.module);
      return this.#using({ module, symbol }, `${symbol.name}.${name}`);
    }
    const home = this.#publicHomeOf(handle, isSame);
    const isTaken =
      visible ||
      module.bound.moduleScope.sideSymbols?.has(name) ||
      this.imports.some((each) => each.name === name && each.module !== home?.name);
    if (isTaken || !home || referent.module === module) return undefined;
    const isForCheckers = !module.isStub && !this.#mayImport(home);
    const importsLater = module.file.module.statements.some(
      ({ kind, start }) => kind.startsWith('Import') && start > this.#at.start,
    );
    this.wouldFail ||= isForCheckers || importsLater;
    this.imports.push({ module: home.name, name, isForCheckers });
    return name;
  }

  /** A name may be bound only later, only for checkers, or only if an import succeeds. */
  #using({ module, symbol }: Located, text: string): string {
    const isBound = ({ node, scope }: Declaration): boolean => {
      const statement = node.kind === 'ClassDef' ? node : node.parent!;
      return statement.parent === scope.node && statement.end <= this.#at.start;
    };
    const isStarred = module !== this.#module && module.name !== 'builtins';
    this.wouldFail ||= isStarred || (module === this.#module && !symbol.declarations.every(isBound));
    return text;
  }

  /** A module that could be absent is imported only where it is loaded anyway. */
  #mayImport(home: Module): boolean {
    const [engine, module] = [this.engine, this.#module];
    // What a package imports, it offers.
    if (module.location.isPackage) return false;
    // Before 3.9, the stubs do not tell which version brought a name.
    const isStandard = home.location.origin === 'stdlib' && home.name !== 'typing_extensions';
    if (isStandard && oldestVersionOf(engine) < 309) return home.name === 'typing';
    if (isStandard && isAlwaysThere(home)) return true;
    const isLoaded = module.file.module.statements.some(
      (each) =>
        (each.kind === 'Import' || each.kind === 'ImportFrom') && modulesNamedBy(engine, module, each).includes(home),
    );
    return isLoaded && (isStandard || (!home.isStub && !wouldCloseRing(engine, module, home)));
  }

  /** The type itself, or for a class that only a stub has, the nearest public one of which it is a kind. */
  #reachable(type: InstanceType): InstanceType | undefined {
    const { engine } = this;
    const isHidden = (cls: Handle): boolean => {
      const home = moduleOf(cls);
      if (!home.isLibrary || !home.isStub || cls.parent || cls.anchor.kind !== 'declaration') return false;
      if (home.name === 'builtins' || home.name === 'typing') return isOnlyInStub(engine, cls);
      const isSame = (others: readonly Referent[]): boolean => others.some((other) => other.module === home);
      return isOnlyInStub(engine, cls) || !this.#publicHomeOf(cls, isSame);
    };
    // `open()` gives a `TextIOWrapper[_WrappedBuffer]`, which people write without its argument.
    const isInvented = (argument: Type): boolean => argument.kind === 'instance' && isOnlyInStub(engine, argument.of);
    const isBare = type.of.module.name === '_io' && type.args.every(isInvented);
    if (!isHidden(type.of)) return isBare ? instanceOf(engine, type.of) : type;
    const ancestors = headerOf(engine, type.of).mro.filter((each) => !isObject(each) && !isHidden(each.of));
    return ancestors[0] && upcast(engine, type, ancestors[0].of);
  }

  /** Whether the outermost part of a type can be evaluated by every Python that the project supports. */
  #runs(type: Type): boolean {
    const { engine } = this;
    const isOld = oldestVersionOf(engine) < 309;
    if (type.kind === 'union') {
      const takesPart = (member: Type): boolean =>
        !member.alias && (member.kind !== 'instance' || takesUnion(member.of));
      return oldestVersionOf(engine) >= 310 && type.args.every(takesPart);
    }
    if (type.kind === 'alias') return type.args.length === 0;
    if (type.kind !== 'instance') return type.kind !== 'class' || !isOld;
    return isTuple(type) ? !isOld : type.args.length === 0 || takesSubscript(engine, type.of);
  }

  /** The shortest public path that offers it: `pandas` rather than `pandas.core.frame`, `io` rather than `_io`. */
  #publicHomeOf(handle: Handle, isSame: (others: readonly Referent[]) => boolean): Module | undefined {
    const [engine, module] = [this.engine, this.#module];
    const own = moduleOf(handle);
    const isStandard = own.location.origin === 'stdlib';
    const parts = (isStandard ? own.name.replace(/^_/, '') : own.name).split('.');
    // Importing from a package of the project by its `__init__` could close a ring of imports.
    for (let length = own.isLibrary ? 1 : parts.length; length <= parts.length; length++) {
      const candidate = importFrom(engine, module, { leadingDots: 0, nameParts: parts.slice(0, length) });
      const isOffered = candidate && (candidate === own || offers(engine, candidate, handle.name));
      if (isOffered && isSame(referentsInModule(engine, candidate, handle.name))) return candidate;
    }
    return undefined;
  }
}

/** The nearest annotation would hide members that the code may use. */
function losesMembers({ kind, of }: Type): boolean {
  return kind === 'module' || kind === 'property' || (kind === 'instance' && of.anchor.kind === 'intersection');
}

/** The stub of `copy` imports `Any`, and that of `csv` imports `Writer`, but neither module has that name when it runs. */
function offers(engine: Engine, module: Module, name: string): boolean {
  const [member] = exportedNames(engine, module).has(name) ? moduleMembersNamed(engine, module, name) : [];
  return member !== undefined && (member.module === module || isPublicIn(engine, module, member));
}
