// Renaming a symbol or a module, and keeping imports right when files move.
import type * as lsp from 'vscode-languageserver-protocol';
import { editsForMoves, type Move } from '../../python/edit/rename/modules.js';
import { faultInName, renamingAt, sitesToRename, surveyFile } from '../../python/edit/rename/symbols.js';
import type { Target } from '../../python/inspect/references.js';
import { baseName, isWithin, joinPath, parentOf } from '../../python/modules/files/paths.js';
import { moduleAt } from '../../python/program/engine.js';
import { ErrorCode, ResponseError } from '../../runtime/transport/errors.js';
import type { Token } from '../scheduler.js';
import { rangeOf, textEditOf } from './ranges.js';
import { reachOf, searchFiles, workspaceFiles } from './search.js';
import type { Service } from './service.js';
import { type FileEdit, workspaceEditOf } from './workspace-edit.js';

export async function prepareRename(
  service: Service,
  params: lsp.PrepareRenameParams,
  token: Token,
): Promise<lsp.PrepareRenameResult | null> {
  return service.atCursor(token, params, (file, offset) => {
    const renaming = renamingAt(file, offset);
    if (!renaming) return null;
    if (renaming.kind === 'refused') throw refusal(renaming.reason);
    if (renaming.kind === 'module') checkMovesFiles(service);
    const { span } = renaming;
    return { range: rangeOf(file.module, span), placeholder: file.module.file.text.slice(span.start, span.end) };
  });
}

export async function rename(
  service: Service,
  params: lsp.RenameParams,
  token: Token,
): Promise<lsp.WorkspaceEdit | null> {
  const fault = faultInName(params.newName);
  if (fault) throw refusal(fault);
  lookAtDisk(service);
  const [renaming, snapshot] = await service.atCursor(
    token,
    params,
    (file, offset) => [renamingAt(file, offset), service.session.snapshot] as const,
  );
  if (!renaming) return null;
  if (renaming.kind === 'refused') throw refusal(renaming.reason);
  const edit = await (renaming.kind === 'module'
    ? renameModule(service, params, token, renaming.path)
    : renameSymbol(service, params, token, renaming.target));
  checkUnchanged(service, snapshot);
  return edit;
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
  lookAtDisk(service);
  const edits = await followMoves(service, token, {}, moves.filter(staysImportable));
  return edits.length > 0 ? workspaceEditOf(service, edits) : null;
}

async function renameSymbol(
  service: Service,
  params: lsp.RenameParams,
  token: Token,
  target: Target,
): Promise<lsp.WorkspaceEdit> {
  const { session } = service;
  const { textDocument, newName } = params;
  if (newName === target.name) return workspaceEditOf(service, []);
  const search = { title: 'Renaming', token, params, ...reachOf(service, textDocument.uri, [target]) };
  const survey = await searchFiles(service, search, (file) =>
    file.module.isLibrary ? [] : surveyFile(file, target.name, newName),
  );
  const edits = await service.inDocument(token, textDocument.uri, ({ engine }) =>
    sitesToRename(engine, target, survey).map(({ path, span, obstacle }): FileEdit => {
      if (obstacle) throw refusal(obstacle);
      return {
        uri: session.uris.uriOf(path),
        edit: { range: rangeOf(moduleAt(engine, path), span), newText: newName },
      };
    }),
  );
  return workspaceEditOf(service, edits);
}

async function renameModule(
  service: Service,
  params: lsp.RenameParams,
  token: Token,
  path: string,
): Promise<lsp.WorkspaceEdit> {
  checkMovesFiles(service);
  const { workspace, uris } = service.session;
  const stem = path.replace(/\.pyi?$/, '');
  const newStem = joinPath(parentOf(path), params.newName);
  if (newStem === stem) return workspaceEditOf(service, []);
  if (['', '.py', '.pyi'].some((extension) => workspace.kindOf(newStem + extension)))
    throw refusal(`There is a module "${params.newName}" already`);
  // A stub goes with its source.
  const extensions = stem === path ? [''] : ['.py', '.pyi'].filter((extension) => workspace.kindOf(stem + extension));
  const moves = extensions.map((extension) => ({ from: stem + extension, to: newStem + extension }));
  const { documentChanges = [] } = workspaceEditOf(service, await followMoves(service, token, params, moves));
  const renames = moves.map(
    ({ from, to }): lsp.RenameFile => ({ kind: 'rename', oldUri: uris.uriOf(from), newUri: uris.uriOf(to) }),
  );
  return { documentChanges: [...documentChanges, ...renames] };
}

async function followMoves(
  service: Service,
  token: Token,
  params: lsp.WorkDoneProgressParams,
  moves: readonly Move[],
): Promise<FileEdit[]> {
  if (moves.length === 0) return [];
  const { session } = service;
  const snapshot = await session.whenSettled(() => session.snapshot);
  const names = moves.map(({ from }) => baseName(from).replace(/\.pyi?$/, ''));
  const paths = workspaceFiles(service, moves[0]!.from);
  const search = {
    title: 'Updating imports',
    token,
    params,
    paths,
    mayMatter: (text: string) => text.includes('import'),
  };
  const edits = await searchFiles(service, search, (file) => {
    const { module } = file;
    const mayMatter =
      moves.some(({ from }) => isWithin(from, module.path)) || names.some((name) => module.file.text.includes(name));
    const uri = session.uris.uriOf(module.path);
    return mayMatter && !module.isLibrary
      ? editsForMoves(file, moves).map((edit) => ({ uri, edit: textEditOf(module, edit) }))
      : [];
  });
  checkUnchanged(service, snapshot);
  return edits;
}

/** No import could follow a module to `old.py.bak` or `my-module.py`. */
function staysImportable({ from, to }: Move): boolean {
  const isFile = /\.pyi?$/.test(from);
  const name = baseName(to).replace(/\.pyi?$/, '');
  return isFile === (name !== baseName(to)) && !faultInName(name) && !baseName(from).startsWith('__init__.');
}

/** Edits to a file that changed unannounced would land in the wrong places, and many editors watch no files. */
function lookAtDisk({ session }: Service): void {
  session.apply({ kind: 'disk', uris: undefined });
}

function checkMovesFiles({ client }: Service): void {
  if (!client.workspace?.workspaceEdit?.resourceOperations?.includes('rename'))
    throw refusal('Renaming a module renames its file, which this editor cannot be asked to do');
}

/** The files were read one after another, and edits from two states of them would not fit together. */
function checkUnchanged({ session }: Service, snapshot: number): void {
  if (session.snapshot !== snapshot)
    throw new ResponseError(ErrorCode.ContentModified, 'The code changed while it was being renamed');
}

function refusal(reason: string): ResponseError {
  return new ResponseError(ErrorCode.RequestFailed, reason);
}
