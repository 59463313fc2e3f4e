// Reads the numbers that internal/bridge/screening.go writes. The two must keep to the same order.

import { downloadWasm } from "../download.ts";
import { Program } from "../engine/program.ts";
import { Reader, readPlayers, readScene, readSettings, type Scene } from "../engine/report.ts";
import type { Definition } from "../engine/shape.ts";
import { manifest } from "../manifest.ts";
import type { Player } from "../sametick.ts";

/** The functions of internal/bridge/screening_js.go, each of which returns an address. */
interface Exports {
  reserve(length: number): number;
  sniffReplay(length: number, size: number): number;
  reserveReplay(size: number): number;
  openReplay(): number;
  showReplay(tick: number, me: number, jump: boolean): number;
}

/** Enough of a file to tell whether it is a replay. */
const sniffed = 64;

/** What is known of a whole replay. Times are in ticks from its start. */
export interface Contents {
  game: string;
  room: string;
  /** In Unix seconds, or 0. */
  began: number;
  tickRate: number;
  ticks: number;
  /** Why it stops early, or "". */
  flaw: string;
  settings: Record<string, string>;
  /** All who ever played. */
  cast: ReadonlyMap<number, Player>;
  kills: Kill[];
}

export interface Kill {
  tick: number;
  victim: number;
  killer: number;
}

/** An open replay, in a Go program of its own. */
export class Reel {
  players: ReadonlyMap<number, Player> = new Map();

  private constructor(
    private readonly program: Program<Exports>,
    readonly contents: Contents,
  ) {}

  static async open(file: Blob): Promise<Reel> {
    const [anyGame] = Object.keys(manifest.views);
    if (!anyGame) throw new Error("no game here has a view, so there is nothing to show a replay with");
    // It sends nothing, so it calls none of the page's functions.
    const page = new Proxy({}, { get: () => () => {} });
    const program = await Program.start<Exports>(await downloadWasm(), anyGame, { page });

    const start = file.slice(0, sniffed);
    await copy(start, program, (go) => go.reserve(start.size));
    answer(program, (go) => go.sniffReplay(start.size, file.size));
    await copy(file, program, (go) => go.reserveReplay(file.size));
    const read = answer(program, (go) => go.openReplay());
    return new Reel(program, {
      game: read.text(),
      room: read.text(),
      began: read.number(),
      tickRate: read.number(),
      ticks: read.number(),
      flaw: read.text(),
      settings: readSettings(read),
      cast: readPlayers(read),
      kills: read.list(() => ({ tick: read.number(), victim: read.number(), killer: read.number() })),
    });
  }

  /**
   * Returns the scene at a time, and the room's own number for that tick. Unless this is a jump,
   * the scene has the events that a player was told since the last.
   */
  show(tick: number, me: number, jump: boolean, game: Definition): { tick: number; scene: Scene } {
    const read = answer(this.program, (go) => go.showReplay(tick, me, jump));
    if (read.flag()) this.players = readPlayers(read);
    return { tick: read.number(), scene: readScene(read, game) };
  }
}

/** A piece at a time, so that the file is in memory only once. */
async function copy(file: Blob, program: Program<Exports>, reserve: (go: Exports) => number): Promise<void> {
  let address = program.call(reserve) >>> 0;
  const pieces = file.stream().getReader();
  for (;;) {
    const { value } = await pieces.read().catch(() => {
      throw new Error("it cannot be read: it may be a folder, or have changed since it was picked");
    });
    if (!value) return;
    new Uint8Array(program.memory, address).set(value);
    address += value.length;
  }
}

/** Every answer starts with a problem, or "". */
function answer(program: Program<Exports>, call: (go: Exports) => number): Reader {
  const address = program.call(call) >>> 0;
  const read = new Reader(new Float64Array(program.memory, address));
  const problem = read.text();
  if (problem) throw new Error(problem);
  return read;
}
