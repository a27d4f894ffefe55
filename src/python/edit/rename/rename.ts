/** Renaming whatever a cursor or a dotted name points at. */
import { refuse } from '../change.js';
import type { Codebase, Plan } from '../plan.js';
import { renameModule } from './modules.js';
import { faultInName, type Renaming } from './subject.js';
import { renameSymbol } from './symbols.js';

export function* rename(codebase: Codebase, renaming: Renaming, written: string): Plan {
  // Python reads two spellings of one normal form as one name.
  const newName = written.normalize('NFKC');
  const fault = faultInName(newName);
  if (fault) refuse(fault);
  if (renaming.kind === 'refusal') refuse(renaming.reason);
  return yield* renaming.kind === 'module'
    ? renameModule(codebase, renaming.path, newName)
    : renameSymbol(codebase, renaming, newName);
}
