// Keeps a page fresh by asking for it again, and sends its actions without leaving it.
// Without this script every page and action still works, with reloads.

/** The shortest wait between two refreshes, in milliseconds. */
const PAUSE = 1000;

/** For this long after a button has moved, a click where it was is taken as meant for it. */
const REACTION_TIME = 600;

const page = byId("page");
const toast = byId("toast");
const offline = byId("offline");
const paused = byId("paused");

/** Counts the refreshes, so that a slow answer cannot undo a newer one. */
let refreshes = 0;
let toastTimer = 0;

/** Where the mouse is, and where the last action was clicked. */
let mouse = { x: -1, y: -1 };
let acted = { x: -1, y: -1 };

/**
 * Where the buttons were before each recent update. `isAsked` if it followed the person's own action.
 * @type {{ at: number, isAsked: boolean, places: Map<Element, DOMRect> }[]}
 */
let layouts = [];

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
  return node instanceof Element
    ? (node.getAttribute("id") ?? node.getAttribute("data-action"))
    : null;
}

/** @param {{ x: number, y: number }} point */
function isWhereItActed({ x, y }) {
  return Math.hypot(x - acted.x, y - acted.y) < 5;
}

/** Whether the mouse has come to rest on a button, which must then stay where it is. */
function isAiming() {
  const target = document.elementFromPoint(mouse.x, mouse.y);
  const buttons = target?.closest("main .buttons, main .action button");
  return (
    Boolean(buttons?.hasChildNodes()) && !target?.closest(".dropdown") && !isWhereItActed(mouse)
  );
}

/** @param {boolean} isAsked */
function rememberLayout(isAsked) {
  const at = performance.now();
  const buttons = [...page.querySelectorAll("main .action button")].filter((it) =>
    it.checkVisibility(),
  );
  const places = new Map(buttons.map((button) => [button, button.getBoundingClientRect()]));
  layouts = [...layouts.filter((it) => at - it.at < REACTION_TIME), { at, isAsked, places }];
}

/**
 * Whether another button was under this click a moment ago.
 * @param {MouseEvent} click
 * @param {Element} clicked
 */
function wasAimedElsewhere(click, clicked) {
  const { x, y } = click;
  return layouts.some(({ at, isAsked, places }) => {
    if (performance.now() - at > REACTION_TIME || (isAsked && !isWhereItActed(click))) return false;
    return [...places].some(
      ([button, { left, right, top, bottom }]) =>
        button !== clicked && left <= x && x <= right && top <= y && y <= bottom,
    );
  });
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
    if (["open", "aria-busy", "tabindex"].includes(name) || value === shown.getAttribute(name))
      continue;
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

/**
 * What the main part says, and what its buttons would do.
 * @param {Element} root
 */
function gistOf(root) {
  const actions = [...root.querySelectorAll("main .action")].map(idOf);
  return `${root.querySelector("main")?.textContent}${actions}`;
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
  if (hasNews) rememberLayout(isAsked);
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
async function refresh(isAsked = false) {
  const address = page.dataset.live;
  if (!address) return;
  const number = ++refreshes;
  try {
    const response = await fetch(address);
    const fresh = await documentOf(response);
    if (number !== refreshes) return;
    const content = fresh.getElementById("page");
    offline.hidden = response.status < 500 && content !== null;
    if (!content || !offline.hidden) return;
    // The business is gone, as after a restart in memory, or the person has signed out.
    if (!content.dataset.live)
      return location.replace(page.querySelector(".brand")?.getAttribute("href") ?? "/");
    document.title = fresh.title;
    update(content, isAsked);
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
  let isDone = false;
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  try {
    // A field named `action` hides the form's own property.
    const address = form.getAttribute("action") ?? "";
    const response = await fetch(address, { method: "POST", body, redirect: "manual" });
    if (response.type === "opaqueredirect") {
      say(form.dataset.done ?? "Done", "good");
      // A panel that closes uncovers the buttons below it.
      rememberLayout(true);
      closeMenus();
      isDone = true;
    } else {
      const problem = (await documentOf(response)).querySelector("[role=alert]")?.textContent;
      say(problem ?? `The server answered ${response.status}.`, "bad");
    }
    await refresh(true);
    if (isDone && form.closest(".dropdown")) form.reset();
  } catch {
    say("The server did not answer.", "bad");
  }
  // The clock's buttons are meant to be pressed again and again.
  const rest = isDone && form.closest("main") ? REACTION_TIME : 0;
  setTimeout(() => form.removeAttribute("aria-busy"), rest);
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
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  if (form.dataset.done) {
    event.preventDefault();
    send(form);
  } else if (form.id === "sign-out") {
    // The API reference may hold the token too, in an open tab.
    new BroadcastChannel("sign-out").postMessage(null);
  }
});

document.addEventListener("pointermove", ({ x, y, pointerType }) => {
  if (pointerType === "mouse") mouse = { x, y };
});

document.documentElement.addEventListener("pointerleave", () => {
  mouse = { x: -1, y: -1 };
});

// One gesture makes one action, on the row that was aimed at. A key's click has a `detail` of 0.
document.addEventListener(
  "click",
  (click) => {
    const target = click.target;
    if (!(target instanceof Element) || !target.closest("main") || click.detail === 0) return;
    const button = target.closest(".action button");
    const isRepeat = click.detail > 1 && isWhereItActed(click);
    const staysPut = target.closest(".dropdown");
    if (isRepeat || (!staysPut && wasAimedElsewhere(click, button ?? target))) {
      click.preventDefault();
      click.stopPropagation();
      if (!isWhereItActed(click)) say("The page moved as you clicked, so nothing was done.", "bad");
    } else if (button) {
      acted = { x: click.x, y: click.y };
    }
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  closeMenus(target);
  if (target.matches("[data-copy]") && target.previousElementSibling) {
    copy(target.previousElementSibling);
  } else if (!target.closest("a, button, .buttons") && !getSelection()?.toString()) {
    const link = target.closest("tr")?.querySelector("a.row");
    if (link instanceof HTMLElement) link.click();
  }
});

document.addEventListener("keydown", (event) => {
  const search = document.querySelector("[type=search]");
  const isTyping = document.activeElement?.matches("input, select, textarea");
  if (event.repeat && event.key === "Enter") event.preventDefault();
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
