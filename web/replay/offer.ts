import { byId, element, setText } from "../dom.ts";
import { downloadGame } from "../download.ts";
import { Panic } from "../engine/program.ts";
import { manifest } from "../manifest.ts";
import { Reel } from "./reel.ts";
import { view } from "./viewer.ts";
import "./replay.css";

const lobby = byId("lobby", HTMLElement);
const notice = byId("notice", HTMLElement);

/** Ends the replay that is being opened or shown. */
let running = new AbortController();

/** Lets a replay be dropped on the lobby or picked there, and shows the one that `replay view` serves. */
export function offerReplays(): void {
  const picker = element("input", { id: "replay-file", type: "file", hidden: true });
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) void watch(file.name, async () => file);
    picker.value = ""; // Or picking the same file again would do nothing.
  };
  const button = element("button", { type: "button", onclick: () => picker.click() }, "Open a replay");
  const hint = element("span", { className: "hint" }, "or drop one anywhere on this page");
  const column = lobby.querySelector(manifest.static ? "#friends" : "section:has(#rooms)");
  column?.append(element("p", { id: "replay-offer" }, button, hint, picker));
  takeDrops();
  if (new URLSearchParams(location.search).has("replay")) void watchServed();
}

function takeDrops(): void {
  const carriesFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const glow = (on: boolean) => document.body.classList.toggle("dropping", on);
  // In a match a drop does nothing, where the browser would leave the page for the file.
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer || !carriesFile(event)) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = glow(!lobby.hidden) ? "copy" : "none";
  });
  window.addEventListener("dragleave", (event) => event.relatedTarget || glow(false));
  window.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    glow(false);
    if (!lobby.hidden) void watch(file.name, async () => file);
  });
}

async function watchServed(): Promise<void> {
  const response = await fetch("replay").catch(() => undefined);
  const name = decodeURIComponent(response?.headers.get("Sametick-Name") ?? "the replay");
  await watch(name, async () => {
    if (!response?.ok) throw new Error("this server has none, so run `sametick replay view FILE`");
    return response.blob();
  });
  const address = new URL(location.href);
  address.searchParams.delete("replay");
  history.replaceState(null, "", address);
}

/** The lobby stays as it is underneath, and says what went wrong. */
async function watch(name: string, load: () => Promise<Blob>): Promise<void> {
  running.abort();
  running = new AbortController();
  const mine = running;
  // A seat that was asked for a moment ago may yet be given.
  const seated = new MutationObserver(() => lobby.hidden && mine.abort());
  const { title } = document;
  mine.signal.addEventListener("abort", () => {
    seated.disconnect();
    lobby.inert = false;
    document.body.classList.remove("busy");
    if (!lobby.hidden) document.title = title;
  });
  seated.observe(lobby, { attributeFilter: ["hidden"] });
  for (const dialog of lobby.querySelectorAll("dialog")) dialog.close();
  setText(notice, "");
  lobby.inert = true;
  document.body.classList.add("busy");
  try {
    const reel = await Reel.open(await load());
    const game = await downloadGame(reel.contents.game);
    if (mine.signal.aborted || lobby.hidden) return;
    document.body.classList.remove("busy");
    document.title = `${name} · Sametick`;
    await view(reel, game, name, mine);
  } catch (problem) {
    if (mine !== running) return;
    if (problem instanceof Panic) console.error(problem);
    const why = problem instanceof Error ? problem.message.split("\n")[0] : problem;
    notice.replaceChildren("Cannot show ", element("bdi", {}, name), `: ${why}.`);
    notice.scrollIntoView({ block: "nearest" });
  } finally {
    mine.abort();
  }
}
