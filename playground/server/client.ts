// CodeMirror's LSP client, with the features that the playground uses.
import {
  findReferencesKeymap,
  hoverTooltips,
  type LSPClient,
  signatureHelp,
  type Workspace,
} from '@codemirror/lsp-client';
import { keymap } from '@codemirror/view';
import DOMPurify from 'dompurify';
import type { ClientCapabilities, PublishDiagnosticsParams } from 'vscode-languageserver-protocol';
import { CompletingClient, completion } from '../editor/completion.js';
import { ROOT_URI } from '../projects/file-names.js';

/** Docstrings are other people's text. They keep their layout, and lose all that could run, load or lead anywhere. */
const HARMLESS = {
  ALLOWED_TAGS: 'p br hr pre code span em strong ul ol li blockquote h1 h2 h3 h4 table thead tbody tr th td'.split(' '),
  ALLOWED_ATTR: ['class'],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

const CAPABILITIES: ClientCapabilities = {
  textDocument: {
    semanticTokens: { requests: { full: true }, tokenTypes: [], tokenModifiers: [], formats: ['relative'] },
    publishDiagnostics: { versionSupport: true, tagSupport: { valueSet: [1, 2] } },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix', 'refactor'] } } },
  },
  workspace: {
    // The client answers no request of the server's.
    configuration: false,
    workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] },
    fileOperations: { willRename: true },
  },
};

export function createClient(
  workspace: (client: LSPClient) => Workspace,
  onDiagnostics: (report: PublishDiagnosticsParams) => void,
): LSPClient {
  return new CompletingClient({
    rootUri: ROOT_URI,
    workspace,
    // The transport notices a worker that hangs, and a slow network must not count as one.
    timeout: 600_000,
    sanitizeHTML: (html) => DOMPurify.sanitize(html, HARMLESS),
    notificationHandlers: {
      'textDocument/publishDiagnostics': (_client, report) => {
        onDiagnostics(report);
        return true;
      },
    },
    extensions: [
      completion,
      hoverTooltips({ hoverTime: 200 }),
      signatureHelp(),
      keymap.of(findReferencesKeymap),
      { clientCapabilities: CAPABILITIES },
    ],
  });
}
