// Keeps a page fresh by asking for it again, and sends its actions without leaving it.
// Without this script every page and action still works, with reloads.

/** The shortest wait between two looks, in milliseconds. */
const PAUSE = 1000;

const page = byId("page");
const toast = byId("toast");
const offline = byId("offline");

/** Counts the looks, so that a slow answer cannot undo a newer one. */
let looks = 0;
let toastTimer = 0;

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {Response} response */
async function documentOf(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.getAttribute("id") : null;
}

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
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "aria-busy" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  morphChildren(shown, fresh);
}

/**
 * Pairs children by their ids, and those that have none by their order.
 * @param {Element} shown
 * @param {Element} fresh
 */
function morphChildren(shown, fresh) {
  const unpaired = [...shown.childNodes];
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
    if (old && old === next) next = old.nextSibling;
    else shown.insertBefore(old ?? wanted, next);
    if (!old && wanted instanceof HTMLTableRowElement) {
      wanted.animate({ background: ["var(--flash)", "transparent"] }, 1500);
    }
  }
}

async function refresh() {
  const address = page.dataset.live;
  if (!address) return;
  const look = ++looks;
  try {
    const response = await fetch(address);
    const fresh = await documentOf(response);
    if (look !== looks) return;
    const content = fresh.getElementById("page");
    offline.hidden = response.status < 500 && content !== null;
    if (!content || !offline.hidden) return;
    const focused = document.activeElement;
    document.title = fresh.title;
    morph(page, content);
    // A row that changes its place loses the focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) {
      focused.focus({ preventScroll: true });
    }
  } catch {
    offline.hidden = false;
  }
}

/** A page that is slow to make is asked for less often, so that it never crowds out the API. */
async function poll() {
  const started = performance.now();
  if (!document.hidden) await refresh();
  setTimeout(poll, Math.min(Math.max(PAUSE, 5 * (performance.now() - started)), 15 * PAUSE));
}

/**
 * @param {string} message
 * @param {"good" | "bad"} tone
 */
function say(message, tone) {
  toast.textContent = message;
  toast.className = tone;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), tone === "good" ? 3000 : 10000);
}

/** @param {HTMLFormElement} form */
async function send(form) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  try {
    // A field named `action` hides the form's own property.
    const address = form.getAttribute("action") ?? "";
    const response = await fetch(address, { method: "POST", body, redirect: "manual" });
    if (response.type === "opaqueredirect") {
      say(form.dataset.done ?? "Done", "good");
      closeMenus();
    } else {
      const problem = (await documentOf(response)).querySelector("[role=alert]")?.textContent;
      say(problem ?? `The server answered ${response.status}.`, "bad");
    }
    await refresh();
  } catch {
    say("The server did not answer.", "bad");
  } finally {
    form.ariaBusy = null;
  }
}

/** @param {Element} [except] */
function closeMenus(except) {
  for (const menu of document.querySelectorAll(".dropdown[open]")) {
    if (menu.contains(except ?? null)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}

/** @param {Element} command */
async function copy(command) {
  getSelection()?.selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent);
    say("Copied", "good");
  } catch {
    say("The browser would not copy it. It is selected: copy it from there.", "bad");
  }
}

document.addEventListener("submit", (event) => {
  if (event.target instanceof HTMLFormElement && event.target.matches(".action")) {
    event.preventDefault();
    send(event.target);
  }
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  closeMenus(target);
  if (target.matches("[data-copy]") && target.previousElementSibling) {
    copy(target.previousElementSibling);
  } else if (!target.closest("a, button") && !getSelection()?.toString()) {
    const link = target.closest("tr")?.querySelector("a.row");
    if (link instanceof HTMLElement) link.click();
  }
});

document.addEventListener("keydown", (event) => {
  const search = document.querySelector("[type=search]");
  const isTyping = document.activeElement?.matches("input, select");
  if (event.key === "Escape") closeMenus();
  if (event.key === "/" && !isTyping && search instanceof HTMLElement) {
    event.preventDefault();
    search.focus();
  }
});

document.addEventListener("visibilitychange", () => document.hidden || refresh());

// On a phone the menu is a strip that scrolls sideways.
const current = document.querySelector(".menu [aria-current]");
if (current instanceof HTMLElement) current.parentElement?.scrollTo(current.offsetLeft - 64, 0);

setTimeout(poll, PAUSE);
