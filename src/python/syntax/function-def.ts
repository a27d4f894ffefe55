/** The node of a function, whose signature is parsed when it is first read. Most of a library's never are. */

import type { LazyBody } from './body.js';
import { adopt, adoptAll } from './factory.js';
import { parseSkippedSignature } from './grammar/definitions.js';
import type { Source } from './grammar/parser.js';
import { move } from './span.js';
import type { Expression, FunctionDef, Identifier, Node, Parameter, Span, TypeParameter } from './tree.js';
import { forEachHeaderChild } from './walk.js';

export interface Signature {
  readonly parameters: readonly Parameter[];
  readonly returns: Expression | undefined;
}

/** From the opening parenthesis to the colon. It has no default but a constant. */
export interface SkippedSignature extends Span {
  readonly source: Source;
  /** The start and the column of its logical line. */
  readonly line: number;
  readonly indent: number;
}

export class LazyFunctionDef implements FunctionDef {
  readonly kind = 'FunctionDef';
  readonly parent: Node | undefined = undefined;
  readonly mayComputeDefaults: boolean;
  #signature: Signature | SkippedSignature;

  constructor(
    readonly id: number,
    readonly start: number,
    readonly end: number,
    readonly isAsync: boolean,
    readonly decorators: readonly Expression[],
    readonly name: Identifier,
    readonly typeParameters: readonly TypeParameter[],
    signature: Signature | SkippedSignature,
    public body: LazyBody,
  ) {
    this.#signature = 'source' in signature ? signature : this.#adopt(signature);
    this.mayComputeDefaults = !('source' in signature);
  }

  get parameters(): readonly Parameter[] {
    return this.#parsed().parameters;
  }

  get returns(): Expression | undefined {
    return this.#parsed().returns;
  }

  replaceBody(body: LazyBody): void {
    this.body = body;
    body.belongTo(this);
  }

  /** Moves a signature that is still skipped, and hands `moveNode` the nodes of the header that there are. */
  moveHeader(distance: number, moveNode: (node: Node) => void): void {
    const signature = this.#signature;
    if (!('source' in signature)) {
      forEachHeaderChild(this, moveNode);
      return;
    }
    this.#signature = { ...signature, line: signature.line + distance };
    move(this.#signature, distance);
    for (const node of [...this.decorators, this.name, ...this.typeParameters]) moveNode(node);
  }

  #parsed(): Signature {
    if ('source' in this.#signature) this.#signature = this.#adopt(parseSkippedSignature(this.#signature));
    return this.#signature;
  }

  #adopt(signature: Signature): Signature {
    adoptAll(this, signature.parameters);
    adopt(this, signature.returns);
    return signature;
  }
}
