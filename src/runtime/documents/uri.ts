// One identity for a document, however a client spells its URI.

/** Requests come in runs about one document, and parsing its URI each time shows in the `warm` benchmark. */
let latest = { uri: '', key: '' };

/** Equal for URIs that name the same thing. It is a key, and not itself a URI. */
export function uriKey(uri: string): string {
  if (uri !== latest.uri) latest = { uri, key: computeKey(uri) };
  return latest.key;
}

function computeKey(uri: string): string {
  const file = parseFileUri(uri);
  if (!file) return decode(uri.replace(/^[a-z][\w+.-]*:/i, (scheme) => scheme.toLowerCase()));
  const path = decode(file.pathname + file.search + file.hash).replace(/\/{2,}/g, '/');
  // Drives and network shares are Windows', whose file systems ignore case.
  const ignoresCase = file.host !== '' || /^\/[a-z]:/i.test(path);
  return `file://${file.host}${ignoresCase ? path.toLowerCase() : path}`;
}

/** The path that a `file:` URI names, with forward slashes. */
export function filePathOf(uri: string): string | undefined {
  const file = parseFileUri(uri);
  if (!file) return undefined;
  const path = decode(file.pathname);
  return file.host ? `//${file.host}${path}` : path.replace(/^\/(?=[a-z]:)/i, '');
}

export function fileUriOf(path: string): string {
  const isWindows = /^([a-z]:|\\\\)/i.test(path);
  const segments = path.split(isWindows ? /[\\/]/ : '/');
  const encoded = segments.map(encodeURIComponent).join('/');
  if (isWindows && encoded.startsWith('//')) return `file:${encoded}`;
  return `file://${encoded.startsWith('/') ? '' : '/'}${encoded}`;
}

/** The decoded path of a URI of any scheme. */
export function uriPathOf(uri: string): string {
  return decode(uri.replace(/^[^:/]+:(\/\/[^/]*)?|[?#].*$/g, ''));
}

function parseFileUri(uri: string): URL | undefined {
  if (!/^file:/i.test(uri)) return undefined;
  try {
    return new URL(uri);
  } catch {
    return undefined;
  }
}

/** Leaves a stray `%` or an invalid sequence as it is. */
function decode(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes.toUpperCase();
    }
  });
}
