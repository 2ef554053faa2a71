// Sends a form without leaving its page, under a key that lasts until its outcome is known.

import { REACTION_TIME, rememberLayout } from "./clicks.js";
import { clearRefusals, showRefusals } from "./fields.js";
import { documentOf, idOf, say, toast, UNANSWERED } from "./page.js";
import { refresh, reveal } from "./refresh.js";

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
      toast.replaceChildren();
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

/** @param {Element} [except] */
export function closeMenus(except) {
  for (const menu of document.querySelectorAll(".dropdown[open]")) {
    if (menu.contains(except ?? null)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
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
