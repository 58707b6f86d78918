/** Who the user is. It lasts as long as the tab, so that a shared computer keeps no token. */

/** @typedef {{token: string, name: string, key?: string}} Credentials */

const STORAGE_KEY = "hanoid-credentials";

/** @type {Credentials | undefined} */
let current = restore();

export function credentials() {
  return current;
}

/** @param {Credentials | undefined} changed */
export function keepCredentials(changed) {
  current = changed;
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(changed ?? null));
  } catch {
    // With storage switched off, they last until the page is reloaded.
  }
}

/** @returns {Credentials | undefined} */
function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
