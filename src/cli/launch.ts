// Runs the executable's bundle from V8's code cache, which spares it the parsing and compiling of its own code.
// It is built as CommonJS, beside that bundle.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { CodeCache } from './code-cache.js';
import { tuneCompiler } from './compiler-flags.js';

/** Set by the build. V8 itself tells two sources apart only by their length. */
declare const BUNDLE_DIGEST: string;

tuneCompiler();
const filename = `${__dirname}/typewell.cjs`;
const cache = new CodeCache(__dirname, BUNDLE_DIGEST);
const cachedData = cache.read();
// The build keeps the bundle to ASCII, which is the cheapest to decode.
const script = new Script(readFileSync(filename, 'latin1'), { filename, ...(cachedData && { cachedData }) });
if (!cachedData || script.cachedDataRejected) cache.writeOnceWarm(script);
script.runInThisContext()(require, filename, BUNDLE_DIGEST);
