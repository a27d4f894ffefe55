// What a project's files may be called, and where the server sees them.

export const ROOT_URI = 'file:///project';

const MAX_NAME_LENGTH = 200;
const EXTENSION = /\.pyi?$/;
const UNFIT = /[^\p{L}\p{M}\p{N}_/-]/gu;

export function uriOf(name: string): string {
  return `${ROOT_URI}/${name.split('/').map(encodeURIComponent).join('/')}`;
}

/** A library's file goes by its path from where it is imported: `os/__init__.pyi`. */
export function nameOf(uri: string): string {
  return decodeURIComponent(uri).replace(/^file:\/\/\/(?:project|typeshed\/stdlib|site-packages)\//, '');
}

/** Why a file cannot have this name beside the `others`, if it cannot. */
export function faultInName(name: string, others: readonly string[]): string | undefined {
  if (!EXTENSION.test(name)) return 'A name ends in .py or .pyi.';
  const stem = name.replace(EXTENSION, '');
  const [unfit] = stem.match(UNFIT) ?? [];
  if (unfit) return `Python cannot import a name with "${unfit}" in it. Use letters, digits and _, and / for a folder.`;
  if (stem.split('/').includes('')) return 'Use a name like models.py, shop/cart.py or native.pyi.';
  if (name.length > MAX_NAME_LENGTH) return `A name may have ${MAX_NAME_LENGTH} characters.`;
  return others.includes(name) ? `There is already a file named ${name}.` : undefined;
}

/** The nearest name to that of a Python file that can be used beside the `others`. */
export function freeName(wanted: string, others: readonly string[]): string {
  const [extension] = EXTENSION.exec(wanted)!;
  // macOS writes "é" as two characters, which Python's `import` would not find.
  const parts = wanted.normalize().slice(0, -extension.length).replace(UNFIT, '_').split('/').filter(Boolean);
  const stem = parts.join('/') || '_';
  let name = stem + extension;
  for (let number = 2; others.includes(name); number++) name = `${stem}_${number}${extension}`;
  return name;
}
