// A change to several files, in the form that the client takes.
import type * as lsp from 'vscode-languageserver-protocol';
import { type Change, type Doubt, editsToMake, type FileEdit } from '../../python/edit/change.js';
import { inOrder } from '../../python/edit/text.js';
import { describeDoubts } from '../../python/edit/wording.js';
import { baseName } from '../../python/modules/files/paths.js';
import { LineIndex } from '../../python/syntax/lines.js';
import { counted } from '../../python/wording.js';
import { textOf } from './search.js';
import type { Service } from './service.js';

const WARNING = 2;
const MOST_DOUBTS_SHOWN = 8;

/** Where it can, each open document's edits name its version, so that the client refuses them once they are stale. */
export function workspaceEditOf(service: Service, change: Change): lsp.WorkspaceEdit {
  const { uris } = service.session;
  const abilities = service.client.workspace?.workspaceEdit;
  const offered = change.doubts.filter((doubt) => isOffered(service, doubt));
  const edits: (FileEdit & { reason?: string })[] = [
    ...(asksUser(service) ? change.edits : editsToMake(change)),
    ...offered.map((doubt) => ({ ...doubt, text: doubt.text! })),
  ];
  const byUri = [...new Set(edits.map(({ path }) => path))].map((path) => {
    const lines = new LineIndex(textOf(service, path));
    const own = inOrder(edits.filter((edit) => edit.path === path)).map(({ start, end, text, reason }) => ({
      range: { start: lines.positionAt(start), end: lines.positionAt(end) },
      newText: text,
      ...(reason && { annotationId: reason }),
    }));
    return [uris.uriOf(path), own] as const;
  });
  if (!abilities?.documentChanges && !abilities?.resourceOperations?.length)
    return { changes: Object.fromEntries(byUri) };
  const annotations = offered.map(({ reason }) => [reason, { label: `Perhaps: ${reason}`, needsConfirmation: true }]);
  return {
    documentChanges: [
      ...change.created.map((path): lsp.CreateFile => ({ kind: 'create', uri: uris.uriOf(path) })),
      ...byUri.map(([uri, own]) => ({ textDocument: { uri, version: service.versionOf(uri) ?? null }, edits: own })),
      ...change.moves.map(
        ({ from, to }): lsp.RenameFile => ({ kind: 'rename', oldUri: uris.uriOf(from), newUri: uris.uriOf(to) }),
      ),
    ],
    ...(offered.length > 0 && { changeAnnotations: Object.fromEntries(annotations) }),
  };
}

/** Whether the client can make all of a change. */
export function canApply({ client }: Service, { created, moves }: Pick<Change, 'created' | 'moves'>): boolean {
  const operations = client.workspace?.workspaceEdit?.resourceOperations ?? [];
  return (
    (created.length === 0 || operations.includes('create')) && (moves.length === 0 || operations.includes('rename'))
  );
}

/** Names the doubts that the client will not ask about. */
export function warnOfDoubts(service: Service, { doubts }: Change): void {
  const rest = doubts.filter((doubt) => !isOffered(service, doubt));
  const places = describeDoubts(rest, (path) => textOf(service, path), baseName);
  if (places.length === 0) return;
  const more = places.length > MOST_DOUBTS_SHOWN ? [`and ${places.length - MOST_DOUBTS_SHOWN} more, in the log`] : [];
  if (more.length > 0)
    console.warn(
      describeDoubts(
        rest,
        (path) => textOf(service, path),
        (path) => path,
      ).join('\n'),
    );
  const message = [
    `Check ${counted(places.length, 'place')} by hand:`,
    ...places.slice(0, MOST_DOUBTS_SHOWN),
    ...more,
  ].join('\n');
  void service.features.lsp.window.showMessage({ type: WARNING, message });
}

function isOffered(service: Service, { text }: Doubt): boolean {
  return text !== undefined && asksUser(service);
}

/** Neovim takes or leaves all the edits of a file together, so that to decline a doubt would leave half a rename. */
function asksUser({ client, features }: Service): boolean {
  const abilities = client.workspace?.workspaceEdit;
  const isNeovim = features.lsp.getClientInitializeParams()?.clientInfo?.name === 'Neovim';
  return !!abilities?.changeAnnotationSupport && !!abilities.documentChanges && !isNeovim;
}
