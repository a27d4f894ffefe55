// The server that the tests of the standalone host run as a process.
import { standalone } from '../../src/runtime/hosts/standalone.js';
import type { Server } from '../../src/runtime/server-interface.js';

const probe: Server = ({ lsp, credentialsProvider, runtime }) => {
  if (runtime.getConfiguration('PROBE_FAILS')) throw new Error('cannot be built');
  lsp.onRequest('probe/echo', async (params) => params);
  lsp.onRequest('probe/credentials', () => credentialsProvider.getCredentials('bearer'));
  lsp.onRequest('probe/print', () => {
    console.warn('%d warnings', 2);
    process.stdout.write('stray');
  });
  lsp.onRequest('probe/crash', () => void Promise.reject(new RangeError('out of nowhere')));
  return () => new Promise((resolve) => setTimeout(() => process.stderr.write('disposed\n', resolve), 5));
};

standalone({ name: 'probe', version: '1.2.3', servers: [probe] });
