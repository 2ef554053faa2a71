// Keeps a page fresh by asking for it again.

import { isAiming, rememberLayout } from "./clicks.js";
import { byId, documentOf, idOf, page, toast } from "./page.js";

/** The shortest wait between two refreshes, in milliseconds. */
const PAUSE = 1000;

/** A page that is older than this says so. */
const STALE_AFTER = 5 * PAUSE;

/** The attributes that the person or this script sets, and that a refresh leaves alone. */
const OWN_ATTRIBUTES = [
  "open",
  "tabindex",
  "aria-busy",
  "aria-invalid",
  "aria-describedby",
  "data-unmatched",
];

const stale = byId("stale");
const paused = byId("paused");

/** Counts the refreshes, so that a slow answer cannot undo a newer one. */
let refreshes = 0;
let refreshedAt = Date.now();
let isOffline = false;

/**
 * Makes `shown` look like `fresh`. It touches only what differs, so that focus, selections,
 * open menus and half-typed fields survive.
 * @param {Node} shown
 * @param {Node} fresh
 */
function morph(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (!(shown instanceof Element && fresh instanceof Element)) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  // A form keeps its key.
  if (shown.matches(".action > [name=key]")) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OWN_ATTRIBUTES.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  morphChildren(shown, fresh);
}

/**
 * Whether a script put it into a form, so that no fresh page has it.
 * @param {Node | null} node
 */
function isAdded(node) {
  return node instanceof Element && node.matches(".added");
}

/**
 * Pairs children by their ids, and those that have none by their order.
 * @param {Element} shown
 * @param {Element} fresh
 */
function morphChildren(shown, fresh) {
  const unpaired = [...shown.childNodes].filter((it) => !isAdded(it));
  const pairs = [...fresh.childNodes].map((wanted) => {
    const place = unpaired.findIndex(
      (old) => old.nodeName === wanted.nodeName && idOf(old) === idOf(wanted),
    );
    return { wanted, old: place < 0 ? undefined : unpaired.splice(place, 1)[0] };
  });
  for (const node of unpaired) node.remove();

  let next = shown.firstChild;
  for (const { wanted, old } of pairs) {
    if (old) morph(old, wanted);
    while (next && isAdded(next)) next = next.nextSibling;
    if (old && old === next) next = old.nextSibling;
    else shown.insertBefore(old ?? wanted, next);
    if (!old && wanted instanceof HTMLTableRowElement) {
      wanted.animate({ background: ["var(--flash)", "transparent"] }, 1500);
    }
  }
}

/**
 * What the main part says, and what the buttons would do.
 * @param {Element} root
 */
function gistOf(root) {
  const actions = [...root.querySelectorAll(".action")].map(idOf);
  const main = root.querySelector("main")?.cloneNode(true);
  if (main instanceof Element) for (const it of main.querySelectorAll(".added")) it.remove();
  return `${main?.textContent}${actions}`;
}

/**
 * @param {Element} content
 * @param {boolean} isAsked
 */
function update(content, isAsked) {
  const hasNews = gistOf(page) !== gistOf(content);
  paused.hidden = isAsked || !hasNews || !isAiming();
  if (!paused.hidden) return;

  const focused = [...page.querySelectorAll(":focus-within")].reverse();
  if (hasNews) rememberLayout();
  morph(page, content);
  // A row that moves loses the focus. A button that goes leaves it to what was around it, where
  // another Enter does nothing.
  const nextFocus = focused.find((it) => it.isConnected);
  if (nextFocus instanceof HTMLElement && nextFocus !== document.activeElement) {
    if (nextFocus !== focused[0]) nextFocus.tabIndex = -1;
    nextFocus.focus({ preventScroll: true });
  }
}

/** @param {boolean} [isAsked] Whether it shows the result of the person's own action. */
export async function refresh(isAsked = false) {
  const address = page.dataset.live;
  if (!address) return;
  const number = ++refreshes;
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(60 * PAUSE) });
    const fresh = await documentOf(response);
    if (number !== refreshes) return;
    const content = fresh.getElementById("page");
    isOffline = response.status >= 500 || content === null;
    if (!content || isOffline) return;
    // The person has signed out, and signing in again leads back here.
    if (response.status === 401) return location.reload();
    // The business is gone, as after a restart in memory.
    if (!content.dataset.live)
      return location.replace(page.querySelector(".brand")?.getAttribute("href") ?? "/");
    document.title = fresh.title;
    refreshedAt = Date.now();
    update(content, isAsked);
  } catch {
    if (number === refreshes) isOffline = true;
  } finally {
    sayHowOld();
  }
}

function sayHowOld() {
  const age = Date.now() - refreshedAt;
  const seconds = Math.round(age / 1000);
  const span =
    seconds < 120 ? `${Math.max(seconds, 2)} seconds` : `${Math.floor(seconds / 60)} minutes`;
  const cause = isOffline ? "The server is not answering. " : "";
  stale.textContent = `${cause}This page was last refreshed ${span} ago.`;
  stale.hidden = !page.dataset.live || document.hidden || !(isOffline || age > STALE_AFTER);
}

/** A page that is slow to make is asked for less often, so that it never crowds out the API. */
async function poll() {
  const started = performance.now();
  if (!document.hidden) await refresh();
  setTimeout(poll, Math.min(Math.max(PAUSE, 5 * (performance.now() - started)), 15 * PAUSE));
}

/**
 * Shows a page that only a form's answer holds. It has no address, so a reload posts nothing.
 * @param {Document} answer
 */
export function reveal(answer) {
  refreshes++;
  rememberLayout();
  document.title = answer.title;
  page.removeAttribute("data-live");
  page.replaceChildren(...(answer.getElementById("page")?.childNodes ?? []));
  toast.replaceChildren();
  paused.hidden = stale.hidden = true;
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());

setTimeout(poll, PAUSE);
setInterval(sayHowOld, PAUSE);
