// An editor connected to the Python servers, through the real runtime, over a project in memory.
import { expect, onTestFinished } from 'vitest';
import { nodeHost } from '../../src/node/host.js';
import { MemoryFileSystem } from '../../src/python/modules/files/memory-file-system.js';
import { mountFolder } from '../../src/python/modules/files/mounted-file-system.js';
import { memoryHost } from '../../src/python/modules/memory-host.js';
import { TestClient, type TestClientOptions } from '../../src/runtime/testing/test-client.js';
import { pythonServers } from '../../src/servers/python-servers.js';
import { Session } from '../../src/servers/session.js';
import { faultInType, Method, type Node, type Range, type Type, TypeKind } from '../../src/tsp/index.js';

export const uriOf = (name: string) => `file:///project/${name}`;

export interface EditorOptions extends Omit<TestClientOptions, 'servers' | 'files'> {
  /** By their paths within the project. */
  files?: Record<string, string>;
}

export async function startEditor({ files = {}, initializeParams, ...options }: EditorOptions = {}) {
  const { typeshed, fileSystem, rulesPage } = nodeHost();
  const disk = new MemoryFileSystem({ '/project/': '' });
  for (const [name, text] of Object.entries(files)) disk.writeFile(`/project/${name}`, text);
  const session = new Session(memoryHost({ typeshed, rulesPage, fileSystem: mountFolder(disk, typeshed, fileSystem) }));
  const client = await TestClient.start({
    ...options,
    servers: pythonServers(session),
    initializeParams: { rootUri: 'file:///project', ...initializeParams },
  });
  return new Editor(client, session, disk);
}

/** An editor that is closed when the test ends. */
export async function editorForTest(options?: EditorOptions) {
  const editor = await startEditor(options);
  onTestFinished(async () => void (await editor.client.stop()));
  return editor;
}

export class Editor {
  readonly #open = new Set<string>();

  constructor(
    readonly client: TestClient,
    readonly session: Session,
    readonly disk: MemoryFileSystem,
  ) {}

  /** Opens or replaces a document, and gives the node that is marked «so». */
  show(marked: string, uri = uriOf('main.py')): Node {
    const { text, range } = unmark(marked);
    if (this.#open.has(uri)) this.client.change(uri, text);
    else this.client.open(uri, text, 'python');
    this.#open.add(uri);
    return { uri, range };
  }

  snapshot(): Promise<number> {
    return this.client.request(Method.getSnapshot);
  }

  async query(method: string, params: object) {
    return this.client.request(method, { ...params, snapshot: await this.snapshot() });
  }

  /** Every answer is checked against the protocol's model. */
  async typeOf(arg: object, method: string = Method.getComputedType) {
    const type = await this.query(method, { arg });
    if (type !== null) expect(faultInType(type)).toBeUndefined();
    return type;
  }
}

export function unmark(marked: string): { text: string; range: Range } {
  const positionAt = (offset: number) => {
    const lines = marked.slice(0, Math.max(offset, 0)).replace('«', '').split('\n');
    return { line: lines.length - 1, character: lines.at(-1)!.length };
  };
  const range = { start: positionAt(marked.indexOf('«')), end: positionAt(marked.indexOf('»')) };
  return { text: marked.replace(/[«»]/g, ''), range };
}

/** A type from the wire in short: each part's name, and its flags after a slash. */
export function spell(type: Type | null | undefined): string {
  if (!type) return 'null';
  const all = (types: (Type | null)[]) => types.map(spell).join(', ');
  const name = 'declaration' in type && type.declaration && 'name' in type.declaration ? type.declaration.name : '';
  switch (type.kind) {
    case TypeKind.BuiltIn:
      return type.name;
    case TypeKind.Class: {
      const { literalValue: value, typeArgs } = type;
      const literal = typeof value === 'object' && 'itemName' in value ? value.itemName : JSON.stringify(value);
      return `${name}/${type.flags}${literal ? `=${literal}` : ''}${typeArgs ? `[${all(typeArgs)}]` : ''}`;
    }
    case TypeKind.Function:
      return `def ${name}(${all(type.specializedTypes!.parameterTypes)}) -> ${spell(type.returnType)}`;
    case TypeKind.Union:
      return `(${type.subTypes.map(spell).join(' | ')})/${type.flags}`;
    case TypeKind.Module:
      return `module ${type.moduleName}`;
    case TypeKind.Overloaded:
      return `overloads(${all(type.overloads)})`;
    case TypeKind.Synthesized:
      return `stub/${type.flags}`;
    case TypeKind.TypeReference:
      return `#${type.typeReferenceId}`;
    default:
      return `${name}/${type.flags}`;
  }
}
