// Renaming a symbol or a module, and keeping imports right when files move.
import type * as lsp from 'vscode-languageserver-protocol';
import { followMoves } from '../../python/edit/rename/modules.js';
import { rename as planRename } from '../../python/edit/rename/rename.js';
import { type Renaming, renamingAt } from '../../python/edit/rename/subject.js';
import { rangeOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import { lookAtDisk, refusal, runPlan } from './plans.js';
import type { Service } from './service.js';
import { canApply, warnOfDoubts, workspaceEditOf } from './workspace-edit.js';

export async function prepareRename(
  service: Service,
  params: lsp.PrepareRenameParams,
  token: Token,
): Promise<lsp.PrepareRenameResult | null> {
  return service.atCursor(token, params, (file, offset) => {
    const renaming = renamingAt(file, offset);
    if (!renaming) return null;
    checkPossible(service, renaming);
    const { span } = renaming;
    return { range: rangeOf(file.module, span), placeholder: file.module.file.text.slice(span.start, span.end) };
  });
}

export async function rename(
  service: Service,
  params: lsp.RenameParams,
  token: Token,
): Promise<lsp.WorkspaceEdit | null> {
  lookAtDisk(service);
  const { renaming, path, snapshot } = await service.atCursor(token, params, (file, offset) => ({
    renaming: renamingAt(file, offset),
    path: file.module.path,
    snapshot: service.session.snapshot,
  }));
  if (!renaming) return null;
  checkPossible(service, renaming);
  const errand = { title: 'Renaming', token, params, path, snapshot };
  const outcome = await runPlan(service, errand, (codebase) => planRename(codebase, renaming, params.newName));
  if (outcome.kind === 'refusal') throw refusal(outcome.reason);
  warnOfDoubts(service, outcome);
  return workspaceEditOf(service, outcome);
}

export async function willRenameFiles(
  service: Service,
  { files }: lsp.RenameFilesParams,
  token: Token,
): Promise<lsp.WorkspaceEdit | null> {
  const { session } = service;
  const moves = files.map(({ oldUri, newUri }) => ({
    from: session.uris.pathOf(oldUri),
    to: session.uris.pathOf(newUri),
  }));
  if (!moves[0]) return null;
  lookAtDisk(service);
  const snapshot = await session.whenSettled(() => session.snapshot);
  const errand = { title: 'Updating imports', token, params: {}, path: moves[0].from, snapshot };
  const outcome = await runPlan(service, errand, (codebase) => followMoves(codebase, moves));
  if (outcome.kind === 'refusal') throw refusal(outcome.reason);
  warnOfDoubts(service, outcome);
  return outcome.edits.length > 0 ? workspaceEditOf(service, outcome) : null;
}

function checkPossible(service: Service, renaming: Renaming): void {
  if (renaming.kind === 'refusal') throw refusal(renaming.reason);
  if (
    renaming.kind === 'module' &&
    !canApply(service, { created: [], moves: [{ from: renaming.path, to: renaming.path }] })
  )
    throw refusal('Renaming a module renames its file, which this editor cannot be asked to do');
}
