// `typewell/tsp`: the Type Server Protocol's types, a client for any server that speaks it, and its checklist.
export { TypeServerError } from './channel.js';
export { type Verdict, type VerifyOptions, verifyTypeServer } from './checklist/verify.js';
export {
  type ExtraConnection,
  type Settings,
  startTypeServer,
  type TypeServer,
  type TypeServerOptions,
} from './client.js';
export { faultInType } from './model.js';
export * from './protocol.js';
export type { TypeQueries } from './queries.js';
