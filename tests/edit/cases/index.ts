import { ANNOTATIONS } from './annotations.js';
import { FUNCTIONS, VARIABLES } from './extractions.js';
import { FIXES, IMPORTS } from './imports.js';
import { MODULES } from './modules.js';
import { DEFINITIONS, MISSING, SIGNATURES } from './refactorings.js';
import { RENAMES } from './renames.js';
import { STUBS } from './stubs.js';

export const CASES = {
  renames: RENAMES,
  modules: MODULES,
  stubs: STUBS,
  annotations: ANNOTATIONS,
  imports: IMPORTS,
  fixes: FIXES,
  variables: VARIABLES,
  functions: FUNCTIONS,
  definitions: DEFINITIONS,
  signatures: SIGNATURES,
  missing: MISSING,
};
