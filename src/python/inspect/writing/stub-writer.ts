/** Spells types as annotations in a stub file, and gathers the imports and definitions that they need. */

import { boundsOf, upperBoundOf } from '../../infer/annotations/type-variables.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import { noteLimit } from '../../program/marks.js';
import { starsOf, withSeparators } from '../../syntax/idioms.js';
import { isIdentifier } from '../../syntax/scanning/tokens.js';
import type { Handle } from '../../types/handle.js';
import { signaturesOf } from '../../types/predicates.js';
import type { Parameter, Signature } from '../../types/signature.js';
import type { FunctionType, OverloadedType, Type, TypeVarType } from '../../types/type.js';
import { TypeWriter } from './type-writer.js';

/** Past these, the rest of a stub's types are `Any`. */
const MAX_TYPES = 5000;
const MAX_DEPTH = 40;

const VARIABLE_FACTORIES = { typeVar: 'TypeVar', paramSpec: 'ParamSpec', typeVarTuple: 'TypeVarTuple' } as const;

export class StubWriter extends TypeWriter {
  readonly #imports: string[] = [];
  readonly #definitions: string[] = [];
  readonly #names = new Map<string | object, string>();
  readonly #taken: Set<string>;
  readonly #inProgress = new Set<Type>();
  #spelled = 0;

  /** @param reserved The names that the stub's own definition binds, which no import may take. */
  constructor(engine: Engine, reserved: Iterable<string>) {
    super(engine);
    this.#taken = new Set(reserved);
  }

  /** All that must come before the annotations spelled so far. */
  get preamble(): string {
    const paragraphs = [this.#imports.toSorted(), this.#definitions].filter((lines) => lines.length > 0);
    return paragraphs.map((lines) => `${lines.join('\n')}\n\n`).join('');
  }

  imported(module: string, member: string): string {
    return this.#named(`${module}.${member}`, member, (name) => {
      if (name !== member) this.#imports.push(`from ${module} import ${member} as ${name}`);
      else if (module !== 'builtins') this.#imports.push(`from ${module} import ${member}`);
    });
  }

  annotation(type: Type): string {
    if (++this.#spelled > MAX_TYPES || this.#inProgress.size > MAX_DEPTH) {
      noteLimit(this.engine, 'stubSize');
      return this.unwritable();
    }
    // A function may return itself.
    if (this.#inProgress.has(type)) return this.unwritable();
    this.#inProgress.add(type);
    const text = this.spell(type);
    this.#inProgress.delete(type);
    return text;
  }

  /** `def name(...) -> ...: ...`, with `leading` parameters such as `self` put first. */
  definition(name: string, fn: FunctionType, leading: readonly string[] = []): string {
    const parameters = [...leading, ...this.#parameterList(fn.of, leading)].join(', ');
    return `def ${name}(${parameters}) -> ${this.annotation(returnTypeOf(this.engine, fn))}: ...`;
  }

  protected nameOf(handle: Handle): string | undefined {
    if (handle.anchor.kind === 'intersection' || !handle.module.name.split('.').every(isIdentifier)) return undefined;
    if (!handle.parent) {
      const name = topLevelNameOf(this.engine, handle);
      return name && this.imported(handle.module.name, name);
    }
    const outer = nodeOf(this.engine, handle.parent)?.kind === 'ClassDef' ? this.nameOf(handle.parent) : undefined;
    return outer && `${outer}.${handle.name}`;
  }

  protected typeVariable(type: TypeVarType): string {
    const variable = type.of;
    const { form } = variable;
    if (form === 'self') return this.annotation(upperBoundOf(this.engine, type));
    const name = this.#named(variable, variable.name, (free) => {
      const { bound, constraints } = boundsOf(this.engine, type);
      const limits = bound ? [`bound=${this.annotation(bound)}`] : constraints.map((each) => this.annotation(each));
      const factory = this.imported('typing', VARIABLE_FACTORIES[form]);
      this.#definitions.push(`${free} = ${factory}(${[JSON.stringify(free), ...limits].join(', ')})`);
    });
    if (form === 'typeVarTuple') return this.unpacked(name);
    return type.detail ? `${name}.${type.detail}` : name;
  }

  protected callable(type: FunctionType | OverloadedType): string {
    const parameters = type.kind === 'function' && this.positionalList(type.of);
    if (parameters) {
      const returned = this.annotation(returnTypeOf(this.engine, type));
      return `${this.imported('typing', 'Callable')}[${parameters}, ${returned}]`;
    }
    return this.#named(type, '_Callback', (name) => {
      const decorator = type.kind === 'overloaded' ? `    @${this.imported('typing', 'overload')}\n` : '';
      const methods = signaturesOf(type).map((fn) => `${decorator}    ${this.definition('__call__', fn, ['_self'])}`);
      this.#definitions.push(`class ${name}(${this.imported('typing', 'Protocol')}):\n${methods.join('\n')}`);
    });
  }

  #parameterList({ parameters, paramSpec }: Signature, leading: readonly string[]): string[] {
    const used = new Set(leading);
    const nameOf = (parameter: Parameter): string =>
      claim(used, isIdentifier(parameter.name) ? parameter.name : `p${parameters.indexOf(parameter)}`);
    const list = withSeparators(parameters).map((each) =>
      typeof each === 'string' ? each : this.#parameter(nameOf(each), each),
    );
    if (!paramSpec) return list;
    const variable = this.annotation(paramSpec);
    return [...list, `*${claim(used, 'args')}: ${variable}.args`, `**${claim(used, 'kwargs')}: ${variable}.kwargs`];
  }

  #parameter(name: string, { form, type, isUnpacked, defaultType }: Parameter): string {
    const stars = starsOf(form);
    const spelled = this.annotation(type);
    const annotation =
      isUnpacked && type.kind === 'instance' ? `${this.imported('typing', 'Unpack')}[${spelled}]` : spelled;
    return `${stars}${name}: ${annotation}${defaultType && !stars ? ' = ...' : ''}`;
  }

  protected unwritable(): string {
    return this.imported('typing', 'Any');
  }

  #named(key: string | object, wanted: string, declare: (name: string) => void): string {
    let name = this.#names.get(key);
    if (!name) {
      name = claim(this.#taken, wanted);
      this.#names.set(key, name);
      declare(name);
    }
    return name;
  }
}

/** A class made by a call goes by the variable that it is assigned to, if that is the module's own. */
function topLevelNameOf(engine: Engine, handle: Handle): string | undefined {
  const node = nodeOf(engine, handle);
  if (node?.kind !== 'Call') return isIdentifier(handle.name) ? handle.name : undefined;
  const target = node.parent?.kind === 'Assign' ? node.parent.targets[0] : undefined;
  const isTopLevel = moduleOf(handle).bound.scopeAround(node).kind === 'module';
  return isTopLevel && target?.kind === 'Name' ? target.name : undefined;
}

/** `wanted`, with a number added if it is taken. */
function claim(taken: Set<string>, wanted: string): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}_${count}`;
  taken.add(name);
  return name;
}
