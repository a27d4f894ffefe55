/** Finds a declaration from a client's description of it. */
import type { Declaration } from '../binding/scope.js';
import type { Module } from '../program/module.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { Node, Span } from '../syntax/tree.js';

export interface DeclarationDescription {
  /** Of the whole declaration, or of its name alone. Any other range stands for the scope around it. */
  readonly span: Span;
  readonly kinds: readonly Declaration['kind'][];
  readonly name: string | undefined;
}

export function findDeclaration(
  module: Module,
  { span, kinds, name }: DeclarationDescription,
): Declaration | undefined {
  const { bound } = module;
  const fits = (declaration: Declaration | undefined): boolean =>
    declaration !== undefined && kinds.includes(declaration.kind) && (name === undefined || declaration.name === name);

  const node = smallestNodeCovering(module.file, span.start, span.end);
  const candidates: (Node | undefined)[] = [node, node.parent];
  const onNode = candidates.map((candidate) => candidate && bound.declarationAt(candidate)).find(fits);
  if (onNode || name === undefined) return onNode;

  const scope = span.end === 0 || node.kind === 'Module' ? bound.moduleScope : bound.scopeAround(node);
  return bound.lookUp(scope, name)?.declarations.find(fits);
}
