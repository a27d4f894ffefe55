// CodeMirror's LSP client, with the features that the playground uses.
import {
  findReferencesKeymap,
  hoverTooltips,
  jumpToDefinitionKeymap,
  LSPClient,
  serverCompletion,
  signatureHelp,
  type Workspace,
} from '@codemirror/lsp-client';
import { keymap } from '@codemirror/view';
import DOMPurify from 'dompurify';
import { ROOT_URI } from './project.js';

/** Docstrings are other people's text. They keep their layout, and lose all that could run, load or lead anywhere. */
const HARMLESS = {
  ALLOWED_TAGS: 'p br hr pre code span em strong ul ol li blockquote h1 h2 h3 h4 table thead tbody tr th td'.split(' '),
  ALLOWED_ATTR: ['class'],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

const SEMANTIC_TOKENS = { requests: { full: true }, tokenTypes: [], tokenModifiers: [], formats: ['relative'] };

export function createClient(workspace: (client: LSPClient) => Workspace): LSPClient {
  return new LSPClient({
    rootUri: ROOT_URI,
    workspace,
    // The transport notices a worker that hangs, and a slow network must not count as one.
    timeout: 600_000,
    sanitizeHTML: (html) => DOMPurify.sanitize(html, HARMLESS),
    extensions: [
      serverCompletion({ override: true }),
      hoverTooltips({ hoverTime: 200 }),
      signatureHelp(),
      keymap.of([...jumpToDefinitionKeymap, ...findReferencesKeymap]),
      { clientCapabilities: { textDocument: { semanticTokens: SEMANTIC_TOKENS } } },
    ],
  });
}
