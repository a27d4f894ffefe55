/** Spells types as annotations in a stub file, and gathers the imports and definitions that they need. */
import { boundsOf, typeParametersOf, upperBoundOf } from '../infer/annotations/type-variables.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { noteLimit } from '../program/query.js';
import type { Handle } from '../types/handle.js';
import { isNone, isTuple, signaturesOf } from '../types/predicates.js';
import { hasTrait, type Parameter, type Signature, Trait } from '../types/signature.js';
import type { FunctionType, InstanceType, OverloadedType, Type, TypeVarType } from '../types/type.js';

/** Past these, the rest of a stub's types are `Any`. */
const MAX_TYPES = 5000;
const MAX_DEPTH = 40;

const VARIABLE_FACTORIES = { typeVar: 'TypeVar', paramSpec: 'ParamSpec', typeVarTuple: 'TypeVarTuple' } as const;

export class StubWriter {
  readonly #engine: Engine;
  readonly #imports: string[] = [];
  readonly #definitions: string[] = [];
  readonly #names = new Map<string | object, string>();
  readonly #taken: Set<string>;
  readonly #inProgress = new Set<Type>();
  #spelled = 0;

  /** @param reserved The names that the stub's own definition binds, which no import may take. */
  constructor(engine: Engine, reserved: Iterable<string>) {
    this.#engine = engine;
    this.#taken = new Set(reserved);
  }

