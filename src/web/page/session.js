// What outlasts a reload of this tab.

/** @param {string} key */
export const recall = (key) => JSON.parse(sessionStorage.getItem(key) ?? "null");

/**
 * Gives whether there was room. If not, the older value goes too, since it is out of date.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    sessionStorage.removeItem(key);
    return false;
  }
}
