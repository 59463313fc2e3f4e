import type { Entity } from "sametick";
import { type Piece, paintRocket, paintShip } from "./modules.ts";
import { colours } from "./paint.ts";
import { liveryOf, type Scene, type Studio } from "./panel.ts";
import { type Motion, Particles } from "./particles.ts";
import { add, ahead, angleOf, between, distance, onBody, origin, quarter, turn, type Vec } from "./plane.ts";
import type { Ship, Shot } from "./schema.gen";
import { Craft, piecesOf } from "./ships.ts";
import type { SoundName } from "./sounds.ts";

/** Each shot's width and length, in metres. */
const weapons = { cannon: [1.3, 4.5], gun: [0.55, 5], torpedo: [1.8, 2.6] } as const;

/** Draws ships and shots, and finds what to explode by comparing each scene with the one before. */
export class Battle {
  readonly #particles: Particles;
  readonly #rocket = paintRocket();
  /** By their players. */
  #fleet = new Map<number, { state: Ship; craft: Craft }>();
  #aims = new Map<number, number>();
  /** The modules that were damaged in this frame. */
  #struck: Motion[] = [];

  constructor(private readonly studio: Studio) {
    this.#particles = new Particles(studio.camera);
  }

  /** The player's own flames follow `thrust`, and so light without waiting for the server. A watcher has none. */
  draw(scene: Scene, thrust: readonly boolean[] | undefined): void {
    const { camera, sounds } = this.studio;
    if (scene.jumped) this.#startAfresh(scene);
    this.#compare(scene);
    for (const event of scene.events)
      if (event.name === "shotEnded" && event.value.fuse > 0) this.#impact(event.value);
    // A shot flies on past its hit until the news arrives. Beneath the ships, little of that shows.
    this.#aims = new Map(scene.entities.shot.map((shot) => [shot.id, this.#drawShot(shot, scene.dt)]));
    for (const [owner, { state, craft }] of this.#fleet) {
      const burning = (owner === scene.me && thrust) || state.burning;
      craft.draw(camera, state, burning);
      for (const piece of craft.pieces) {
        if (piece.wear > 2 && Math.random() < 1.5 * scene.dt) {
          const leak = { pos: onBody(state, piece), vel: add(origin, state.vel, 0.7) };
          this.#particles.smoke(leak, 0.8);
          this.#particles.sparks(leak, colours.fire, 2, 5);
        }
        if (owner === scene.me && piece.name === "engine" && burning[piece.facing] && scene.speed > 0)
          sounds.play("thrust", { gap: 0.1 });
      }
    }
    this.#particles.draw(scene.dt);
  }

