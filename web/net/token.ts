import { keptForReload } from "../storage.ts";

/** The secret that stands for this tab's name and seat. Two tabs that had it would take the seat from each other for ever. */
export const token = keptForReload("sametick.token");
