// `typewell/identity`: the server behind `aws/identity/*`. It needs Node, for the user's files and a loopback port.
export { createIdentityServer, type IdentityOptions, IdentityServer, type IdentityTiming } from './server.js';
