/** Reading the options that users write for a library. */

import { assignedExpressionOf } from '../infer/annotations/meaning.js';
import { headerOf } from '../infer/classes/header.js';
import { classScopeOf } from '../infer/classes/members.js';
import type { Spelling } from '../infer/framework.js';
import type { Located } from '../infer/names/lookup.js';
import { exportedSymbol } from '../infer/names/lookup.js';
import { resolveReference } from '../infer/names/resolve.js';
import type { Engine } from '../program/engine.js';
import { handleOf, handleOfNode, moduleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { enclosingClass } from '../syntax/enclosing.js';
import type { Argument, Expression, Identifier, Node, StringLiteral } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';

export interface Written<N extends Expression = Expression> {
  readonly module: Module;
  readonly node: N;
}

/** Names that are followed to their values, one to the next. */
const MOST_LINKS = 8;

/** What is last assigned to a name in a class's own body. */
export function valueInClass(engine: Engine, cls: Handle, name: string): Expression | undefined {
  const declaration = classScopeOf(engine, cls)?.symbols.get(name)?.declarations.at(-1);
  return declaration && assignedExpressionOf(declaration);
}

/** The same, in the nearest class of the MRO that has the name. */
export function inheritedValueOf(engine: Engine, cls: Handle, name: string): Written | undefined {
  for (const { of } of headerOf(engine, cls).mro) {
    const node = valueInClass(engine, of, name);
    if (node) return { module: moduleOf(of), node };
  }
  return undefined;
}

/** A class such as `Meta`, in a class's own body. */
export function innerClassOf(engine: Engine, cls: Handle, name: string): Handle | undefined {
  const declaration = classScopeOf(engine, cls)?.symbols.get(name)?.declarations.at(-1);
  return declaration?.kind === 'class' ? handleOf(moduleOf(cls), declaration) : undefined;
}

/** The expression behind a name that is assigned once, or else the expression itself. */
export function followed(engine: Engine, start: Written): Written {
  let written = start;
  for (let links = 0; links < MOST_LINKS; links++) {
    const resolution = resolveReference(engine, written.module, written.node);
    if (resolution.kind !== 'declaration' || resolution.symbol.declarations.length > 1) break;
    const node = assignedExpressionOf(resolution.declaration);
    if (!node) break;
    written = { module: resolution.module, node };
  }
  return written;
}

export function textOf(node: Expression | undefined): string | undefined {
  return node?.kind === 'String' ? node.value : undefined;
}

export function isNoneLiteral(node: Expression | undefined): boolean {
  return node?.kind === 'Constant' && node.value === 'None';
}

export function calleeOf(decorator: Expression): Expression {
  return decorator.kind === 'Call' ? decorator.callee : decorator;
}

export function argumentsOf(decorator: Expression): readonly Argument[] {
  return decorator.kind === 'Call' ? decorator.args : [];
}

/** The classes that a module defines at its top level. */
export function classesIn(module: Module): Handle[] {
  return [...module.bound.moduleScope.symbols.values()].flatMap(({ declarations }) => {
    const last = declarations.findLast(({ kind }) => kind === 'class');
    return last ? handleOf(module, last) : [];
  });
}

export function locatedMember(engine: Engine, cls: Handle, name: string): Located | undefined {
  const symbol = classScopeOf(engine, cls)?.symbols.get(name);
  return symbol && { module: moduleOf(cls), symbol };
}

/** The keyword under which a value is passed. */
export function keywordOf({ parent }: Expression): string | undefined {
  return parent?.kind === 'Argument' ? parent.name?.name : undefined;
}

export function classAround(module: Module, node: Node): Handle | undefined {
  const holder = enclosingClass(node);
  return holder && handleOfNode(module, holder);
}

/** The nearest class of the MRO that writes the name in its body. */
export function inheritedSymbolOf(
  engine: Engine,
  cls: Handle | undefined,
  name: string | undefined,
): Located | undefined {
  return cls && name
    ? headerOf(engine, cls)
        .mro.map(({ of }) => locatedMember(engine, of, name))
        .find((each) => each)
    : undefined;
}

/** A keyword or a string, or its last dotted part, as the name of a declaration. */
export function spelledAs(node: Identifier | StringLiteral, target: Located | undefined): Spelling[] | undefined {
  const whole = node.kind === 'String' ? node.value : node.name;
  const offset = whole.lastIndexOf('.') + 1;
  return target && [{ name: whole.slice(offset), offset, target }];
}

export function symbolOfClass(engine: Engine, cls: Handle | undefined): Located | undefined {
  return cls && !cls.parent ? exportedSymbol(engine, moduleOf(cls), cls.name) : undefined;
}
