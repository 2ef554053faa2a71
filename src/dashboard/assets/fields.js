// What a form's fields do before it is sent, and what they show when it is refused.
//
// All that is put into a form here has the class `added`, which a refresh leaves in place.

/** @param {Element} form */
export function clearRefusals(form) {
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
export function showRefusals(form, alerts) {
  const fields = [...form.querySelectorAll(".fields [name]")];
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

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches(".add-line")) addLine(target);
});