  /** After a seek nothing has just been fired or broken. */
  #startAfresh(scene: Scene): void {
    this.#particles.clear();
    this.#fleet.clear();
    this.#aims = new Map(scene.entities.shot.map(({ id, state }) => [id, angleOf(state.vel)]));
  }

  #compare(scene: Scene): void {
    const { camera, page } = this.studio;
    const before = this.#fleet;
    [this.#fleet, this.#struck] = [new Map(), []];
    for (const { owner, state } of scene.entities.ship) {
      const [pieces, livery] = [piecesOf(state.cells, page.data), liveryOf(scene, owner)];
      const craft = new Craft(pieces, livery, camera.reach / 22, before.get(owner)?.craft);
      this.#fleet.set(owner, { state, craft });
    }
    for (const [owner, was] of before) {
      const now = this.#fleet.get(owner);
      const { state } = now ?? was;
      const harmed = was.state.cells.flatMap(({ part, health }, i) =>
        part ? health !== now?.state.cells[i]?.health : [],
      );
      const hurt = was.craft.pieces.filter((_, i) => harmed[i]);
      this.#struck.push(...hurt.map((piece) => ({ pos: onBody(state, piece), vel: state.vel })));
      if (owner === scene.me) camera.shake = Math.min(0.6, camera.shake + 0.12 * hurt.length);
      const left = now?.craft.pieces ?? [];
      if (left.length < was.craft.pieces.length) this.#wreck(state, was.craft, left);
    }
  }

  #wreck(state: Ship, { pieces, livery, pixelsPerCell }: Craft, left: Piece[]): void {
    const { angle } = state;
    const fling = (parts: Piece[], speed: number) => {
      const sprite = paintShip(parts, livery, pixelsPerCell);
      const away = ahead(angle + angleOf(sprite.middle) + between(-0.4, 0.4), speed);
      const flight = { pos: onBody(state, sprite.middle), vel: add(away, state.vel, 0.85) };
      const [spin, seconds] = [between(-5, 5) / parts.length, parts.length > 1 ? 6 : 3];
      this.#particles.add({ ...sprite, middle: origin }, flight, { angle, spin, seconds, solid: true });
    };
    const lost = pieces.filter((piece) => !left.some((kept) => distance(kept, piece) === 0));
    // What lay next to a survivor was destroyed. The rest only lost its hold, and drifts off in one piece.
    const loose = lost.filter((piece) => left.length && !left.some((kept) => distance(kept, piece) === 1));
    if (loose.length) fling(loose, 3);
    for (const piece of lost.filter((piece) => !loose.includes(piece))) {
      if (piece.name !== "core") fling([{ ...piece, wear: 2 }], between(3, 10));
      this.#particles.explode({ ...state, pos: onBody(state, piece) }, piece.name === "core" ? 11 : 2.5);
    }
    this.#hear(left.length ? "crack" : "blast", state.pos);
  }

  /** Returns the way that the shot points, which is that of its barrel and not of its flight. */
  #drawShot({ id, owner, state }: Entity<Shot>, dt: number): number {
    const { camera } = this.studio;
    const name = this.#weapon(state);
    const angle = this.#aims.get(id) ?? this.#flash(owner, state);
    const [width, length] = weapons[name];
    const streak = this.#particles.light(colours[name], width, length);
    camera.stamp({ ...streak, middle: { x: 0, y: -0.25 * length } }, state.pos, angle);
    if (name === "torpedo") {
      camera.stamp(this.#rocket, state.pos, angle);
      if (Math.random() < 40 * dt) this.#particles.smoke({ pos: state.pos, vel: origin }, 0.9);
    } else {
      camera.stamp(this.#particles.light(colours[name], width, 2 * width), state.pos, angle);
    }
    return angle;
  }

  /** Lights the barrel that points most nearly at a new shot, and returns its angle. */
  #flash(owner: number, shot: Shot): number {
    const name = this.#weapon(shot);
    const shooter = this.#fleet.get(owner);
    const barrels = shooter?.craft.pieces.flatMap((piece) => {
      const { state } = shooter;
      const pos = onBody(state, add(piece, ahead(-piece.facing * quarter, 1.3)));
      const angle = state.angle - piece.facing * quarter;
      const miss = distance(shot.pos, add(pos, ahead(angle, distance(pos, shot.pos))));
      return piece.name === name ? { pos, vel: state.vel, angle, miss } : [];
    });
    this.#hear(name, shot.pos);
    const [barrel] = barrels?.sort((a, b) => a.miss - b.miss) ?? [];
    if (!barrel) return angleOf(shot.vel);
    const flare = this.#particles.light(colours[name], 0.6 + weapons[name][0], 2.6);
    this.#particles.add(flare, barrel, { angle: barrel.angle, seconds: 0.1 });
    return angleOf(add(shot.vel, barrel.vel, -1));
  }

  #impact(shot: Shot): void {
    const name = this.#weapon(shot);
    // The ship has moved on since the hit, so the effect goes where the damage is now.
    const [nearest] = this.#struck.sort((a, b) => distance(a.pos, shot.pos) - distance(b.pos, shot.pos));
    const at = nearest && distance(nearest.pos, shot.pos) < 6 ? nearest : { pos: shot.pos, vel: origin };
    if (name === "gun") this.#particles.sparks(at, colours.gun, 7, 12);
    else this.#particles.explode(at, name === "torpedo" ? 4.2 : 1.8, colours[name]);
    this.#hear(name === "torpedo" ? "crack" : "hit", at.pos);
  }

  #weapon({ weapon }: Shot): keyof typeof weapons {
    const name = this.studio.page.data.parts[weapon]?.name;
    return name === "gun" || name === "torpedo" ? name : "cannon";
  }

  #hear(sound: SoundName, place: Vec): void {
    const { camera, sounds } = this.studio;
    const heard = turn(add(place, camera.pos, -1), -camera.angle);
    sounds.play(sound, { volume: 1 / (1 + (distance(heard, origin) / 25) ** 2), pan: heard.x / 30 });
  }
}
