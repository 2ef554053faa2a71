// The script that every page runs: rows that are links, copying, and the keyboard.
// Without any script every page and action still works, with reloads.

import { closeMenus } from "./actions.js";
import { say } from "./page.js";
import "./upload.js";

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

// The menu scrolls: down in a short window, and sideways on a phone.
const current = document.querySelector(".menu [aria-current]");
if (current instanceof HTMLElement) {
  current.parentElement?.scrollTo(current.offsetLeft - 64, 0);
  current.closest("aside")?.scrollTo(0, current.offsetTop + 96 - window.innerHeight);
}
