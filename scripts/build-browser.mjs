// Builds dist/browser and dist/playground.
export async function buildBrowser() {}
