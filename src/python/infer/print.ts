/** Types as Python would spell them. */

import { remember } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { Limit } from '../program/limits.js';
import { starsOf } from '../syntax/idioms.js';
import { isInstanceOf, isLiteral, isNone, isSentinel, isTuple, isTypeVarTuple } from '../types/predicates.js';
import { hasTrait, listedParameters, type Parameter, Trait } from '../types/signature.js';
import type { FunctionType, InstanceType, Type, UnionType } from '../types/type.js';
import { typeParametersOf } from './annotations/type-variables.js';
import { returnTypeOf } from './declarations/returns.js';

export interface PrintOptions {
  /** Spell out what an alias stands for. A recursive one keeps its name inside itself. */
  readonly expandAliases?: boolean;
}

interface Printer extends PrintOptions {
  readonly engine: Engine;
  /** The functions being printed: one may return itself. */
  readonly open: readonly FunctionType[];
  readonly spent: { depth: number; parts: number };
}

const DEEPEST_FUNCTION = 4;
const LONGEST_DEFAULT = 40;

export function printType(engine: Engine, type: Type, options?: PrintOptions): string {
  if (options) return print(createPrinter(engine, options), type);
  return remember(engine, 'printed', engine.types.any, type, () => print(createPrinter(engine), type));
}

/** `(name: str, *, loud: bool = False) -> None` */
export function printSignature(engine: Engine, fn: FunctionType, options: PrintOptions = {}): string {
  return printFunction(createPrinter(engine, options), fn);
}

export function printParameter(engine: Engine, parameter: Parameter, fn?: FunctionType): string {
  return printOneParameter(createPrinter(engine), parameter, fn);
}

