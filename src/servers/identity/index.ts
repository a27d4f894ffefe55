// `typewell/identity`: the server behind `aws/identity/*`. It needs Node, for the user's files and a loopback port.
export type { IdentityOptions } from './identity.js';
export { createIdentityServer, IdentityServer } from './server.js';
export type { IdentityTiming } from './timing.js';
