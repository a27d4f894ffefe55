// A project in a link. It travels in the fragment, which a browser sends to no server.
import { MAX_FILES, MAX_MIB, type Project, toProject } from './project.js';

const PREFIX = '#code=';
/** A short link can unpack to far more than a page can hold. */
const MAX_BYTES = MAX_MIB * 2 ** 20;

export function isShared(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export async function fragmentFor({ wheels, ...project }: Project): Promise<string> {
  const json = new Blob([JSON.stringify(project)]);
  if (json.size > MAX_BYTES || project.files.length > MAX_FILES)
    throw new Error(`A link holds at most ${MAX_FILES} files and ${MAX_MIB} MiB. Download the project instead.`);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function projectIn(fragment: string): Promise<Project> {
  const base64 = fragment.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/');
  const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  const json = packed.stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(sizeLimit());
  const value = JSON.parse(await new Response(json).text());
  if (value.files.length > MAX_FILES) throw new Error('The project has too many files.');
  return { ...toProject(value, 'Shared code'), wheels: [] };
}

function sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error('The project is too large.');
      output.enqueue(chunk);
    },
  });
}
