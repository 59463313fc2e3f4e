import type { Entity, Frame, GameEvent } from "sametick";
import { Vector3, type Vector3Like } from "three";
import { palette, playerColor } from "./palette.ts";
import type { Burst, Particles } from "./particles.ts";
import type { Rifle } from "./rifle.ts";
import { fighterOf } from "./roster.ts";
import type { Fighter, Schema, Shot } from "./schema.gen";
import { up } from "./solids.ts";
import type { SoundName, Sounds } from "./sounds.ts";

const bursts = {
  sparks: { count: 5, size: 0.07, speed: 5, gravity: 14, seconds: 0.3, spread: 0.05 },
  muzzle: { count: 2, size: 0.2, speed: 1, gravity: 0, seconds: 0.06, spread: 0.05 },
  wreck: { count: 26, size: 0.24, speed: 5, gravity: 18, seconds: 1, spread: 0.5 },
  arrival: { count: 18, size: 0.11, speed: 1, gravity: -7, seconds: 0.7, spread: 0.8 },
  wake: { count: 3, size: 0.16, speed: 0.6, gravity: 0, seconds: 0.45, spread: 0.45 },
} satisfies Record<string, Burst>;

/** The metres between footsteps. */
const strideLength = 2.6;

/** Turns what happens, and what fighters are seen to do, into particles and sound. */
export class Effects {
  #before = new Map<number, Entity<Fighter> & { walked: number }>();
  #roundWasOver = false;

  constructor(
    private readonly particles: Particles,
    private readonly sounds: Sounds,
    private readonly rifle: Rifle,
  ) {}

  update(frame: Frame<Schema>): void {
    for (const event of frame.events) if (!event.denied) this.#play(event, frame);
    this.#before = new Map(
      frame.entities.fighter.map((now) => [
        now.id,
        { ...now, walked: frame.jumped ? 0 : this.#watch(now, now.owner === frame.me) },
      ]),
    );
    const over = frame.entities.round[0]?.state.over ?? false;
    if (over && !this.#roundWasOver && !frame.jumped) this.sounds.play("fanfare");
    this.#roundWasOver = over;
  }

  #play({ name, value }: GameEvent<Schema>, frame: Frame<Schema>): void {
    if (name === "shot") this.#shoot(value, frame);
    if (name === "hit") this.sounds.play(value.blocked ? "blocked" : "hit");
    if (name === "hurt") this.sounds.play("hurt");
    if (name === "collected") this.sounds.play(value.heals ? "health" : "ammo");
    if (name === "killed" && frame.me && value.killer === frame.me) this.sounds.play("kill");
  }

  #shoot(shot: Shot, frame: Frame<Schema>): void {
    const shooter = fighterOf(frame, shot.by)?.state;
    if (shot.by === frame.me) {
      this.rifle.fire();
      this.particles.streak(this.rifle.muzzle(), shot.to, palette.fire, 0.022, 0.09);
      this.sounds.play("shot");
    } else if (shooter) {
      const muzzle = new Vector3(0.16, 0, -1.1).applyAxisAngle(new Vector3(1, 0, 0), shooter.pitch * 0.8);
      muzzle.applyAxisAngle(up, shooter.yaw).add(shooter.pos).y += 1.35;
      this.particles.streak(muzzle, shot.to, playerColor(shot.by), 0.05, 0.14);
      this.particles.burst(muzzle, palette.fire, bursts.muzzle);
      this.sounds.play("shot", muzzle);
    }
    // Sparks on the player's own body would fill the screen.
    const me = fighterOf(frame, frame.me)?.state;
    if (shot.struck && !(me && chest(me.pos).distanceTo(shot.to) < 1.2)) {
      this.particles.burst(shot.to, palette.fire, bursts.sparks);
    }
  }

  /** Compares a fighter with the last frame's, and returns how far it has walked since its last footstep. */
  #watch({ id, life, owner, state }: Entity<Fighter>, mine: boolean): number {
    const before = this.#before.get(id);
    const play = (name: SoundName) => this.sounds.play(name, mine ? undefined : state.pos);
    const burst = (shards: Burst) =>
      mine || this.particles.burst(chest(state.pos), playerColor(owner), shards);
    if (before?.life !== life) {
      play("spawn");
      burst(bursts.arrival);
      return 0;
    }
    const was = before.state;
    if (state.dead && !was.dead) {
      play("death");
      burst(bursts.wreck);
    }
    if (state.dead) return 0;
    if (state.dashing && !was.dashing) play("dash");
    if (state.shielded && !was.shielded) play("shield");
    if (state.reloading !== was.reloading) play(state.reloading ? "unload" : "load");
    if (state.grounded && !was.grounded) play("land");
    if (!state.grounded && was.grounded && state.vel.y > 0) play("jump");
    if (state.dashing && !mine) {
      burst(bursts.wake);
      this.particles.streak(chest(was.pos), chest(state.pos), palette.white, 0.35, 0.35);
    }
    const walked = before.walked + (state.grounded ? chest(state.pos).distanceTo(chest(was.pos)) : 0);
    if (walked > strideLength) play("step");
    return walked % strideLength;
  }
}

function chest(feet: Vector3Like): Vector3 {
  return new Vector3().copy(feet).add(up);
}
