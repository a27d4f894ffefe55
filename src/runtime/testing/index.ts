// `typewell/testing`: ways to test a server.
export { MemoryFileSystem } from '../hosts/browser/memory-files.js';
export { TestClient, type TestClientOptions } from './test-client.js';
export { TestFeatures } from './test-features.js';
