// Players of the swarm on Colyseus's own client, each with a connection of its own.
// They join the rooms whose ids are given, or else new ones, and print those ids.
import { parseArgs } from "node:util";
import { Client, Protocol, type Room } from "@colyseus/sdk";
import { obey, type Scene } from "./orders.ts";
import { Whim } from "./rules.ts";
import { fullTurn, perMetre, Steering, type Swarm, tickRate, yawSteps } from "./state.ts";

const { values: flags, positionals: ids } = parseArgs({
  allowPositionals: true,
  options: {
    url: { type: "string" },
    rooms: { type: "string" },
    players: { type: "string" },
    decoders: { type: "string" },
    "sparse-input": { type: "boolean", default: false },
  },
});

/** The rest of a message's first byte are flags. */
const codeBits = 0x1f;

class Player {
  /** Bytes are those of WebSocket messages, without their framing. bench/trial.go is the other half. */
  readonly tally = {
    bytesDown: 0,
    bytesUp: 0,
    packetsDown: 0,
    packetsUp: 0,
    snapshots: 0,
    updates: 0,
    skimmed: 0,
  };
  /** One that does not decode only counts its patches. The server cannot tell. */
  readonly decodes: boolean;

  private readonly room: Room<unknown, Swarm>;
  private readonly number: number;
  private readonly whim = new Whim();
  private readonly input;
  private readonly places: number[] = [];

  constructor(room: Room<unknown, Swarm>, number: number, decodes: boolean) {
    this.decodes = decodes;
    this.room = room;
    this.number = number;
    this.input = room.input({ type: Steering });
    this.countTraffic();
    room.onStateChange(() => this.countUpdates());
    room.onLeave((code) => {
      throw new Error(`a player lost its connection, with code ${code}`);
    });
  }

  private countTraffic(): void {
    const { events, transport } = this.room.connection;
    const receive = events.onmessage;
    events.onmessage = (event: { data: ArrayBuffer }) => {
      this.tally.bytesDown += event.data.byteLength;
      this.tally.packetsDown++;
      const code = new DataView(event.data).getUint8(0) & codeBits;
      if (this.decodes || code !== Protocol.ROOM_STATE_PATCH) {
        receive?.(event);
      } else {
        this.tally.snapshots++;
        this.tally.skimmed++;
      }
    };
    const send = transport.send.bind(transport);
    transport.send = (data) => {
      this.tally.bytesUp += data.byteLength;
      this.tally.packetsUp++;
      send(data);
    };
  }

  // Nothing in the swarm stands still, so an entity that is where it was has not been updated.
  private countUpdates(): void {
    this.tally.snapshots++;
    this.room.state.entities.forEach(({ x, z, yaw }, i) => {
      const place = (x * 2 ** 16 + z) * yawSteps + yaw;
      if (place !== this.places[i]) this.tally.updates++;
      this.places[i] = place;
    });
  }

  // Colyseus predicts and reconciles by one input for each tick, changed or not.
  steer(time: number): void {
    const turn = Math.round(this.whim.follow(time) * fullTurn);
    if (flags["sparse-input"] && turn === this.input.data.turn) return;
    this.input.data.turn = turn;
    this.input.send();
  }

  look(): Scene {
    const { entities, tick } = this.room.state;
    const bodies = Array.from(entities, ({ x, y, z, yaw, health }, id) => ({
      id,
      x: x / perMetre,
      y: y / perMetre,
      z: z / perMetre,
      yaw: (yaw * 2 * Math.PI) / yawSteps,
      health,
    }));
    return { room: this.number, tick: tick ?? 0, bodies };
  }
}

/** Runs a player's ticks at a phase of its own, as on a machine of its own. */
function play(player: Player): void {
  const period = 1000 / tickRate;
  let due = performance.now() + period * Math.random();
  const wake = () => {
    for (; due <= performance.now(); due += period) player.steer(due / 1000);
    setTimeout(wake, Math.ceil(due - performance.now()));
  };
  wake();
}

const client = new Client(flags.url);
const players: Player[] = [];
for (let number = 0; number < Number(flags.rooms); number++) {
  for (let seat = 0; seat < Number(flags.players); seat++) {
    const id = ids[number];
    const room = await (id ? client.joinById<Swarm>(id) : client.create<Swarm>("swarm"));
    ids[number] = room.roomId;
    const player = new Player(room, number, seat < Number(flags.decoders));
    players.push(player);
    play(player);
  }
}
console.log(ids.join(" "));
await obey({
  tally: () => players.map((p) => p.tally),
  look: () => players.filter((p) => p.decodes).map((p) => p.look()),
});
