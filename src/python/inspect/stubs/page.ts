/** The stub of one module while it is written: its lines, and the names that they need. */
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import type { Expression, Node, Span, TypeParameter } from '../../syntax/tree.js';
import { asSelf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { annotationFor, type NeededImport } from '../writing/annotation.js';
import { oldestVersionOf } from '../writing/run-time.js';

export interface Line {
  readonly text: string;
  /** Where the source has the definition that it describes. */
  readonly origin?: number;
}

/** Not after a dot, and not a keyword's name. */
const NAMES = /(?<![.\p{ID_Continue}])[\p{ID_Start}_]\p{ID_Continue}*(?![\p{ID_Continue}=])/gu;
const LONGEST_VALUE = 50;

export class Page {
  /** The names of the module that its lines use. */
  readonly used = new Set<string>();
  readonly imports = new Map<string, Pick<NeededImport, 'module' | 'name'>>();
  /** The attributes that the stub of the present class declares, and the source only stores. They hide outer names. */
  hidden: ReadonlySet<string> = new Set();

  /** `doubted` are the origins of the definitions that get no inferred types. */
  constructor(
    readonly engine: Engine,
    readonly module: Module,
    readonly doubted: ReadonlySet<number>,
  ) {}

  /** The source's own words. */
  copy(node: Expression): string {
    const text = this.copySpan(node);
    return text.includes('\n') && !/^(?:Subscript|Call|List|Dict|Set)$/.test(node.kind) ? `(${text})` : text;
  }

  copySpan({ start, end }: Span): string {
    const text = this.module.text.slice(start, end).replace(/\r\n?/g, '\n');
    for (const name of text.match(NAMES) ?? []) this.used.add(name);
    return text;
  }

  typeParameters(parameters: readonly TypeParameter[]): string {
    return parameters.length > 0 ? `[${parameters.map((each) => this.copySpan(each)).join(', ')}]` : '';
  }

  /** A short literal as it is, and `...` for anything else. */
  value(node: Expression): string {
    const text = this.module.text.slice(node.start, node.end);
    return isLiteral(node) && text.length <= LONGEST_VALUE && !/[\r\n]/.test(text) ? text : '...';
  }

  /** The first of some types that can be written beside `at`. They are not worked out for a doubted definition. */
  inferred(origin: number, at: Node, suggest: () => readonly Type[]): string | undefined {
    for (const type of this.doubted.has(origin) ? [] : suggest()) {
      if (asSelf(type))
        return this.standard(oldestVersionOf(this.engine) >= 311 ? 'typing' : 'typing_extensions', 'Self');
      const { unquoted = '', imports = [] } = annotationFor(this, type, at, { isSignature: true }) ?? {};
      const names = unquoted.match(NAMES) ?? [];
      const clashes = ({ name, module }: NeededImport): boolean =>
        (this.imports.get(name)?.module ?? module) !== module;
      if (!unquoted || imports.some(clashes) || names.some((name) => this.hidden.has(name))) continue;
      for (const each of imports) this.imports.set(each.name, each);
      for (const name of names) this.used.add(name);
      return unquoted;
    }
    return undefined;
  }

  /** A name of the standard library's, with an underscore if the module has another use for it. */
  standard(module: string, name: string): string {
    const statement = this.module.bound.moduleScope.symbols.get(name)?.declarations[0]?.node.parent;
    if (statement?.kind === 'ImportFrom' && statement.module.parts[0]?.name === module && !this.hidden.has(name)) {
      this.used.add(name);
      return name;
    }
    const isTaken = statement || this.hidden.has(name) || (this.imports.get(name)?.module ?? module) !== module;
    return this.imported(module, name, isTaken ? `_${name}` : name);
  }

  imported(module: string, name: string, alias: string): string {
    this.imports.set(alias, { module, name });
    return alias;
  }

  /** What typeshed writes for a type that nobody has worked out. */
  get incomplete(): string {
    return this.standard('_typeshed', 'Incomplete');
  }
}

export function isLiteral(node: Expression): boolean {
  if (node.kind === 'Unary') return node.operator === '-' && node.operand.kind === 'Number';
  if (node.kind === 'Tuple') return node.parenthesized && node.elements.every(isLiteral);
  if (node.kind === 'List') return node.elements.every(isLiteral);
  if (node.kind === 'Dict') return node.entries.length === 0;
  return node.kind === 'Number' || node.kind === 'String' || node.kind === 'Constant';
}

export function isPrivate(name: string): boolean {
  return name.startsWith('_') && !/^__\w+__$/.test(name);
}

export function indented(lines: readonly Line[]): Line[] {
  return lines.map((line) => ({ ...line, text: line.text && `    ${line.text}` }));
}
