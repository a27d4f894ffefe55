/** The unannotated place from which an expression's unknown type comes. */
import type { Declaration } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { declared } from '../../program/referent.js';
import { sourceOfTarget } from '../../syntax/idioms.js';
import type { Node } from '../../syntax/tree.js';
import { forEachChild } from '../../syntax/walk.js';
import { Contains } from '../../types/type.js';
import { referentsOf, referentsOfMember } from '../referents/lookup.js';
import { nameNodeOf } from '../referents/referent.js';
import { qualifiedPathOf } from '../symbol-id.js';
import { isUnknown } from './grades.js';

export interface Cause {
  readonly path: string;
  /** Of its name. */
  readonly offset: number;
  readonly kind: 'parameter' | 'return' | 'variable' | 'attribute' | 'import';
  /** With the definitions around it, as in `Cart.add.item`. */
  readonly name: string;
}

const LONGEST_TRAIL = 40;

/** It holds nodes, so it is good for one file's turn. */
export class CauseFinder {
  readonly #found = new Map<Node, Cause | undefined>();
  #depth = 0;

  constructor(readonly engine: Engine) {}

  causeOf(module: Module, node: Node): Cause | undefined {
    if (this.#found.has(node) || module.isLibrary || this.#depth > LONGEST_TRAIL) return this.#found.get(node);
    this.#found.set(node, undefined);
    this.#depth++;
    this.#found.set(node, this.#search(module, node));
    this.#depth--;
    return this.#found.get(node);
  }

  #search(module: Module, node: Node): Cause | undefined {
    const { engine } = this;
    const declaration = module.bound.declarationAt(node);
    if (declaration) return this.#ofDeclaration(module, declaration);
    const parts: Node[] = [];
    forEachChild(node, (child) => void (child.kind !== 'Identifier' && child.kind !== 'Argument' && parts.push(child)));
    const unknown = parts.find((part) => isUnknown(computedTypeOf(engine, module, part)));
    if (unknown) return this.causeOf(module, unknown);

    if (node.kind === 'Name' || node.kind === 'Attribute') {
      const named = referentsOf(engine, module, node.kind === 'Name' ? node : node.member);
      const receiver = node.kind === 'Attribute' && named.length === 0 && computedTypeOf(engine, module, node.value);
      const referents = receiver ? referentsOfMember(engine, receiver, '__getattr__') : named;
      for (const each of referents) {
        const cause = each.kind === 'declaration' ? this.causeOf(each.module, each.declaration.node) : undefined;
        if (cause) return cause;
      }
    }
    const callee = node.kind === 'Call' ? computedTypeOf(engine, module, node.callee) : undefined;
    const handle = callee?.kind === 'function' ? callee.of.declaration : undefined;
    const definition = handle && !handle.module.isLibrary ? nodeOf(engine, handle) : undefined;
    if (definition) return this.causeOf(moduleOf(handle!), definition);
    // `rows[0]` and `rows.pop()` are unknown because `rows` is a `list[Unknown]`.
    const holder = node.kind === 'Call' && node.callee.kind === 'Attribute' ? node.callee.value : parts[0];
    const operands = node.kind === 'Call' ? [holder, ...node.args.map(({ value }) => value)] : parts;
    const vague = operands.find((each) => each && this.#hasGap(module, each));
    return vague && this.causeOf(module, vague);
  }

  #ofDeclaration(module: Module, declaration: Declaration): Cause | undefined {
    const here = (kind: Cause['kind']): Cause => ({
      path: module.path,
      offset: nameNodeOf(declaration).start,
      kind,
      name: qualifiedPathOf(declared(module, declaration)).join('.'),
    });
    const { node } = declaration;
    if (node.kind === 'ImportAlias') return here('import');
    if (node.kind === 'Parameter') {
      if (node.annotation) return this.causeOf(module, node.annotation);
      return node.parent?.kind === 'FunctionDef' && this.#hasGap(module, node.name) ? here('parameter') : undefined;
    }
    if (node.kind === 'FunctionDef') return node.returns ? this.causeOf(module, node.returns) : here('return');
    if (declaration.kind !== 'variable' || !this.#hasGap(module, node)) return undefined;
    if (declaration.annotation) return this.causeOf(module, declaration.annotation);
    const source = sourceOfTarget(node);
    return (
      (source && this.causeOf(module, source)) ??
      here(node.kind === 'Attribute' || declaration.scope.kind === 'class' ? 'attribute' : 'variable')
    );
  }

  #hasGap(module: Module, node: Node): boolean {
    const type = computedTypeOf(this.engine, module, node);
    return type !== undefined && type.kind !== 'function' && (type.flags & Contains.Unknown) !== 0;
  }
}
