// The standard library's stubs. The build puts them in as plain text, which compresses best and needs no unpacking.

/** Texts by their paths within typeshed, such as `stdlib/builtins.pyi`. */
export type Stubs = Readonly<Record<string, string>>;

declare const TYPESHED_FILES: Stubs;

export const BUNDLED_STUBS: Stubs = TYPESHED_FILES;
