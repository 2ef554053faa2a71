// Keeps a page fresh by asking for it again, and sends its actions without leaving it.
// Without this script every page and action still works, with reloads.

/** The shortest wait between two refreshes, in milliseconds. */
const PAUSE = 1000;

/** A page that is older than this says so. */
const STALE_AFTER = 5 * PAUSE;

/** For this long after the page has changed, a click is taken as aimed at what was there before. */
const REACTION_TIME = 600;

/** Clicks this many pixels apart can be one double tap, and those within `SLIP` surely are. */
const NEAR = 48;
const SLIP = 24;

/** What a click can set off. */
const CONTROLS = "a, button, summary, tr";

/** The attributes that the person or this script sets, and that a refresh leaves alone. */
const OWN_ATTRIBUTES = [
  "open",
  "tabindex",
  "aria-busy",
  "aria-invalid",
  "aria-describedby",
  "data-unmatched",
];

const UNANSWERED = "The server did not answer. Send it again: it will not be done twice.";

const page = byId("page");
const toast = byId("toast");
const stale = byId("stale");
const paused = byId("paused");

/** Counts the refreshes, so that a slow answer cannot undo a newer one. */
let refreshes = 0;
let toastTimer = 0;
let refreshedAt = Date.now();
let isOffline = false;

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ left: number, right: number, top: number, bottom: number }} Box
 * @typedef {{ name: string, isAction: boolean }} Control
 * @typedef {{ at: number, places: (Control & Box)[], panel: Box | undefined }} Layout
 */

let mouse = { x: -1, y: -1 };

/** The last click that was let through. */
let lastClick = { x: -NEAR, y: -NEAR, at: -Infinity, name: "", isAction: false };

/**
 * Where the controls were before each recent change.
 * @type {Layout[]}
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

/**
 * @param {Point} point
 * @param {number} pixels
 */
function isNearLastClick({ x, y }, pixels) {
  return Math.hypot(x - lastClick.x, y - lastClick.y) < pixels;
}

/** Whether the mouse has come to rest on a button, which must then stay where it is. */
function isAiming() {
  const target = document.elementFromPoint(mouse.x, mouse.y);
  const buttons = target?.closest("main .buttons, main .action button");
  const hasActed = lastClick.isAction && isNearLastClick(mouse, SLIP);
  return Boolean(buttons?.hasChildNodes()) && !target?.closest(".dropdown") && !hasActed;
}

/**
 * A control's name is the same after a refresh, and on another page that has it too.
 * @param {Element} element
 * @returns {Control}
 */
function describe(element) {
  const owner = idOf(element.closest("[id], [data-action]") ?? page);
  return {
    name: `${owner} ${element.matches("tr") ? "" : element.textContent}`,
    isAction: element.matches(".action button"),
  };
}

/** @returns {Layout} */
function layoutNow() {
  /** @type {(element: Element) => Box} */
  const boxOf = (element) => element.getBoundingClientRect().toJSON();
  const shown = [...page.querySelectorAll(CONTROLS)].filter((it) => it.checkVisibility());
  return {
    at: performance.now(),
    places: shown.map((it) => ({ ...describe(it), ...boxOf(it) })),
    panel: [...page.querySelectorAll(".dropdown[open] > div")].map(boxOf)[0],
  };
}

function recentLayouts() {
  return layouts.filter(({ at }) => performance.now() - at < REACTION_TIME);
}

/** Goes before anything that may move, cover or uncover a control. */
function rememberLayout(layout = layoutNow()) {
  layouts = [...recentLayouts(), layout];
}

/**
 * The layout, for a change that the person chose: only a click near their last is in doubt.
 * @param {Layout} layout
 */
function chosen(layout) {
  return { ...layout, places: layout.places.map((it) => ({ ...it, isAction: false })) };
}

/**
 * Whether the control was not under this click a moment ago, when the last click or another button
 * was.
 * @param {Point} click
 * @param {Element} control
 */
function wasAimedElsewhere(click, control) {
  const [{ x, y }, { name }] = [click, describe(control)];
  /** @type {(box: Box) => boolean} */
  const isHit = ({ left, right, top, bottom }) =>
    left - 1 <= x && x <= right + 1 && top - 1 <= y && y <= bottom + 1;
  const isInPanel = control.matches(".dropdown > div *");
  return recentLayouts().some(({ places, panel }) => {
    const hit = places.filter(isHit);
    const wasCovered = panel !== undefined && isHit(panel) && !isInPanel;
    if (!wasCovered && hit.some((it) => it.name === name)) return false;
    return isNearLastClick(click, NEAR) || (!isInPanel && hit.some((it) => it.isAction));
  });
}

