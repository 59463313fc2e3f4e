import { type Color, Group, Mesh, Vector3 } from "three";
import { Facets, type Point } from "../facets.ts";
import { daylit, livery, tint, white } from "../palette.ts";
import type { Look, Sprites } from "../sprites.ts";
import type { Air } from "./air.ts";
import type { Ground } from "./ground.ts";
import { scatter } from "./noise.ts";

const [tarmac, slab, yellow] = [tint("#62667c"), tint("#8f92a3"), tint("#ffd04a")];
const [dark, glass, red] = [tint("#30344a"), tint("#46c8f0"), tint("#f0523c")];
const lamps = { edge: { colour: tint("#6fc2ff"), glow: 0.8 }, beacon: { colour: red, glow: 0.8 } };
const padRadius = 9;

/** Paint and lights only: nothing here stands out of the land, so nothing looks solid that is not. */
export class Airfield extends Group {
  readonly #paint = new Facets();
  readonly #lights: [Vector3, Look][] = [];

  constructor(
    private readonly ground: Ground,
    air: Air,
  ) {
    super();
    const { pads, airfieldRadius } = ground.land;
    const ring = Math.hypot(pads[0]?.pos.x ?? 0, pads[0]?.pos.z ?? 0);
    this.#pave(ring + 2.2 * padRadius);
    for (const [i, { pos, yaw }] of pads.entries())
      this.#markPad(new Vector3().copy(pos), yaw, livery(i), airfieldRadius - ring - 6);
    this.#dressBuildings();
    // Coats of paint lie in one plane, so each simply covers those before it.
    const material = Object.assign(air.material(), {
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -4,
    });
    this.add(Object.assign(new Mesh(this.#paint.geometry(), material), { renderOrder: 1 }));
  }

  light(sprites: Sprites, time: number): void {
    for (const [at, look] of this.#lights) {
      if (look === lamps.beacon) sprites.put(at, 1.6, look, Math.sin(3 * time));
      else sprites.put(at, 0.3, look, 0.6 + 0.3 * Math.sin(at.length() / 8 - 5 * time));
    }
  }

  /** Paints part of a ring, in as many straight pieces as `pieces`. */
  #ring(
    colour: Color,
    centre: Vector3,
    inner: number,
    outer: number,
    pieces: number,
    turn = 0,
    share = 1,
  ): void {
    const at = (radius: number, step: number) =>
      new Vector3()
        .setFromCylindricalCoords(radius, turn + (2 * Math.PI * share * step) / pieces, 0)
        .add(centre)
        .toArray();
    for (let i = 0; i < pieces; i++)
      this.#paint.face(colour, at(inner, i), at(outer, i), at(outer, i + 1), at(inner, i + 1));
  }

  #pave(radius: number): void {
    const middle = new Vector3();
    this.#ring(tarmac, middle, 0, radius + 2, 32);
    for (let band = 2; band < 8; band++) {
      for (let i = 0; i < 32; i++) {
        const worn = slab.clone().multiplyScalar(0.95 + 0.1 * scatter(band, i));
        this.#ring(
          worn,
          middle,
          (radius * band) / 8 + 0.1,
          (radius * (band + 1)) / 8,
          1,
          (i * Math.PI) / 16,
          0.994 / 32,
        );
      }
    }
    this.#ring(white, middle, 11, 12, 32);
    for (let i = 0; i < 24; i++) this.#ring(yellow, middle, 25, 25.5, 1, (i * Math.PI) / 12, 1 / 40);
    // A compass rose, each point of it in two halves.
    const at = (far: number, eighths: number) =>
      new Vector3().setFromCylindricalCoords(far, (eighths * Math.PI) / 4, 0).toArray();
    for (let point = 0; point < 8; point += 2) {
      this.#paint.face(yellow, [0, 0, 0], at(3, point - 1), at(10.5, point));
      this.#paint.face(white, [0, 0, 0], at(10.5, point), at(3, point + 1));
    }
  }

