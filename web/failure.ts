import { byId, setText } from "./dom.ts";
import { Panic } from "./engine/program.ts";
import { Mismatch } from "./match/session.ts";
import { sentence } from "./sentence.ts";
import { showInAddress } from "./share.ts";

/** Replaces the page with what went wrong, and offers a reload, which returns to a seat that is still held. */
export function showFailure(problem: unknown): void {
  console.error(problem);
  const { title, advice, details } = explain(problem);
  setText(byId("failure-title", HTMLElement), title);
  setText(byId("failure-advice", HTMLElement), advice);
  setText(byId("failure-details", HTMLElement), details);
  byId("failure", HTMLElement).hidden = false;
  const reload = byId("failure-reload", HTMLButtonElement);
  reload.onclick = () => location.reload();
  reload.focus();
  byId("failure-lobby", HTMLElement).onclick = () => {
    showInAddress("");
    location.reload();
  };
}

function explain(problem: unknown): { title: string; advice: string; details: string } {
  if (problem instanceof Mismatch) {
    const advice = "The server runs a different version of this game. Reload to get it.";
    return { title: "This page is out of date", advice, details: "" };
  }
  if (problem instanceof Panic) {
    const advice = "This is a fault in the game. Its author will want the text below.";
    return { title: "The game crashed", advice, details: problem.message };
  }
  const details = problem instanceof Error ? (problem.stack ?? "") : "";
  return { title: "Something went wrong", advice: sentence(problem), details };
}
