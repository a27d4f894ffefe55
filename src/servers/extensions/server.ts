// Advertises Typewell's own requests. The type server answers them with its own, so that every connection has them.
import type { Server } from '../../runtime/server-interface.js';
import { EXTENSIONS_VERSION, ExtensionMethod } from './protocol.js';

export const extensionsServer: Server = ({ lsp }) => {
  const typewell = { version: EXTENSIONS_VERSION, requests: Object.values(ExtensionMethod) };
  lsp.addInitializer(() => ({ capabilities: { experimental: { typewell } } }));
  return () => {};
};
