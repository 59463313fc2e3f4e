import { Stored } from "../storage.ts";

const acrossReload = new Stored("sessionStorage", "sametick.token");

/**
 * The secret that stands for this tab's name and seat. It is in storage only while the page reloads: a
 * duplicated tab inherits that storage, and the two would take the seat from each other for ever.
 */
export const token = { value: acrossReload.value };

acrossReload.value = "";
window.addEventListener("pageshow", () => {
  acrossReload.value = "";
});
window.addEventListener("pagehide", () => {
  acrossReload.value = token.value;
});
