/** A function in a stub: its signature, its overloads, and the decorators that mean something to a checker. */
import type { FunctionDeclaration } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { resolveReference } from '../../infer/names/resolve.js';
import { declared } from '../../program/referent.js';
import { lastNameOf, starsOf, withSeparators } from '../../syntax/idioms.js';
import type { ClassDef, Expression, FunctionDef, Parameter } from '../../syntax/tree.js';
import { isFunctionLike, signaturesOf } from '../../types/predicates.js';
import { isOnlyForCheckers } from '../loading.js';
import { isMarked } from '../marks.js';
import { suggestedForParameter } from '../suggesting/parameters.js';
import { suggestedForResult } from '../suggesting/results.js';
import type { Line, Page } from './page.js';

const ACCESSORS = /^(?:setter|getter|deleter)$/;

/** All the definitions of one name. */
export function functionLines(page: Page, all: readonly FunctionDeclaration[]): Line[] {
  const has = (mark: 'overload' | 'property') => (each: FunctionDeclaration) =>
    isMarked(page.engine, declared(page.module, each), mark);
  const overloads = all.filter(has('overload'));
  if (overloads.length > 0) return overloads.flatMap(({ node }) => definitionLines(page, node));

  const isAccessor = ({ node }: FunctionDeclaration): boolean =>
    node.decorators.some((each) => ACCESSORS.test(lastNameOf(each)));
  const main = all.findLast((each) => !isAccessor(each));
  const isOwnProperty = (each: Expression): boolean => /property$/.test(lastNameOf(each)) && !isTelling(page, each);
  // Without its getter, or without the code of its class, a property is best described as an attribute.
  if (!main || main.node.decorators.some(isOwnProperty)) {
    const { node, name } = main ?? all[0]!;
    const type = main && resultOf(page, node);
    return [{ text: `${name}: ${type ?? page.incomplete}`, origin: node.start }];
  }
  const accessors = has('property')(main) ? all.slice(all.indexOf(main) + 1) : [];
  return [main, ...accessors].flatMap(({ node }) => definitionLines(page, node));
}

export function decoratorLines(page: Page, node: FunctionDef | ClassDef): Line[] {
  const texts = node.decorators.filter((each) => isTelling(page, each)).map((each) => page.copy(each));
  const isUnreal = node.kind === 'ClassDef' && isOnlyForCheckers(node);
  return [...(isUnreal ? [page.standard('typing', 'type_check_only')] : []), ...texts].map((text) => ({
    text: `@${text}`,
  }));
}

function definitionLines(page: Page, node: FunctionDef): Line[] {
  const parameters = withSeparators(node.parameters).map((each) =>
    typeof each === 'string' ? each : parameterText(page, each),
  );
  const result = resultOf(page, node);
  const yields = node.body.notes.yields;
  const isManager = node.decorators.some((each) => lastNameOf(each) === 'asynccontextmanager');
  // Without its body, an `async def` would be taken for a coroutine.
  const keyword = node.isAsync && (!yields || isManager) ? 'async def' : 'def';
  const head = `${keyword} ${node.name.name}${page.typeParameters(node.typeParameters)}`;
  const text = `${head}(${parameters.join(', ')})${result ? ` -> ${result}` : ''}: ...`;
  return [...decoratorLines(page, node), { text }].map((line) => ({ ...line, origin: node.start }));
}

function resultOf(page: Page, node: FunctionDef): string | undefined {
  return node.returns ? page.copy(node.returns) : page.inferred(node.start, node, () => suggestedForResult(page, node));
}

function parameterText(page: Page, node: Parameter): string {
  const holder = node.parent!;
  const type = node.annotation
    ? page.copy(node.annotation)
    : page.inferred(holder.start, holder, () => suggestedForParameter(page, node));
  const value = node.defaultValue ? `${type ? ' = ' : '='}${page.value(node.defaultValue)}` : '';
  return `${starsOf(node.form)}${node.name.name}${type ? `: ${type}` : ''}${value}`;
}

/** Whether a decorator declares what it makes. Any other is taken to leave its definition as it is. */
function isTelling({ engine, module }: Page, decorator: Expression): boolean {
  const callee = decorator.kind === 'Call' ? decorator.callee : decorator;
  if (ACCESSORS.test(lastNameOf(callee))) return true;
  if (lastNameOf(callee) === 'wraps') return false;
  const origin = resolveReference(engine, module, callee);
  if (origin.kind !== 'declaration') return false;
  if (origin.module.isStub || origin.module.location.isPyTyped) return true;
  const type = computedTypeOf(engine, module, callee);
  return type !== undefined && isFunctionLike(type) && signaturesOf(type).every(({ of }) => of.returnType);
}