/**
 * Whether it is the second of a double click, and would do something more than the first did.
 * @param {MouseEvent} click
 * @param {Element} control
 */
function isSecondClick(click, control) {
  const isQuick = performance.now() - lastClick.at < REACTION_TIME;
  const isDouble = click.detail > 1 || (isQuick && isNearLastClick(click, SLIP));
  const isOther = lastClick.name !== "" && describe(control).name !== lastClick.name;
  return isDouble && (isOther || (click.detail > 1 && control.matches("main .action button")));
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
 * Whether this script put it into a form, so that no fresh page has it.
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
async function refresh(isAsked = false) {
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
 * @param {string} message
 * @param {"good" | "bad"} tone
 */
function say(message, tone) {
  toast.textContent = message;
  toast.className = tone;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    () => toast.replaceChildren(),
    Math.max(tone === "good" ? 3000 : 10000, 80 * message.length),
  );
}

/**
 * A form's key is stored from when it is first sent until its outcome is known: for the browser, so
 * that a new tab sends the same one, and for this tab, which another's answer tells nothing.
 * @param {HTMLFormElement} form
 */
function keyOf(form) {
  const fields = [...form.querySelectorAll("[name]")].map((it) => it.getAttribute("name"));
  const slot = `playmoney ${form.getAttribute("action")} ${idOf(form)} ${fields}`;
  const stores = [sessionStorage, localStorage];
  const stored = stores.map((it) => it.getItem(slot)).find(Boolean);
  const value = stored ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (const store of stores) store.setItem(slot, value);
  const spend = () => {
    for (const store of stores) if (store.getItem(slot) === value) store.removeItem(slot);
  };
  return { value, spend };
}

/** @param {number} milliseconds */
function wait(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/**
 * @param {HTMLFormElement} form
 * @param {ReturnType<typeof keyOf>} key
 */
async function send(form, key) {
  form.ariaBusy = "true";
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  body.set("key", key.value);
  let isSpent = false;
  try {
    // A field named `action` hides the form's own property.
    const address = form.getAttribute("action") ?? "";
    const headers = { "Playmoney-Script": "true" };
    const response = await fetch(address, { method: "POST", body, headers });
    const answer = await documentOf(response);
    const alerts = [...answer.querySelectorAll("[role=alert]")];
    const outcome = response.redirected ? "done" : response.headers.get("Playmoney-Outcome");
    isSpent = outcome !== null;
    if (isSpent) key.spend();
    clearRefusals(form);
    if (response.redirected) {
      // The page that follows may have no script to stop the second click of a double one.
      await wait(REACTION_TIME);
      location.assign(response.url);
    } else if (outcome === "revealed") {
      reveal(answer);
    } else if (
      !isSpent &&
      response.status < 500 &&
      alerts.length > 0 &&
      form.querySelector(".fields")
    ) {
      showRefusals(form, alerts);
      await refresh(true);
    } else {
      const isDone = outcome === "done";
      say(alerts[0]?.textContent ?? UNANSWERED, isDone ? "good" : "bad");
      if (isDone) {
        rememberLayout();
        closeMenus();
      }
      await refresh(true);
      if (isDone && form.closest(".dropdown")) form.reset();
    }
  } catch {
    say(UNANSWERED, "bad");
  }
  // The clock's buttons are meant to be pressed again and again.
  if (isSpent && !form.closest(".clock")) await wait(REACTION_TIME);
  form.removeAttribute("aria-busy");
}

/** @param {Element} form */
function clearRefusals(form) {
  for (const it of form.querySelectorAll(".refusal")) it.remove();
  for (const it of form.querySelectorAll("[aria-invalid]")) {
    it.removeAttribute("aria-invalid");
    it.removeAttribute("aria-describedby");
  }
}

/**
 * Puts each beside the field that it names, or else above the form's button.
 * @param {HTMLFormElement} form
 * @param {Element[]} alerts
 */
function showRefusals(form, alerts) {
  const fields = [...form.querySelectorAll(".fields [name]")];
  toast.replaceChildren();
  for (const alert of alerts.toReversed()) {
    const name = alert.getAttribute("data-field");
    const field = fields.find((it) => it.getAttribute("name")?.split(":").at(-1) === name);
    const place = field?.closest("label, .line-item, fieldset");
    alert.className = "refusal added";
    alert.id = `refusal-${crypto.getRandomValues(new Uint32Array(1))}`;
    if (place) place.after(alert);
    else form.querySelector(".fields > button")?.before(alert);
    const control = place?.matches("fieldset")
      ? place.querySelector("input:not([type=hidden])")
      : field;
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-describedby", alert.id);
  }
  const first = form.querySelector("[aria-invalid]");
  if (first instanceof HTMLElement) first.focus();
}

/** @param {string} text */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Leaves the choices that have the words. One that is out of sight is never the chosen one.
 * @param {Element} picker
 * @param {string} words
 */
function narrow(picker, words) {
  const matches = [];
  for (const option of picker.querySelectorAll("label")) {
    const text = `${option.dataset.words} ${fold(option.textContent)}`;
    const isLeft = text.includes(fold(words.trim()));
    option.toggleAttribute("data-unmatched", !isLeft);
    if (!(option.control instanceof HTMLInputElement)) continue;
    if (isLeft) matches.push(option.control);
    else option.control.checked = false;
  }
  if (matches.length === 1) matches[0].checked = true;
}

/** @param {Element} button */
function addLine(button) {
  const lines = button.parentElement?.querySelectorAll(".line-item") ?? [];
  const line = lines[0].cloneNode(true);
  if (!(line instanceof Element)) return;
  line.classList.add("added");
  clearRefusals(line);
  for (const input of line.querySelectorAll("input")) {
    input.name = input.name.replace(".0.", `.added${lines.length}.`);
    input.value = "";
  }
  button.before(line);
  line.querySelector("input")?.focus();
}

/**
 * Shows a page that only a form's answer holds. It has no address, so a reload posts nothing.
 * @param {Document} answer
 */
function reveal(answer) {
  refreshes++;
  rememberLayout();
  document.title = answer.title;
  page.removeAttribute("data-live");
  page.replaceChildren(...(answer.getElementById("page")?.childNodes ?? []));
  toast.replaceChildren();
  paused.hidden = stale.hidden = true;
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
  if (form.matches(".action")) {
    // If the browser forbids storage this throws, and the form goes as it would with no script.
    if (!form.ariaBusy) send(form, keyOf(form));
    event.preventDefault();
  } else if (form.id === "sign-out") {
    // The API reference may hold the token too, in an open tab.
    new BroadcastChannel("sign-out").postMessage(null);
  }
});

document.addEventListener("reset", ({ target: form }) => {
  if (!(form instanceof Element)) return;
  for (const it of form.querySelectorAll(".added")) it.remove();
  for (const it of form.querySelectorAll(".picker")) narrow(it, "");
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".narrow") && target.parentElement) {
    narrow(target.parentElement, target.value);
  }
});

