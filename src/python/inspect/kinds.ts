/** What sort of thing a name is, as finely as editors and indexes tell them apart. */

import type { Declaration } from '../binding/scope.js';
import { meaningOfDeclaration } from '../infer/annotations/meaning.js';
import { headerOf } from '../infer/classes/header.js';
import type { Located } from '../infer/names/lookup.js';
import { resolveSymbol } from '../infer/names/resolve.js';
import type { Engine } from '../program/engine.js';
import { handleOf } from '../program/handles.js';
import type { DeclaredReferent, Referent } from '../program/referent.js';
import type { DefinitionKind } from './data.js';
import { isMarked } from './marks.js';
import { ownerOf } from './referents/referent.js';

export type Kind = DefinitionKind;

/** Tells enums, aliases and type variables too, for which it may have to read other modules. */
export function kindOf(engine: Engine, referent: Referent): Kind {
  if (referent.kind === 'module') return 'module';
  const { module, declaration } = referent;
  const written = declaredKindOf(engine, referent);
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

/** Of what a name of some scope stands for, through its imports. */
export function kindOfLocated(engine: Engine, located: Located): Kind {
  const resolution = resolveSymbol(engine, located);
  if (resolution.kind === 'unresolved') return writtenKindOf(located.symbol.declarations[0]!);
  return resolution.kind === 'module' ? 'module' : declaredKindOf(engine, resolution);
}

/** It reads decorators, but no value and no base. */
export function declaredKindOf(engine: Engine, referent: DeclaredReferent): Kind {
  const written = writtenKindOf(referent.declaration);
  return written === 'method' && isMarked(engine, referent, 'property') ? 'property' : written;
}

/** By the declaration's own text alone, to which a property is a method. */
export function writtenKindOf({ kind, node, scope, name }: Declaration): Kind {
  switch (kind) {
    case 'function':
      return scope.kind === 'class' ? 'method' : 'function';
    case 'variable':
      if (/^_*[A-Z][A-Z\d_]+$/.test(name)) return 'constant';
      return scope.kind === 'class' || node.kind === 'Attribute' ? 'attribute' : 'variable';
    case 'import':
      return node.parent?.kind === 'Import' ? 'module' : 'variable';
    default:
      return kind;
  }
}
