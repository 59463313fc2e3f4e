// The swarm on Colyseus. With --witness it also keeps every state that it sends, for the check of truth.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { type Client, Room, Server } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { obey, type Scene } from "./orders.ts";
import { Body, Whim } from "./rules.ts";
import { Entity, fullTurn, perMetre, Steering, Swarm, sendRate, tickRate, yawSteps } from "./state.ts";

const { values: flags } = parseArgs({
  options: { mobs: { type: "string", default: "0" }, witness: { type: "boolean", default: false } },
});

// The default is too small for a thousand entities, and Colyseus warns each time that it has to grow.
Encoder.BUFFER_SIZE = 64 * 1024;

const truth: Scene[] = [];
let opened = 0;

class SwarmRoom extends Room<{ state: Swarm; input: Steering }> {
  override state = new Swarm();
  override inputs = this.defineInput(Steering);

  private readonly number = opened++;
  private readonly mobs: { body: Body; whim: Whim }[] = [];
  private readonly runners: { body: Body; session: string; turn: number }[] = [];
  private readonly shown: { body: Body; entity: Entity }[] = [];
  private tick = 0;

  override onCreate(): void {
    for (let i = 0; i < Number(flags.mobs); i++) this.mobs.push({ body: this.hatch(), whim: new Whim() });
    this.setFixedTimestep(({ dt }) => this.advance(dt), tickRate);
    // Its own timer for patches never makes up for being late, so they go from the ticks, which do.
    this.patchRate = null;
  }

  override onJoin(client: Client): void {
    this.runners.push({ body: this.hatch(), session: client.sessionId, turn: 0 });
  }

  private hatch(): Body {
    const body = new Body();
    const entity = new Entity();
    this.shown.push({ body, entity });
    this.state.entities.push(entity);
    return body;
  }

  private advance(dt: number): void {
    const time = ++this.tick * dt;
    for (const { body, whim } of this.mobs) body.step(whim.follow(time), time, dt);
    for (const runner of this.runners) {
      const steering = this.inputs.get(runner.session).next();
      if (steering) runner.turn = steering.turn / fullTurn;
      runner.body.step(runner.turn, time, dt);
    }
    if (this.tick % (tickRate / sendRate) === 0) this.broadcastPatch();
  }

  // Colyseus tracks every write to the state, so the rules run on plain objects and are copied once a patch.
  override onBeforePatch(): void {
    for (const { body, entity } of this.shown) {
      entity.x = Math.round(body.x * perMetre);
      entity.y = Math.round(body.y * perMetre);
      entity.z = Math.round(body.z * perMetre);
      entity.yaw = Math.round((body.yaw * yawSteps) / (2 * Math.PI)) & (yawSteps - 1);
      entity.health = body.health;
    }
    if (flags.witness) this.testify();
  }

  private testify(): void {
    this.state.tick = this.tick;
    const bodies = this.shown.map(({ body: { x, y, z, yaw, health } }, id) => ({ id, x, y, z, yaw, health }));
    truth.push({ room: this.number, tick: this.tick, bodies });
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define("swarm", SwarmRoom);
await server.listen(0, "127.0.0.1");
console.log(`Open http://127.0.0.1:${(http.address() as AddressInfo).port}`);
await obey({ truth: () => truth });