document.addEventListener("pointermove", ({ x, y, pointerType }) => {
  if (pointerType === "mouse") mouse = { x, y };
});

document.documentElement.addEventListener("pointerleave", () => {
  mouse = { x: -1, y: -1 };
});

// One gesture makes one action, on what was aimed at. A key's click has a `detail` of 0.
document.addEventListener(
  "click",
  (click) => {
    if (!(click.target instanceof Element) || click.detail === 0) return;
    const control = click.target.closest(CONTROLS);
    const isSecond = control && isSecondClick(click, control);
    if (isSecond || (control && wasAimedElsewhere(click, control))) {
      click.preventDefault();
      click.stopPropagation();
      if (!isSecond) say("The page moved as you clicked, so nothing was done.", "bad");
      return;
    }
    const clicked = control ? describe(control) : { name: "", isAction: false };
    lastClick = { x: click.x, y: click.y, at: performance.now(), ...clicked };
    rememberLayout(chosen(layoutNow()));
  },
  { capture: true },
);

// A link changes the page under a second click too, so the next page is told of this one.
addEventListener("pagehide", () => {
  sessionStorage.setItem("playmoney left", JSON.stringify([lastClick, chosen(layoutNow())]));
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  closeMenus(target);
  if (target.matches("[data-copy]") && target.previousElementSibling) {
    copy(target.previousElementSibling);
  } else if (target.matches(".add-line")) {
    addLine(target);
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
setInterval(sayHowOld, PAUSE);

const left = document.referrer && sessionStorage.getItem("playmoney left");
if (left) {
  const [click, layout] = JSON.parse(left);
  lastClick = { ...click, at: -Infinity, isAction: false };
  rememberLayout({ ...layout, at: performance.now() });
}
