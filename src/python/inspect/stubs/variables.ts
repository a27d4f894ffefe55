/** A variable, an attribute or an alias in a stub. */
import type { Declaration, VariableDeclaration } from '../../binding/scope.js';
import { meaningOfDeclaration } from '../../infer/annotations/meaning.js';
import { computedTypeOf, returnTypeOf } from '../../infer/answers.js';
import { resolveReference } from '../../infer/names/resolve.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Call, Expression, Node } from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { customaryFormsOf } from '../suggesting/customary.js';
import { suggestedForVariable } from '../suggesting/values.js';
import { isLiteral, type Line, type Page } from './page.js';

/** What the class around it makes of a variable. */
export interface Holder {
  /** A statement of its body, from which names are looked up. */
  readonly at: Node;
  readonly isEnum: boolean;
  /** Each annotation declares a parameter of its constructor. */
  readonly hasFields: boolean;
}

const CLASS_MAKERS = /^(?:NewType|namedtuple|NamedTuple|TypedDict|(?:Int|Str)?Enum|(?:Int)?Flag|TypeAliasType)$/;
const FIELD_OPTIONS = /^(?:default|default_factory|factory|init|kw_only|alias)$/;

export function variableLine(page: Page, all: readonly VariableDeclaration[], holder?: Holder): Line {
  const declaration = all.find(({ annotation }) => annotation) ?? all[0]!;
  const origin = declaration.node.start;
  const line = (rest: string): Line => ({ text: declaration.name + rest, origin });
  const value = assignedTo(declaration);
  const isStored = declaration.node.kind === 'Attribute';
  const inferred = (): string =>
    page.inferred(origin, holder?.at ?? declaration.node, () => typesOf(page, all)) ?? page.incomplete;

  if (isStored) {
    const { annotation } = declaration;
    const type = annotation && lastNameOf(annotation) !== 'Final' ? page.copy(annotation) : inferred();
    return line(`: ${type}${holder?.hasFields ? ` = ${page.standard('dataclasses', 'field')}(init=False)` : ''}`);
  }
  if (declaration.annotation) {
    const type = page.copy(declaration.annotation);
    const form = lastNameOf(declaration.annotation);
    if (!value) return line(`: ${type}`);
    if (form === 'TypeAlias') return line(`: ${type} = ${page.copy(value)}`);
    if (form === 'Final')
      return line(page.value(value) === '...' ? `: ${type}[${inferred()}] = ...` : `: ${type} = ${page.value(value)}`);
    if (!holder?.hasFields) return line(`: ${type}`);
    return line(`: ${type} = ${value.kind === 'Call' ? fieldText(page, value) : page.value(value)}`);
  }
  if (value && declaration.name === '__slots__' && isLiteral(value)) return line(` = ${page.copy(value)}`);
  if (value && !page.doubted.has(origin) && (all.length === 1 || !holder) && isAlias(page, declaration, value, holder))
    return line(` = ${page.copy(value)}`);
  if (holder?.isEnum) return line(` = ${value ? page.value(value) : '...'}`);
  return line(holder?.hasFields ? `: ${page.standard('typing', 'ClassVar')}[${inferred()}]` : `: ${inferred()}`);
}

function assignedTo({ node }: Declaration): Expression | undefined {
  const statement = node.parent;
  return statement?.kind === 'Assign' || statement?.kind === 'AnnotatedAssign' ? statement.value : undefined;
}

function typesOf(page: Page, all: readonly VariableDeclaration[]): Type[] {
  const type = computedTypeOf(page.engine, page.module, all[0]!.node);
  const getter = type?.kind === 'property' ? type.args[0] : undefined;
  if (getter) return getter.kind === 'function' ? customaryFormsOf(page, returnTypeOf(page.engine, getter)) : [];
  return suggestedForVariable(page, all);
}

/** Another name for a type or a function, or a call that makes a type. In a class, subclasses may give it another value. */
function isAlias(
  { engine, module }: Page,
  declaration: Declaration,
  value: Expression,
  holder: Holder | undefined,
): boolean {
  if (value.kind === 'Name' || value.kind === 'Attribute') {
    const origin = resolveReference(engine, module, value);
    if (origin.kind === 'module') return !holder;
    if (origin.kind === 'declaration' && origin.declaration.kind === 'function')
      return value.kind === 'Name' ? lastNameOf(value) !== declaration.name : !holder;
  }
  if (holder || value.kind === 'Constant') return false;
  const { kind } = meaningOfDeclaration(engine, module, declaration);
  return kind === 'call' ? isClassMaker(value) : kind !== 'value' && kind !== 'unresolved';
}

/** A call such as `namedtuple("Point", "x y")`, which checkers read if it spells out its arguments. */
export function isClassMaker(node: Expression): boolean {
  if (node.kind !== 'Call' || !CLASS_MAKERS.test(lastNameOf(node))) return false;
  return /^[A-Z]\w*(?:Type|Tuple|Dict)$/.test(lastNameOf(node)) || node.args.every(({ value }) => isLiteral(value));
}

/** Of `field(...)` and its like, what bears on the constructor. */
function fieldText(page: Page, call: Call): string {
  if (!['field', ...page.engine.host.frameworks.customs.fieldMakers].includes(lastNameOf(call))) return '...';
  const options = call.args.flatMap(({ name, value }, index) => {
    if (!name)
      return index === 0 && !(value.kind === 'Constant' && value.value === '...') ? `default=${page.value(value)}` : [];
    return FIELD_OPTIONS.test(name.name)
      ? `${name.name.replace(/^(?:default_)?factory$/, 'default')}=${/factory/.test(name.name) ? '...' : page.value(value)}`
      : [];
  });
  return options.length === 1 && options[0]!.startsWith('default=')
    ? options[0]!.slice('default='.length)
    : `${page.copy(call.callee)}(${options.join(', ')})`;
}
