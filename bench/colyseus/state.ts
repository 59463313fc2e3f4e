// What a Colyseus room sends and takes, in the smallest field types that hold the workload's precision.
import { type SchemaType, schema, t } from "@colyseus/schema";

/** Positions are centimetres from the middle, and the yaw is in 1024ths of a turn. */
export const Entity = schema(
  { x: t.int16(), y: t.int16(), z: t.int16(), yaw: t.uint16(), health: t.uint8() },
  "Entity",
);
export type Entity = SchemaType<typeof Entity>;

/** The tick is written only by a witnessed server. A field that never changes costs nothing. */
export const Swarm = schema({ entities: t.array(Entity), tick: t.uint32() }, "Swarm");
export type Swarm = SchemaType<typeof Swarm>;

export const Steering = schema({ turn: t.int8() }, "Steering");
export type Steering = SchemaType<typeof Steering>;

export const tickRate = 60;
export const sendRate = 30;
export const perMetre = 100;
export const yawSteps = 1024;
export const fullTurn = 127;
