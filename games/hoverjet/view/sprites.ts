import {
  type Color,
  CustomBlending,
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  OneFactor,
  PlaneGeometry,
  ShaderMaterial,
  type Vector3Like,
} from "three";

/** Past this many in a frame, the rest are not drawn. */
const mostSprites = 2400;
const floatsEach = 12;
const noTail = { x: 0, y: 0, z: 0 };

const vertexShader = `
  attribute vec4 head, tail, tint;
  varying vec2 spot;
  varying vec4 seen;
  varying float hot;
  void main() {
    vec4 from = viewMatrix * vec4(head.xyz, 1.0), to = viewMatrix * vec4(head.xyz + tail.xyz, 1.0);
    if (to.z > -0.5 && from.z < -0.5) to = mix(from, to, (-0.5 - from.z) / (to.z - from.z));
    vec2 along = normalize(from.xy * to.z - to.xy * from.z + vec2(1e-5, 0.0));
    vec4 place = position.x > 0.0 ? to : from;
    // A light stays a few pixels wide however far it is.
    float radius = max(head.w, -place.z * 0.003 * tail.w);
    place.xy += radius * (position.x * along + position.y * vec2(-along.y, along.x));
    // What would fill the screen fades instead, which keeps both the view and the frame rate.
    float shown = smoothstep(1.2, 3.5, -from.z / head.w);
    spot = position.xy;
    hot = tail.w;
    seen = vec4(tint.rgb, 1.0 - tail.w) * tint.a * shown;
    gl_Position = shown > 0.0 ? projectionMatrix * place : vec4(2.0, 2.0, 2.0, 1.0);
  }`;

const fragmentShader = `
  varying vec2 spot;
  varying vec4 seen;
  varying float hot;
  void main() {
    float inside = max(1.0 - dot(spot, spot), 0.0), core = inside * inside;
    gl_FragColor = seen * mix(min(inside * 1.7, 1.0), core, hot);
    gl_FragColor.rgb += hot * core * core * core * 0.6 * max(seen.r, seen.b);
  }`;

/** How a sprite looks. With `glow` 1 it adds light, and with 0 it covers what is behind it. */
export interface Look {
  readonly colour: Color;
  readonly glow: number;
}

/** Soft discs and streaks that face the camera. They are listed anew in each frame, and drawn in one call. */
export class Sprites extends Mesh<InstancedBufferGeometry> {
  readonly #buffer = new InstancedInterleavedBuffer(new Float32Array(mostSprites * floatsEach), floatsEach);

  constructor() {
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        transparent: true,
        depthWrite: false,
        side: DoubleSide,
        forceSinglePass: true,
        blending: CustomBlending,
        blendSrc: OneFactor,
      }),
    );
    const quad = new PlaneGeometry(2, 2);
    this.geometry.setIndex(quad.index).setAttribute("position", quad.getAttribute("position"));
    for (const [i, name] of ["head", "tail", "tint"].entries())
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, 4 * i));
    this.#buffer.setUsage(DynamicDrawUsage);
    this.frustumCulled = false;
    this.renderOrder = 30;
    this.wipe();
  }

  wipe(): void {
    this.geometry.instanceCount = 0;
    this.#buffer.needsUpdate = true;
  }

  /** Draws a disc, or with a `tail` a streak that reaches so far from it. */
  put(
    at: Vector3Like,
    radius: number,
    { colour, glow }: Look,
    strength = 1,
    tail: Vector3Like = noTail,
  ): void {
    if (this.geometry.instanceCount === mostSprites || strength <= 0) return;
    this.#buffer.set(
      [at.x, at.y, at.z, radius, tail.x, tail.y, tail.z, glow, colour.r, colour.g, colour.b, strength],
      floatsEach * this.geometry.instanceCount++,
    );
  }
}
