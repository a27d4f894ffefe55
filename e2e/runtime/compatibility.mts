// Compiled, never run: a server typed against the original is accepted here, and our own types catch mistakes.
import type { RuntimeProps } from '@aws/language-server-runtimes/runtimes/runtime.js';
import type {
  Features as OriginalFeatures,
  Server as OriginalServer,
} from '@aws/language-server-runtimes/server-interface/server.js';
import { baseRuntime } from 'typewell/runtimes/base-runtime';
import { standalone } from 'typewell/runtimes/standalone';
import { webworker } from 'typewell/runtimes/webworker';
import { DefinitionRequest, type Features, ResponseError } from 'typewell/server-interface';
import { TestClient, TestFeatures } from 'typewell/testing';

declare const server: OriginalServer;
declare const props: RuntimeProps;
declare const features: Features;

export const asOriginal: OriginalFeatures = features;
standalone(props);
webworker({ name: 'x', servers: [server] });
baseRuntime(undefined as never)(props);
void TestClient.start({ servers: [server] });
void new TestFeatures().start(server);

const { lsp, agent } = features;
lsp.onRequest('textDocument/inlayHint', ({ range }) => [{ position: range.start, label: 'x' }]);
lsp.onRequest(DefinitionRequest.type, async ({ position }) => (position.line ? null : new ResponseError(1, 'no')));
lsp.onRequest<{ text: string }, number>('my/length', ({ text }) => text.length);
lsp.onNotification('notebookDocument/didSave', ({ notebookDocument }) => notebookDocument.uri.length);
lsp.sendRequest('workspace/workspaceFolders').then((folders) => folders?.[0]?.name);
// @ts-expect-error: a hover is not a number
lsp.onRequest('textDocument/hover', () => 5);
// @ts-expect-error: the diagnostics are missing
lsp.sendNotification('textDocument/publishDiagnostics', { uri: '' });

agent.addTool(
  {
    name: 'search',
    description: '',
    inputSchema: {
      type: 'object',
      properties: {
        query: { type: 'string' },
        order: { enum: ['up', 'down'] },
        lines: { type: 'array', items: { type: 'integer' } },
      },
      required: ['query'],
    },
  },
  (input) => {
    input satisfies { query: string; order?: 'up' | 'down'; lines?: number[] };
    // @ts-expect-error: it is optional
    input.lines.length;
  },
);
