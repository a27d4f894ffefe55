/** What sort of thing a name is, as editors tell them apart by icon and colour. */
import type { Declaration } from '../binding/scope.js';
import { meaningOfDeclaration } from '../infer/annotations/meaning.js';
import { headerOf } from '../infer/classes/header.js';
import { ownerOf, type Referent } from '../inspect/referents/referent.js';
import type { Engine } from '../program/engine.js';
import { handleOf } from '../program/handles.js';
import type { ClassDef, Expression, FunctionDef, Node } from '../syntax/tree.js';

export type Kind =
  | 'module'
  | 'class'
  | 'enum'
  | 'enumMember'
  | 'function'
  | 'method'
  | 'property'
  | 'attribute'
  | 'variable'
  | 'constant'
  | 'parameter'
  | 'typeAlias'
  | 'typeParameter';

/** Tells enums, aliases and type variables too, for which it may have to read other modules. */
export function kindOf(engine: Engine, referent: Referent): Kind {
  if (referent.kind === 'module') return 'module';
  const { module, declaration } = referent;
  const written = writtenKindOf(declaration);
  if (written === 'class') return headerOf(engine, handleOf(module, declaration)).isEnum ? 'enum' : 'class';
  if (declaration.kind !== 'variable' || declaration.node.kind !== 'Name') return written;
  if (declaration.scope.kind === 'class') {
    const isMember = !declaration.annotation && !declaration.name.startsWith('_');
    return isMember && headerOf(engine, ownerOf(referent)!).isEnum ? 'enumMember' : written;
  }
  // `size = default_size` could be an alias too, for all that its text says.
  if (declaration.scope.kind !== 'module' || !/[A-Z]/.test(declaration.name)) return written;
  const { kind } = meaningOfDeclaration(engine, module, declaration);
  if (kind === 'typeVariable') return 'typeParameter';
  if (kind === 'alias') return 'typeAlias';
  return kind === 'class' || kind === 'form' ? 'class' : written;
}

/** By the declaration's own text alone. */
export function writtenKindOf({ kind, node, scope, name }: Declaration): Kind {
  switch (kind) {
    case 'function':
      if (scope.kind !== 'class') return 'function';
      return hasDecorator(node, /property$|^(setter|getter|deleter)$/) ? 'property' : 'method';
    case 'variable':
      if (/^_*[A-Z][A-Z\d_]+$/.test(name)) return 'constant';
      return scope.kind === 'class' || node.kind === 'Attribute' ? 'attribute' : 'variable';
    case 'import':
      return node.parent?.kind === 'Import' ? 'module' : 'variable';
    default:
      return kind;
  }
}

export function isOverload(node: Node | undefined): boolean {
  return node?.kind === 'FunctionDef' && hasDecorator(node, /^overload$/);
}

/** Whether the last name of some decorator matches: `setter` in `@size.setter`, `cache` in `@cache(4)`. */
export function hasDecorator({ decorators }: FunctionDef | ClassDef, pattern: RegExp): boolean {
  return decorators.some((decorator) => pattern.test(lastNameOf(decorator)));
}

function lastNameOf(node: Expression): string {
  if (node.kind === 'Call') return lastNameOf(node.callee);
  if (node.kind === 'Attribute') return node.member.name;
  return node.kind === 'Name' ? node.name : '';
}