  #markPad(centre: Vector3, yaw: number, colour: Color, length: number): void {
    const at = (right: number, ahead: number) =>
      new Vector3(right, 0, -ahead).applyAxisAngle(this.up, yaw).add(centre);
    const bar = (paint: Color, left: number, right: number, from: number, to: number, skew = 0) =>
      this.#paint.face(
        paint,
        ...[at(left, from), at(right, from + skew), at(right, to + skew), at(left, to)].map((p) =>
          p.toArray(),
        ),
      );
    bar(tarmac, -7, 7, 0, length);
    for (const side of [-6.3, 6.3]) bar(white, side - 0.2, side + 0.2, 0, length - 1);
    for (let ahead = 14; ahead < length - 16; ahead += 12) {
      bar(colour, -3, 0, ahead, ahead + 1.6, 3);
      bar(colour, 0, 3, ahead + 3, ahead + 4.6, -3);
      for (const side of [-7.4, 7.4]) this.#lights.push([at(side, ahead + 10).setY(0.3), lamps.edge]);
    }
    for (let left = -5; left < 5; left += 1.8) bar(white, left, left + 1, length - 10, length - 2);
    const turn = yaw + Math.PI / 8;
    this.#ring(dark, centre, 0, padRadius + 0.6, 8, turn);
    this.#ring(colour, centre, padRadius - 1, padRadius, 8, turn);
    this.#ring(tarmac, centre, 0, padRadius - 1.5, 8, turn);
    this.#ring(white, centre, 4.6, 4.9, 24);
  }

  /** Samples that stand up inside the airfield are buildings: a hangar has a roof, and a tower only a tip. */
  #dressBuildings(): void {
    const { ground } = this;
    const { cell, airfieldRadius } = ground.land;
    const reach = Math.floor(airfieldRadius / cell) * cell;
    for (let x = -reach; x <= reach; x += cell) {
      for (let z = -reach; z <= reach; z += cell) {
        const height = ground.heightAt(x, z);
        const first = !ground.heightAt(x - cell, z) && !ground.heightAt(x, z - cell);
        if (height <= 0 || !first || Math.hypot(x, z) > airfieldRadius) continue;
        const half = ground.heightAt(x + cell, z) > 0 ? cell / 2 : 0;
        this.#lights.push([new Vector3(x + half, height + 0.6, z + half), lamps.beacon]);
        if (half) this.#dressHangar(x + half, z + half, half, height);
        else this.#dressTower(x, z, height);
      }
    }
  }

  #dressHangar(x: number, z: number, half: number, height: number): void {
    const roof = new Vector3(x, height, z);
    this.#ring(tarmac, roof, 0, half * 1.3, 4, Math.PI / 4);
    this.#ring(yellow, roof, 4.4, 5.2, 16);
    for (let side = 0; side < 4; side++) {
      const panel = (colour: Color, left: number, right: number, low: number, high: number) => {
        const at = (along: number, up: number) =>
          new Vector3(along, up * height, half * (3 - 2 * up))
            .applyAxisAngle(this.up, (side * Math.PI) / 2)
            .add({ x, y: 0, z })
            .toArray();
        this.#coat(colour, at(left, low), at(right, low), at(right, high), at(left, high));
      };
      panel(red, -half, half, 0.86, 0.96);
      panel(yellow, -7.6, 7.6, 0, 0.66);
      panel(dark, -7, 7, 0, 0.62);
      for (let left = -6.8; left < 6.7; left += 2.28) {
        panel(slab, left, left + 2.1, 0, 0.6);
        panel(glass, left + 0.2, left + 1.9, 0.72, 0.8);
      }
    }
  }

  #dressTower(x: number, z: number, height: number): void {
    const { cell } = this.ground.land;
    // The cells' diagonals give a lone sample six sides.
    const feet = [
      [1, 0],
      [0, -1],
      [-1, -1],
      [-1, 0],
      [0, 1],
      [1, 1],
      [1, 0],
    ] as const;
    const bands = [
      [tarmac, 0, 0.07],
      [slab, 0.2, 0.215],
      [slab, 0.33, 0.345],
      [dark, 0.48, 0.65],
      [glass, 0.51, 0.62],
      [red, 0.88, 0.99],
    ] as const;
    const at = ([dx, dz]: readonly [number, number], up: number): Point => [
      x + dx * cell * (1 - up),
      up * height,
      z + dz * cell * (1 - up),
    ];
    feet.reduce((from, to) => {
      for (const [colour, low, high] of bands)
        this.#coat(colour, at(from, low), at(to, low), at(to, high), at(from, high));
      return to;
    });
  }

  #coat(colour: Color, ...corners: Point[]): void {
    this.#paint.face((_, normal) => daylit(colour, normal), ...corners);
  }
}
