#!/usr/bin/env node
// CommonJS, since Node's loader of ES modules would add a tenth to the time of a first answer.
require('../dist/cli/launch.cjs');
