// A host of one's own, built from the package's public entries. The argument after `--stdio` holds the timings.

import { standalone } from '../../dist/lib/runtime/hosts/standalone.js';
import { createIdentityServer } from '../../dist/lib/servers/identity/index.js';

standalone({ name: 'identity-host', servers: [createIdentityServer({ timing: JSON.parse(process.argv[3]) })] });
