/** A method of a base class, written again in a subclass. */

import { lookUpName } from '../../infer/names/lookup.js';
import type { Method } from '../../inspect/inheritance.js';
import { isOnlyForCheckers } from '../../inspect/loading.js';
import { isMarked } from '../../inspect/marks.js';
import type { ProjectModule } from '../../inspect/reference-at.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { starsOf, withSeparators } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import { has } from '../../syntax/walk.js';
import { sourceOf } from '../text.js';

/** From its name to its colon, in a class that starts at an offset. */
export function headerOf(
  file: ProjectModule,
  { module: home, declaration: { node } }: Method,
  classStart: number,
): string {
  const annotationOf = (annotation: Expression | undefined): string | undefined => {
    const text = annotation && copyOf(file, home, annotation);
    const mustQuote =
      text && !file.module.bound.hasFutureAnnotations && !file.module.isStub && isLate(file, annotation, classStart);
    return mustQuote ? JSON.stringify(text) : text;
  };
  const parameters = withSeparators(node.parameters).map((each) => {
    if (typeof each === 'string') return each;
    const type = annotationOf(each.annotation);
    const value = each.defaultValue && (copyOf(file, home, each.defaultValue) ?? '...');
    return (
      starsOf(each.form) +
      each.name.name +
      (type ? `: ${type}` : '') +
      (value ? (type ? ` = ${value}` : `=${value}`) : '')
    );
  });
  const returns = annotationOf(node.returns);
  return `${node.name.name}(${parameters.join(', ')})${returns ? ` -> ${returns}` : ''}:`;
}

export function decoratorOf(engine: Engine, method: Method): string | undefined {
  return (['classmethod', 'staticmethod', 'property'] as const).find((mark) => isMarked(engine, method, mark));
}

/** Its text, unless it uses a name that this file lacks. */
function copyOf({ engine, module }: ProjectModule, home: Module, expression: Expression): string | undefined {
  const lacks = has(
    expression,
    (node) => node.kind === 'Name' && !lookUpName(engine, module, module.bound.moduleScope, node.name),
  );
  const text = sourceOf(home.file, expression);
  return lacks || /[\r\n]/.test(text) ? undefined : text;
}

function isLate({ module }: ProjectModule, annotation: Expression, classStart: number): boolean {
  return has(annotation, (node) => {
    const declarations =
      node.kind === 'Name' ? module.bound.moduleScope.symbols.get(node.name)?.declarations : undefined;
    return declarations?.some((each) => each.node.end > classStart || isOnlyForCheckers(each.node)) ?? false;
  });
}