  /** All that must come before the annotations spelled so far. */
  get preamble(): string {
    const paragraphs = [this.#imports.toSorted(), this.#definitions].filter((lines) => lines.length > 0);
    return paragraphs.map((lines) => `${lines.join('\n')}\n\n`).join('');
  }

  /** The name by which the stub knows a member of a module. */
  imported(module: string, member: string): string {
    return this.#named(`${module}.${member}`, member, (name) => {
      if (name !== member) this.#imports.push(`from ${module} import ${member} as ${name}`);
      else if (module !== 'builtins') this.#imports.push(`from ${module} import ${member}`);
    });
  }

  annotation(type: Type): string {
    if (++this.#spelled > MAX_TYPES || this.#inProgress.size > MAX_DEPTH) {
      noteLimit(this.#engine, 'stubSize');
      return this.#any();
    }
    // A function may return itself.
    if (this.#inProgress.has(type)) return this.#any();
    this.#inProgress.add(type);
    const text = this.#spell(type);
    this.#inProgress.delete(type);
    return text;
  }

  /** `def name(...) -> ...: ...`, with `leading` parameters such as `self` put first. */
  definition(name: string, fn: FunctionType, leading: readonly string[] = []): string {
    const parameters = [...leading, ...this.#parameterList(fn.of, leading)].join(', ');
    return `def ${name}(${parameters}) -> ${this.annotation(returnTypeOf(this.#engine, fn))}: ...`;
  }

  /** A class as a base or a callee, without arguments. Undefined if no import can reach it. */
  className(handle: Handle): string | undefined {
    if (handle.anchor.kind === 'intersection' || !isDottedName(handle.module.name)) return undefined;
    if (!handle.parent) {
      const name = topLevelNameOf(this.#engine, handle);
      return name && this.imported(handle.module.name, name);
    }
    const outer = nodeOf(this.#engine, handle.parent)?.kind === 'ClassDef' ? this.className(handle.parent) : undefined;
    return outer && `${outer}.${handle.name}`;
  }

  #spell(type: Type): string {
    switch (type.kind) {
      case 'any':
      case 'unknown':
        return this.#any();
      case 'never':
        return this.imported('typing', type.detail);
      case 'instance':
        return this.#instance(type);
      case 'class':
        return `${this.imported('builtins', 'type')}[${this.annotation(type.of)}]`;
      case 'function':
      case 'overloaded':
        return this.#callable(type);
      case 'property':
        return this.#generic(type.of, []);
      case 'module':
        return this.imported('types', 'ModuleType');
      case 'typeVar':
        return this.#typeVariable(type);
      case 'union':
        return type.args.map((member) => this.annotation(member)).join(' | ');
      case 'alias':
        return this.#generic(type.of, type.args);
      case 'repeated':
        return `*${this.imported('builtins', 'tuple')}[${this.annotation(type.of)}, ...]`;
    }
  }

  #instance(type: InstanceType): string {
    const { anchor } = type.of;
    if (isNone(type)) return 'None';
    // No annotation spells an intersection, so the nearest that is true will do.
    if (anchor.kind === 'intersection') return this.annotation(anchor.bases[0]!);
    if (type.detail !== undefined) return this.#literal(type);
    return isTuple(type) ? this.#tuple(type.args) : this.#generic(type.of, type.args);
  }

  #literal({ of, detail }: InstanceType): string {
    const literal = (value: string): string => `${this.imported('typing', 'Literal')}[${value}]`;
    if (typeof detail === 'boolean') return literal(detail ? 'True' : 'False');
    if (typeof detail !== 'string') return literal(String(detail));
    if (of.standardName === 'builtins.str') return literal(JSON.stringify(detail));
    if (of.standardName === 'builtins.bytes') return literal(bytesLiteral(detail));
    const owner = this.className(of);
    if (!owner) return this.#any();
    const isSentinel = of.anchor.kind === 'node' && detail === of.name;
    return isSentinel || !isDottedName(detail) ? owner : literal(`${owner}.${detail}`);
  }

  #tuple(elements: readonly Type[]): string {
    const tuple = this.imported('builtins', 'tuple');
    const [first] = elements;
    if (!first) return `${tuple}[()]`;
    if (elements.length === 1 && first.kind === 'repeated') return `${tuple}[${this.annotation(first.of)}, ...]`;
    return `${tuple}[${elements.map((element) => this.annotation(element)).join(', ')}]`;
  }

  #generic(handle: Handle, args: readonly Type[]): string {
    const name = this.className(handle);
    if (!name || args.length === 0) return name ?? this.#any();
    const parameters = typeParametersOf(this.#engine, handle);
    const spelled = args.map((argument, index) => {
      const form = parameters[index]?.of.form;
      if (form === 'paramSpec' && argument.kind === 'function') return this.#positionalList(argument.of) ?? '...';
      if (form === 'paramSpec' && argument.kind !== 'typeVar') return '...';
      return (form === 'typeVarTuple' && isTuple(argument) ? '*' : '') + this.annotation(argument);
    });
    return `${name}[${spelled.join(', ')}]`;
  }

  #typeVariable(type: TypeVarType): string {
    const variable = type.of;
    const { form } = variable;
    if (form === 'self') return this.annotation(upperBoundOf(this.#engine, type));
    const name = this.#named(variable, variable.name, (free) => {
      const { bound, constraints } = boundsOf(this.#engine, type);
      const limits = bound ? [`bound=${this.annotation(bound)}`] : constraints.map((each) => this.annotation(each));
      const factory = this.imported('typing', VARIABLE_FACTORIES[form]);
      this.#definitions.push(`${free} = ${factory}(${[JSON.stringify(free), ...limits].join(', ')})`);
    });
    if (form === 'typeVarTuple') return `*${name}`;
    return type.detail ? `${name}.${type.detail}` : name;
  }

  #callable(type: FunctionType | OverloadedType): string {
    const parameters = type.kind === 'function' && this.#positionalList(type.of);
    if (parameters) {
      const returned = this.annotation(returnTypeOf(this.#engine, type));
      return `${this.imported('typing', 'Callable')}[${parameters}, ${returned}]`;
    }
    return this.#named(type, '_Callback', (name) => {
      const decorator = type.kind === 'overloaded' ? `    @${this.imported('typing', 'overload')}\n` : '';
      const methods = signaturesOf(type).map((fn) => `${decorator}    ${this.definition('__call__', fn, ['_self'])}`);
      this.#definitions.push(`class ${name}(${this.imported('typing', 'Protocol')}):\n${methods.join('\n')}`);
    });
  }

  /** The first argument of `Callable`, for parameters that it can spell. */
  #positionalList(signature: Signature): string | undefined {
    const isGradual = hasTrait(signature, Trait.Gradual);
    const parameters = isGradual ? signature.parameters.slice(0, -2) : signature.parameters;
    if (!parameters.every(({ form, defaultType }) => form === 'positionalOnly' && !defaultType)) return undefined;
    const types = parameters.map(({ type }) => this.annotation(type));
    const rest = isGradual ? '...' : signature.paramSpec && this.annotation(signature.paramSpec);
    if (!rest) return `[${types.join(', ')}]`;
    return types.length === 0 ? rest : `${this.imported('typing', 'Concatenate')}[${[...types, rest].join(', ')}]`;
  }

  #parameterList({ parameters, paramSpec }: Signature, leading: readonly string[]): string[] {
    const used = new Set(leading);
    const list: string[] = [];
    for (const [index, parameter] of parameters.entries()) {
      const previous = parameters[index - 1]?.form;
      if (parameter.form === 'keywordOnly' && previous !== 'keywordOnly' && previous !== 'variadic') list.push('*');
      list.push(this.#parameter(claim(used, isDottedName(parameter.name) ? parameter.name : `p${index}`), parameter));
      if (parameter.form === 'positionalOnly' && parameters[index + 1]?.form !== 'positionalOnly') list.push('/');
    }
    if (!paramSpec) return list;
    const variable = this.annotation(paramSpec);
    return [...list, `*${claim(used, 'args')}: ${variable}.args`, `**${claim(used, 'kwargs')}: ${variable}.kwargs`];
  }

  #parameter(name: string, { form, type, isUnpacked, defaultType }: Parameter): string {
    const stars = form === 'variadic' ? '*' : form === 'keywords' ? '**' : '';
    const spelled = this.annotation(type);
    const annotation =
      isUnpacked && type.kind === 'instance' ? `${this.imported('typing', 'Unpack')}[${spelled}]` : spelled;
    return `${stars}${name}: ${annotation}${defaultType && !stars ? ' = ...' : ''}`;
  }

  #any(): string {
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
  if (node?.kind !== 'Call') return isDottedName(handle.name) ? handle.name : undefined;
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

const KEYWORD =
  /^(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$/;

export function isDottedName(text: string): boolean {
  return text.split('.').every((part) => /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(part) && !KEYWORD.test(part));
}

function bytesLiteral(bytes: string): string {
  return `b"${bytes.replace(/[^ -~]|["\\]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`)}"`;
}
