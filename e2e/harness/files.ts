import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join, resolve } from "node:path";
import type { Server } from "./server.ts";

export const siteFolder = resolve("test-output", "static");

/** Where the site is, after the first slash. */
export const subPath = "~ada/our%20games/";

/** Every file host knows these. All else is sent with no type. */
const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Builds a main package's static site, and serves it as the plainest file host would. */
export async function serveFiles(mainPackage: string): Promise<Server> {
  const program = resolve("test-output", "bin", basename(mainPackage));
  execFileSync("go", ["build", "-o", program, mainPackage], { stdio: "inherit" });
  execFileSync(program, ["build", "--static", siteFolder], { stdio: "pipe" });

  const missed: string[] = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const file = join(
      siteFolder,
      pathname.slice(subPath.length + 1),
      pathname.endsWith("/") ? "index.html" : "",
    );
    const content = pathname.startsWith(`/${subPath}`) && (await readFile(file).catch(() => false as const));
    if (!content) missed.push(pathname);
    const type = types[extname(file)];
    response.writeHead(content ? 200 : 404, type ? { "Content-Type": type } : {}).end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
      if (missed.length > 0) throw new Error(`the site asked for what is not in it: ${missed.join(", ")}`);
    },
  };
}
