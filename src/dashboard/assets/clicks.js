// One gesture makes one action, on what was aimed at, though the page changes under the pointer.

import { idOf, page, say } from "./page.js";

/** For this long after the page has changed, a click is taken as aimed at what was there before. */
export const REACTION_TIME = 600;

/** Clicks this many pixels apart can be one double tap, and those within `SLIP` surely are. */
const NEAR = 48;
const SLIP = 24;

/** What a click can set off. */
const CONTROLS = "a, button, summary, tr";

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

/**
 * @param {Point} point
 * @param {number} pixels
 */
function isNearLastClick({ x, y }, pixels) {
  return Math.hypot(x - lastClick.x, y - lastClick.y) < pixels;
}

/** Whether the mouse has come to rest on a button, which must then stay where it is. */
export function isAiming() {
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
export function rememberLayout(layout = layoutNow()) {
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

document.addEventListener("pointermove", ({ x, y, pointerType }) => {
  if (pointerType === "mouse") mouse = { x, y };
});

document.documentElement.addEventListener("pointerleave", () => {
  mouse = { x: -1, y: -1 };
});

// A key's click has a `detail` of 0.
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

const left = document.referrer && sessionStorage.getItem("playmoney left");
if (left) {
  const [click, layout] = JSON.parse(left);
  lastClick = { ...click, at: -Infinity, isAction: false };
  rememberLayout({ ...layout, at: performance.now() });
}
