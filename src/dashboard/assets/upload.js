// Sends the import's form without leaving it, so that its files stay chosen for the load.

import { rememberLayout } from "./clicks.js";
import { byId, documentOf, say, UNANSWERED } from "./page.js";

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  form.ariaBusy = "true";
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form, button) });
    if (response.redirected) return location.assign(response.url);
    const answer = await documentOf(response);
    const parts = [...(answer.getElementById("result")?.children ?? [])];
    if (parts.length > 0) show(parts);
    else say(answer.querySelector("[role=alert]")?.textContent ?? refusalOf(response), "bad");
  } catch {
    say(`${UNANSWERED} If you have changed a file, choose it again.`, "bad");
  }
  form.removeAttribute("aria-busy");
}

/** @param {Response} response One that is not the server's own. */
function refusalOf(response) {
  return response.status === 413 ? "A proxy refused the files as too large." : UNANSWERED;
}

/** @param {Element[]} parts */
function show(parts) {
  for (const part of parts) part.classList.add("added");
  rememberLayout();
  byId("result").replaceChildren(...parts);
  parts[0].scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.id !== "upload") return;
  event.preventDefault();
  if (!form.ariaBusy) send(form, event.submitter);
});

// A preview is of the files and the choices as they were. A refusal stays, to be worked through.
document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches("#upload:has([name=previewed]) *")) {
    byId("result").replaceChildren();
  }
});
