import { ANNOTATIONS } from './annotations.js';
import { FIXES, IMPORTS } from './imports.js';
import { MODULES } from './modules.js';
import { RENAMES } from './renames.js';

export const CASES = {
  renames: RENAMES,
  modules: MODULES,
  annotations: ANNOTATIONS,
  imports: IMPORTS,
  fixes: FIXES,
};
