import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  GreaterDepth,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  NoBlending,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
} from "three";
import type { Patch } from "./atlas.ts";
import type { Vec } from "./vec.ts";

/** Red, green and blue, already multiplied by alpha. With less alpha than colour, it adds light. */
export type Tint = readonly [number, number, number, number];

export const untinted: Tint = [1, 1, 1, 1];

/** The tint of a colour such as "#ff8800". A `glow` of 1 only adds light, and 0 covers what is behind. */
export function tint(colour: string, alpha = 1, glow = 0): Tint {
  const [bits, scale] = [Number.parseInt(colour.slice(1), 16), alpha / 255];
  return [(bits >> 16) * scale, ((bits >> 8) & 255) * scale, (bits & 255) * scale, alpha * (1 - glow)];
}

export const faded = ([red, green, blue, cover]: Tint, alpha: number): Tint => [
  red * alpha,
  green * alpha,
  blue * alpha,
  cover * alpha,
];

/**
 * The ground's mesh is drawn first, and alone writes depth. That clips the strips which decorate it, and
 * saves filling in the sky behind it.
 */
const placings = {
  ground: { depth: 0, depthWrite: true },
  onGround: { depth: 0.5, depthFunc: GreaterDepth },
  sky: { depth: 0.5, blending: NoBlending },
  behind: { depth: 0.5 },
  inFront: { depth: 0, depthTest: false },
} satisfies Record<string, ShaderMaterialParameters & { depth: number }>;

const vertexShader = `
  attribute vec4 tint;
  varying vec2 spot;
  varying vec4 shade;
  void main() {
    spot = uv;
    shade = tint;
    gl_Position = vec4((projectionMatrix * vec4(position.xy, 0, 1)).xy, DEPTH, 1);
  }`;

const fragmentShader = (textured: boolean) => `
  uniform sampler2D picture;
  varying vec2 spot;
  varying vec4 shade;
  void main() { gl_FragColor = shade ${textured ? "* texture2D(picture, spot)" : ""}; }`;

const floatsPerCorner = 8;

/** Triangles that are drawn in one call, in the order of their adding. */
export class Layer {
  readonly mesh: Mesh;
  #buffer!: InterleavedBuffer;
  #used = 0;

  constructor(placing: keyof typeof placings, texture?: Texture) {
    const { depth, ...testing } = placings[placing];
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader: fragmentShader(texture !== undefined),
      defines: { DEPTH: depth.toFixed(1) },
      uniforms: { picture: { value: texture } },
      transparent: placing !== "ground",
      premultipliedAlpha: true,
      side: DoubleSide,
      forceSinglePass: true,
      depthWrite: false,
      ...testing,
    });
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.frustumCulled = false;
    this.#hold(new Float32Array(1024 * floatsPerCorner));
  }

  /** Replaces the triangles with those that `add` adds. */
  fill(add: () => void): void {
    this.#used = 0;
    add();
    this.mesh.geometry.setDrawRange(0, this.#used / floatsPerCorner);
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, this.#used);
    this.#buffer.needsUpdate = this.#used > 0;
  }

  /** Adds one corner of a triangle. */
  corner({ x, y }: Vec, u: number, v: number, shade: Tint): void {
    if (this.#used === this.#buffer.array.length) {
      const larger = new Float32Array(2 * this.#used);
      larger.set(this.#buffer.array);
      this.#hold(larger);
    }
    const [floats, at] = [this.#buffer.array, this.#used];
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = u;
    floats[at + 3] = v;
    for (let i = 0; i < 4; i++) floats[at + 4 + i] = shade[i] ?? 0;
    this.#used += floatsPerCorner;
  }

  /** Adds two triangles. The corners go clockwise from the patch's top left, and `far` tints its right side. */
  quad([a, b, c, d]: readonly [Vec, Vec, Vec, Vec], patch: Patch, near: Tint, far = near): void {
    const [left, top, right, bottom] = patch;
    this.corner(a, left, top, near);
    this.corner(b, right, top, far);
    this.corner(c, right, bottom, far);
    this.corner(a, left, top, near);
    this.corner(c, right, bottom, far);
    this.corner(d, left, bottom, near);
  }

  #hold(floats: Float32Array): void {
    const { geometry } = this.mesh;
    geometry.dispose();
    this.#buffer = new InterleavedBuffer(floats, floatsPerCorner).setUsage(DynamicDrawUsage);
    geometry.setAttribute("position", new InterleavedBufferAttribute(this.#buffer, 2, 0));
    geometry.setAttribute("uv", new InterleavedBufferAttribute(this.#buffer, 2, 2));
    geometry.setAttribute("tint", new InterleavedBufferAttribute(this.#buffer, 4, 4));
  }
}
