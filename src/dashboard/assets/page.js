// The parts that every page has, and what all the scripts do with them.

export const page = byId("page");
export const toast = byId("toast");

export const UNANSWERED = "The server did not answer. Send it again: it will not be done twice.";

let toastTimer = 0;

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {Response} response */
export async function documentOf(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {Node} node */
export function idOf(node) {
  return node instanceof Element
    ? (node.getAttribute("id") ?? node.getAttribute("data-action"))
    : null;
}

/**
 * @param {string} message
 * @param {"good" | "bad"} tone
 */
export function say(message, tone) {
  toast.textContent = message;
  toast.className = tone;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    () => toast.replaceChildren(),
    Math.max(tone === "good" ? 3000 : 10000, 80 * message.length),
  );
}
