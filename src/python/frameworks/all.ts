/** The libraries that the engine is told about. */

import { Frameworks } from '../infer/framework.js';
import { STANDARD_LIBRARY } from './standard/standard.js';

export const FRAMEWORKS = new Frameworks([STANDARD_LIBRARY]);
