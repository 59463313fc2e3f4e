import { Color, MathUtils, ShaderMaterial, type Vector3 } from "three";
import { tint } from "../palette.ts";
import type { Rules } from "../situation.ts";

/** The planet is small enough to look round from the ceiling. Its sea lies just under the land's middle. */
export const planetRadius = 14000;

const hazes = { ground: tint("#f6dcc6"), space: tint("#8ed0ff") };
/** The distance at which haze hides about two thirds of a thing. */
const clearness = { ground: 1900, space: 6000 };

/** The atmosphere as it looks from the camera's height. */
export class Air {
  readonly uniforms = { haze: { value: new Color() }, clearness: { value: 1 }, space: { value: 0 } };

  constructor(private readonly rules: Rules) {}

  /** From 0 in the air to 1 in space. */
  get space(): number {
    return this.uniforms.space.value;
  }

  update(eye: Vector3): void {
    const { uniforms, rules } = this;
    uniforms.space.value = MathUtils.smoothstep(eye.y, 0.7 * rules.spaceFrom, rules.spaceAt);
    uniforms.haze.value.lerpColors(hazes.ground, hazes.space, MathUtils.smoothstep(eye.y, 60, rules.spaceAt));
    uniforms.clearness.value = MathUtils.lerp(
      clearness.ground,
      clearness.space,
      Math.min(1, eye.y / rules.ceiling),
    );
  }

  /**
   * For scenery with its light painted on. Haze is worked out for each corner, not for each pixel.
   * Steep faces more than `rockFrom` metres from the origin show level layers of rock.
   */
  material(rockFrom = Number.MAX_SAFE_INTEGER): ShaderMaterial {
    return new ShaderMaterial({
      uniforms: { ...this.uniforms, rockFrom: { value: rockFrom } },
      vertexColors: true,
      vertexShader: `
        uniform vec3 haze;
        uniform float clearness, rockFrom;
        varying vec3 seen;
        varying vec2 rock;
        void main() {
          vec4 place = modelViewMatrix * vec4(position, 1.0);
          float depth = length(place.xyz) / clearness;
          seen = mix(haze, color, exp(-depth * (0.3 + 0.7 * depth)));
          float bare = step(rockFrom, length(position.xz)) * (1.0 - smoothstep(0.7, 0.9, normal.y));
          rock = vec2((position.y + 0.03 * position.x) / 19.0, bare * max(0.0, 1.0 - length(place.xyz) / 1500.0));
          gl_Position = projectionMatrix * place;
        }`,
      fragmentShader: `
        varying vec3 seen;
        varying vec2 rock;
        void main() {
          float layer = step(0.62, fract(rock.x)) + 0.6 * step(0.8, fract(rock.x * 2.3)) - 0.45;
          gl_FragColor = vec4(seen * (1.0 + rock.y * layer * vec3(0.1, 0.19, 0.2)), 1.0);
        }`,
    });
  }
}
