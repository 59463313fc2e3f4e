import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Starts a real Redis on a Unix socket, which needs no free port. */
export async function startRedis(): Promise<{ url: string; stop(): Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), "redis-"));
  const socket = join(folder, "socket");
  const child = spawn("redis-server", ["--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder]);
  await once(child, "spawn");
  const exited = once(child, "exit");
  process.once("exit", () => child.kill());
  const stop = async () => {
    child.kill();
    await exited;
    await rm(folder, { recursive: true });
  };
  for await (const line of createInterface(child.stdout)) {
    if (/ready to accept connections/i.test(line)) return { url: `unix://${socket}`, stop };
  }
  throw new Error("redis-server did not start");
}