/** A literal's value: `3`, `'a'`, `Color.RED`. */
export function printLiteralValue({ of, detail }: InstanceType): string {
  if (typeof detail === 'boolean') return detail ? 'True' : 'False';
  if (typeof detail !== 'string') return String(detail);
  if (of.standardName === 'builtins.str') return quote(detail, /[\p{C}\p{Zl}\p{Zp}\\']/gu);
  return of.standardName === 'builtins.bytes' ? `b${quote(detail, /[^ -~]|[\\']/g)}` : `${of.name}.${detail}`;
}

function createPrinter(engine: Engine, options?: PrintOptions): Printer {
  return { expandAliases: options?.expandAliases ?? false, engine, open: [], spent: { depth: 0, parts: 0 } };
}

function print(printer: Printer, type: Type): string {
  const { spent } = printer;
  if (spent.depth >= Limit.printedDepth || ++spent.parts > Limit.printedParts) return '...';
  spent.depth++;
  const text = printByKind(printer, type);
  spent.depth--;
  return text;
}

function printByKind(printer: Printer, type: Type): string {
  if (type.alias && !printer.expandAliases) return print(printer, type.alias);
  switch (type.kind) {
    case 'any':
      return 'Any';
    case 'unknown':
      return type.detail === 'unbound' ? 'Unbound' : 'Unknown';
    case 'never':
      return type.detail;
    case 'instance':
      return printInstance(printer, type);
    case 'class':
      if (type.detail === 'bare' && type.of.kind === 'any') return 'type';
      return `type[${type.detail === 'bare' && type.of.kind === 'instance' ? type.of.of.name : print(printer, type.of)}]`;
    case 'function':
      return printFunction(printer, type);
    case 'overloaded':
      return `Overload[${printAll(printer, type.args)}]`;
    case 'property':
      return type.of.name;
    case 'module':
      return `Module("${type.of.name}")`;
    case 'typeVar':
      return type.detail ? `${type.of.name}.${type.detail}` : `${isTypeVarTuple(type) ? '*' : ''}${type.of.name}`;
    case 'union':
      return printUnion(printer, type);
    case 'alias':
      return printApplied(printer, type);
    case 'repeated':
      return `*tuple[${print(printer, type.of)}, ...]`;
  }
}

function printAll(printer: Printer, types: readonly Type[]): string {
  return types.map((type) => print(printer, type)).join(', ');
}

function printInstance(printer: Printer, type: InstanceType): string {
  const { args, carries } = type;
  if (isNone(type)) return 'None';
  if (isLiteral(type)) return isSentinel(type) ? type.of.name : `Literal[${printLiteralValue(type)}]`;
  if (carries?.kind === 'never' && !isInstanceOf(type, 'typing._SpecialForm')) return `Partial[${type.of.name}]`;
  if (carries && (isInstanceOf(type, 'typing._SpecialForm') || isInstanceOf(type, 'types.UnionType')))
    return `type[${print(printer, carries)}]`;
  if (!isTuple(type)) return printApplied(printer, type);
  const [first] = args;
  if (args.length === 1 && first?.kind === 'repeated') return `tuple[${print(printer, first.of)}, ...]`;
  return `tuple[${args.length === 0 ? '()' : printAll(printer, args)}]`;
}

function printApplied(printer: Printer, { of, args }: Pick<InstanceType, 'of' | 'args'>): string {
  if (args.length === 0) return of.name;
  const parameters = typeParametersOf(printer.engine, of);
  const parts = args.flatMap((arg, i) => {
    const isPack = parameters[i] !== undefined && isTypeVarTuple(parameters[i]) && isTuple(arg);
    return isPack ? arg.args : [arg];
  });
  return `${of.name}[${parts.length === 0 ? '()' : printAll(printer, parts)}]`;
}

/** Literals gather in one `Literal[...]`, and `None` goes last. */
function printUnion(printer: Printer, { args }: UnionType): string {
  const literals = args.filter(
    (member): member is InstanceType => member.kind === 'instance' && isLiteral(member) && !isSentinel(member),
  );
  const parts = args.flatMap((member) => {
    if (isNone(member)) return [];
    if (member === literals[0]) return `Literal[${literals.map(printLiteralValue).join(', ')}]`;
    if (member.kind === 'instance' && isLiteral(member) && !isSentinel(member)) return [];
    const isBareFunction = member.kind === 'function' && (!member.alias || printer.expandAliases);
    return isBareFunction ? `(${print(printer, member)})` : print(printer, member);
  });
  return [...new Set(parts), ...(args.some(isNone) ? ['None'] : [])].join(' | ');
}

function printFunction(outer: Printer, fn: FunctionType): string {
  if (outer.open.includes(fn) || outer.open.length > DEEPEST_FUNCTION) return '...';
  const printer = { ...outer, open: [...outer.open, fn] };
  const parameters = printParameters(printer, fn);
  if (hasTrait(fn.of, Trait.ParametersOnly)) return parameters === '...' ? parameters : `[${parameters}]`;
  const returned = returnTypeOf(printer.engine, fn);
  return `(${parameters}) -> ${print(printer, returned)}`;
}

function printParameters(printer: Printer, fn: FunctionType): string {
  const { paramSpec, declaration } = fn.of;
  const isOpen =
    hasTrait(fn.of, Trait.Gradual) &&
    (!declaration || hasTrait(fn.of, Trait.Decorated)) &&
    fn.of.parameters.at(-2)?.form === 'variadic';
  const parameters = isOpen ? fn.of.parameters.slice(0, -2) : fn.of.parameters;
  const parts = listedParameters(parameters).map((each) =>
    typeof each === 'string' ? each : printOneParameter(printer, each, fn),
  );
  if (paramSpec) parts.push(`**${paramSpec.of.name}`);
  return [...parts, ...(isOpen ? ['...'] : [])].join(', ');
}

function printOneParameter(printer: Printer, parameter: Parameter, fn: FunctionType | undefined): string {
  const { form, name, type, isUnpacked, isDeclared, defaultType } = parameter;
  let annotation = print(printer, type);
  if (isUnpacked && form === 'keywords') annotation = `Unpack[${annotation}]`;
  else if (isUnpacked) annotation = type.args.length === 1 ? print(printer, type.args[0]!) : `*${annotation}`;
  if (!name) return annotation;
  const star = starsOf(form);
  const head = isDeclared ? `${star}${name}: ${annotation}` : `${star}${name}`;
  return defaultType ? `${head}${isDeclared ? ' = ' : '='}${defaultTextOf(printer.engine, name, fn)}` : head;
}

function defaultTextOf(engine: Engine, name: string, fn: FunctionType | undefined): string {
  const declaration = fn?.of.declaration;
  const node = declaration && nodeOf(engine, declaration);
  const value =
    node?.kind === 'FunctionDef' ? node.parameters.find((p) => p.name.name === name)?.defaultValue : undefined;
  const module = value && moduleOf(declaration!);
  const text = module && !module.isVeiled && module.file.text.slice(value.start, value.end);
  return text && text.length <= LONGEST_DEFAULT && !/\p{C}/u.test(text) ? text : '...';
}

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\', "'": "\\'" };

function quote(text: string, unprintable: RegExp): string {
  const escaped = text.replace(unprintable, (character) => {
    const code = character.codePointAt(0)!;
    const [prefix, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return ESCAPES[character] ?? `\\${prefix}${code.toString(16).padStart(width, '0')}`;
  });
  return `'${escaped}'`;
}
