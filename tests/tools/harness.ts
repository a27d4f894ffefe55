// The tools in a registry of their own, on a real folder.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Validator } from '@cfworker/json-schema';
import { expect } from 'vitest';
import { nodeHost } from '../../src/node/host.js';
import { createAgent } from '../../src/runtime/features/agent.js';
import { Session } from '../../src/servers/session.js';
import { REPLY_CAP, type Reply } from '../../src/servers/tools/reply.js';
import { toolsServer } from '../../src/servers/tools/server.js';
import { folderWith } from '../cli/run.js';

export const VENV = { '.venv/pyvenv.cfg': 'version = 3.13.1\n', '.venv/lib/python3.13/site-packages/README': '' };
export const SITE = '.venv/lib/python3.13/site-packages';

export const SHOP = {
  'shop/__init__.py': 'from .store import Store as Store\n',
  'shop/store.py': `class Store:
    """Keeps items."""
    limit: int | None = None

    def __init__(self, name: str) -> None:
        self.name = name
        self._items: list[str] = []

    def save(self, item: str, *, flush: bool = False) -> int:
        """Adds an item."""
        return len(self._items)

    async def sync(self) -> bool: ...


class Cache(Store):
    def save(self, item: str, *, flush: bool = False) -> int:
        return super().save(item)


class Image:
    def save(self, path: str) -> None: ...
`,
  'main.py': `import json as js
from shop import Store
from shop.store import Cache, Image


def run(store: Store, count: int | None, anything):
    if count is not None: print(count + 1)
    size = store.save(
        "a",
    )
    Cache("c").save("b")
    Image().save("c")
    anything.save("d")
    store.limit = size
    return open("f", "rb"), anything.limit
`,
};

export const toolsWith = (files: Record<string, string | Uint8Array>) => toolsAt(folderWith(files));

export function toolsAt(root: string, host = {}) {
  const session = new Session({ ...nodeHost(), variables: {}, ...host });
  session.apply({ kind: 'folders', uris: [pathToFileURL(root).href] });
  const agent = createAgent();
  toolsServer(session)({ agent });

  /** Every reply is held to the cap, and to its tool's schema with no field beside those that it names. */
  async function ask(tool: string, input: object = {}): Promise<Reply & { data }> {
    const reply = await agent.runTool(tool, input);
    expect(JSON.stringify(reply).length).toBeLessThanOrEqual(REPLY_CAP);
    const { outputSchema } = agent.getTools().find(({ name }) => name === tool);
    expect(new Validator(closed(outputSchema)).validate(reply.data).errors).toEqual([]);
    return reply;
  }
  return {
    root,
    session,
    agent,
    ask,
    text: async (tool: string, input?: object) => (await ask(tool, input)).text,
    write(name: string, text: string) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    },
    remove: (name: string) => rmSync(join(root, name), { recursive: true, force: true }),
  };
}

export const itemsOf = ({ data }) => data.groups.flatMap(({ items }) => items);

const closed = (schema: object) =>
  JSON.parse(JSON.stringify(schema), (_, part) => (part?.properties ? { ...part, additionalProperties: false } : part));
