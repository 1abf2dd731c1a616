// How the page reaches the engine when `overrule serve` has served it.

// The secret leaves the address at once, so that a link to a game does not give it away.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname + location.hash);
}

/**
 * @param {string} name
 * @param {object} request
 * @returns {Promise<any>}
 */
export function send(name, request) {
  const headers = { "Content-Type": "application/json", Authorization: `token ${localStorage.getItem("token")}` };
  return fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(request) })
    .then((response) => response.json())
    .catch(() => ({ errors: [{ message: "The workbench does not answer.", help: "Is `overrule serve` still running?" }] }));
}
