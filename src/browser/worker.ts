// `typewell/worker`: the script of a Web Worker that serves LSP and TSP over `postMessage`.
import { serveInMemory } from './serve.js';
import { BUNDLED_STUBS } from './stubs.js';

serveInMemory(BUNDLED_STUBS);
