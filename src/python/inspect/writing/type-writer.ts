/** Types as annotations that Python accepts. `infer/print.ts` writes for people, and may say what no annotation can. */

import { typeParametersOf } from '../../infer/annotations/type-variables.js';
import { headerOf } from '../../infer/classes/header.js';
import { printLiteralValue } from '../../infer/print.js';
import type { Engine } from '../../program/engine.js';
import { isIdentifier } from '../../syntax/scanning/tokens.js';
import type { Handle } from '../../types/handle.js';
import { isLiteral, isNone, isSentinel, isTuple } from '../../types/predicates.js';
import { hasTrait, type Signature, Trait } from '../../types/signature.js';
import type { FunctionType, InstanceType, OverloadedType, Type, TypeVarType } from '../../types/type.js';
/** It knows the grammar of annotations. A subclass knows the file in which they will stand, and so how to name things. */
export abstract class TypeWriter {
  constructor(protected readonly engine: Engine) {}

  /** Parts are written through this too, so here a subclass bounds the work, and calls `spell`. */
  abstract annotation(type: Type): string;
  /** The name by which the file knows a member of a module. */
  abstract imported(module: string, member: string): string;
  /** Of a class or an alias, without arguments. Undefined if the file cannot reach it. */
  protected abstract nameOf(handle: Handle): string | undefined;
  protected abstract typeVariable(type: TypeVarType): string;
  protected abstract callable(type: FunctionType | OverloadedType): string;
  /** What stands for a type that cannot be written. */
  protected abstract unwritable(): string;

  protected spell(type: Type): string {
    switch (type.kind) {
      case 'any':
      case 'unknown':
        return this.imported('typing', 'Any');
      case 'never':
        return this.imported('typing', type.detail);
      case 'instance':
        return this.#instance(type);
      case 'class': {
        const { detail, of } = type;
        const isBare = detail === 'bare' && of.kind === 'instance' && of.of.anchor.kind !== 'intersection';
        return `${this.imported('builtins', 'type')}[${isBare ? this.#applied(of.of, []) : this.annotation(of)}]`;
      }
      case 'function':
      case 'overloaded':
        return this.callable(type);
      case 'property':
        return this.#applied(type.of, []);
      case 'module':
        return this.imported('types', 'ModuleType');
      case 'typeVar':
        return this.typeVariable(type);
      case 'union':
        return this.#union(type.args);
      case 'alias':
        return this.#applied(type.of, type.args);
      case 'repeated':
        return this.unpacked(this.#tuple([type]));
    }
  }

  protected unpacked(text: string): string {
    return `*${text}`;
  }

  /** The first argument of `Callable`, for parameters that it can spell exactly. */
  protected positionalList(signature: Signature): string | undefined {
    const isGradual = hasTrait(signature, Trait.Gradual);
    const parameters = isGradual ? signature.parameters.slice(0, -2) : signature.parameters;
    if (!parameters.every(({ form, defaultType }) => form === 'positionalOnly' && !defaultType)) return undefined;
    const types = parameters.map(({ type }) => this.annotation(type));
    const rest = isGradual ? '...' : signature.paramSpec && this.annotation(signature.paramSpec);
    if (!rest) return `[${types.join(', ')}]`;
    return types.length === 0 ? rest : `${this.imported('typing', 'Concatenate')}[${[...types, rest].join(', ')}]`;
  }

  #instance(type: InstanceType): string {
    const { anchor } = type.of;
    if (isNone(type)) return 'None';
    // No annotation spells an intersection, so the nearest that is true will do.
    if (anchor.kind === 'intersection') return this.annotation(anchor.bases[0]!);
    if (this.#fitsInLiteral(type)) return this.#literal([type]);
    return isTuple(type) ? this.#tuple(type.args) : this.#applied(type.of, type.args);
  }

  /** Literals gather in one `Literal[...]`, and `None` goes last. */
  #union(members: readonly Type[]): string {
    const literals = members.filter((member) => member.kind === 'instance').filter((each) => this.#fitsInLiteral(each));
    const others = members.filter((member) => !isNone(member) && !literals.some((each) => each === member));
    const parts = [
      ...(literals.length > 0 ? [this.#literal(literals)] : []),
      ...others.map((member) => this.annotation(member)),
      ...(members.some(isNone) ? ['None'] : []),
    ];
    return [...new Set(parts)].join(' | ');
  }

  /** `Enum("E", ["a b"])` has a member that no attribute spells. */
  #fitsInLiteral(type: InstanceType): boolean {
    return isLiteral(type) && !isSentinel(type) && (!this.#isEnum(type) || isIdentifier(type.detail as string));
  }

  #literal(literals: readonly InstanceType[]): string {
    const values = literals.map((literal) => {
      if (!this.#isEnum(literal)) return printLiteralValue(literal);
      const owner = this.nameOf(literal.of);
      return owner && `${owner}.${literal.detail}`;
    });
    return values.includes(undefined)
      ? this.unwritable()
      : `${this.imported('typing', 'Literal')}[${values.join(', ')}]`;
  }

  #isEnum({ of }: InstanceType): boolean {
    return headerOf(this.engine, of).isEnum;
  }

  #tuple(elements: readonly Type[]): string {
    const tuple = this.imported('builtins', 'tuple');
    const [first] = elements;
    if (!first) return `${tuple}[()]`;
    if (elements.length === 1 && first.kind === 'repeated') return `${tuple}[${this.annotation(first.of)}, ...]`;
    return `${tuple}[${elements.map((element) => this.annotation(element)).join(', ')}]`;
  }

  #applied(handle: Handle, args: readonly Type[]): string {
    const name = this.nameOf(handle);
    if (!name || args.length === 0) return name ?? this.unwritable();
    const parameters = typeParametersOf(this.engine, handle);
    const spelled = args.map((argument, index) => {
      const form = parameters[index]?.of.form;
      if (form === 'paramSpec' && argument.kind === 'function') return this.positionalList(argument.of) ?? '...';
      if (form === 'paramSpec' && argument.kind !== 'typeVar') return '...';
      const text = this.annotation(argument);
      return form === 'typeVarTuple' && isTuple(argument) ? this.unpacked(text) : text;
    });
    return `${name}[${spelled.join(', ')}]`;
  }
}
