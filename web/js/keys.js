// The keyboard: undo and redo, keys that press a button, and the field that searches while one types.
import { all, around } from "./dom.js";
import { lookAt, studyOf, travel } from "./study.js";

/** @param {Event} event */
const fieldOf = (event) => /** @type {HTMLInputElement | null} */ (around(event, "input[type=text], textarea"));

/** In the searching field, a digit is a key only after two letters. @param {string} key */
const isKey = (key, /** @type {HTMLInputElement} */ { value, dataset }) =>
  "types" in dataset && (!value || (/[1-9]/.test(key) && /\p{L}{2}$/u.test(value)));

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const field = fieldOf(event);
  if (event.altKey || event.isComposing) return;
  if (event.ctrlKey || event.metaKey) {
    const typing = field && field.value !== field.defaultValue; // which the browser undoes
    if (typing || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    travel(key === "z" && !event.shiftKey ? -1 : 1);
  } else if (key === "enter" && field?.matches("[data-types], [data-find]")) {
    event.preventDefault();
    field.dispatchEvent(new Event("commit", { bubbles: true }));
  } else if ((!field || isKey(key, field)) && !around(event, "select")) {
    const button = all(document, "#results:not([inert]) [data-key]").find(({ dataset }) => dataset.key === key);
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  }
});

document.addEventListener("input", (event) => {
  const field = fieldOf(event);
  const study = field && studyOf(field);
  if (study && field.dataset.types) lookAt(study, { [field.dataset.types]: field.value });
});
