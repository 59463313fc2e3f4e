// The dev command adds this to the page. It shows how each build goes, and reloads after one that changed something.

/** As front.go sends it. */
interface Status {
  version: string;
  busy: boolean;
  failure: string;
}

const retryMs = 500;

const loaded = new URL(import.meta.url).searchParams.get("version");

function add<K extends keyof HTMLElementTagNameMap>(parent: Element, tag: K, properties: object) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const badge = add(document.body, "p", { id: "dev-badge", role: "status", hidden: true });
const panel = add(document.body, "section", { id: "dev-failure", role: "alert", hidden: true });
add(panel, "h2", { textContent: "The build failed" });
const details = add(panel, "pre", {});
add(panel, "p", { textContent: "Save a fix, and this page will reload." });
const playOn = add(panel, "button", { type: "button", textContent: "Play the last good build" });
playOn.onclick = () => {
  panel.hidden = true;
};

function say(text: string): void {
  badge.textContent = text;
  badge.hidden = !text;
}

function show({ version, busy, failure }: Status): void {
  if (version && version !== loaded) {
    location.reload();
    return;
  }
  say(busy ? "Building…" : failure && "The last build failed");
  playOn.hidden = !version;
  if (failure === details.textContent) return; // One that has been put away stays so.
  details.textContent = failure;
  panel.hidden = !failure;
  if (failure) document.exitPointerLock();
}

function listen(): void {
  const socket = new WebSocket(new URL("status", import.meta.url.replace(/^http/, "ws")));
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  socket.onclose = () => {
    say("The dev command has stopped");
    setTimeout(listen, retryMs);
  };
}

listen();
