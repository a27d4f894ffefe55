// Declarations on the wire, with the ranges that Pyright gives them.
import type { Declaration } from '../../python/binding/scope.js';
import type { Engine } from '../../python/program/engine.js';
import { moduleOf, nodeOf } from '../../python/program/handles.js';
import type { Node } from '../../python/syntax/tree.js';
import type { Handle } from '../../python/types/handle.js';
import * as tsp from '../../tsp/protocol.js';
import type { Uris } from '../uris.js';

const { DeclarationCategory: Category, DeclarationKind } = tsp;

/** The kinds of declaration that a client may mean by a category. */
export const KINDS_BY_CATEGORY: Record<tsp.DeclarationCategory, readonly Declaration['kind'][]> = {
  [Category.Intrinsic]: [],
  [Category.Variable]: ['variable'],
  [Category.Param]: ['parameter'],
  // Pyrefly files `T = TypeVar("T")` here.
  [Category.TypeParam]: ['typeParameter', 'variable'],
  [Category.TypeAlias]: ['typeAlias'],
  [Category.Function]: ['function'],
  [Category.Class]: ['class'],
  [Category.Import]: ['import'],
};

export function encodeDeclaration(engine: Engine, uris: Uris, handle: Handle): tsp.Declaration {
  const uri = uris.uriOf(handle.module.path);
  const declared = nodeOf(engine, handle);
  if (!declared) return { kind: DeclarationKind.Synthesized, uri };

  // A class made by a call is declared where the call's result gets its name.
  const node = declared.kind === 'Call' && declared.parent?.kind === 'Assign' ? declared.parent.targets[0]! : declared;
  const { lines } = moduleOf(handle).file;
  const range = { start: lines.positionAt(node.start), end: lines.positionAt(node.end) };
  return { kind: DeclarationKind.Regular, category: categoryOf(node), node: { uri, range }, name: handle.name };
}

function categoryOf(node: Node): tsp.DeclarationCategory {
  switch (node.kind) {
    case 'ClassDef':
      return Category.Class;
    case 'FunctionDef':
      return Category.Function;
    case 'TypeParameter':
      return Category.TypeParam;
    case 'TypeAlias':
      return Category.TypeAlias;
    default:
      return Category.Variable;
  }
}
