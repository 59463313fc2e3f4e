import type { TestContext } from "node:test";
import type { Dot, Schema } from "../testdata/dots/view/schema.gen.ts";
import { Site, type Visit } from "./site.ts";
import type { Drawn, Visitor } from "./visitor.ts";

/** Serves the game of testdata/dots, which needs no WebGL and so is quick. */
export function dotsSite(): Site<Schema> {
  return new Site("./e2e/testdata/dots");
}

export function dotOf(name: string, frame: Drawn<Schema>): Dot | undefined {
  const owner = frame.players.find((player) => player.name === name)?.id;
  return frame.entities.dot.find((dot) => dot.owner === owner)?.state;
}

/** Seats Ada, who comes as `visit` says, in a room with Bo, who comes straight to the server. */
export async function adaAndBo(site: Site<Schema>, t: TestContext, visit?: Visit) {
  const [ada, bo] = await Promise.all([site.visit(t, visit), site.visit(t)]);
  await Promise.all([ada.callSelf("Ada"), bo.callSelf("Bo")]);
  await bo.create("Dots", { "Room name": "Ring" });
  await ada.join("Ring");
  return { ada, bo };
}

/** Waits until `watcher` draws Ada's dot sliding at a speed. */
export async function seesAdaSlide(watcher: Visitor<Schema>, speed: number): Promise<void> {
  await watcher.draws(`Ada slides at ${speed}`, (frame) => dotOf("Ada", frame)?.slide === speed);
}

/** Checks that Ada's keys reach Bo's screen. */
export async function adaReachesBo(ada: Visitor<Schema>, bo: Visitor<Schema>): Promise<void> {
  await ada.page.keyboard.down("KeyD");
  await seesAdaSlide(bo, 1);
  await ada.page.keyboard.up("KeyD");
  await seesAdaSlide(bo, 0);
}
