// `typewell/worker`: the script of a Web Worker that serves LSP and TSP over `postMessage`.
import { serveInMemory } from './serve.js';
import { BUNDLED_STUBS } from './stubs.js';

// Rendering on a server imports a page's modules under Node, where there is nobody to serve.
if ('addEventListener' in globalThis) serveInMemory(BUNDLED_STUBS);
