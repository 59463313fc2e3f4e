import { Color, MathUtils, ShaderMaterial, type ShaderMaterialParameters, type Vector3 } from "three";
import type { Rules } from "../situation.ts";

/** The planet is small enough to look round from the ceiling. Its sea lies just under the land's middle. */
export const planetRadius = 14000;

const hazes = { ground: new Color("#f6dcc6"), space: new Color("#8ed0ff") };
/** The distance at which haze hides about two thirds of a thing. */
const clearness = { ground: 2300, space: 6000 };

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

  /** For scenery with its light painted on. Haze is worked out for each corner, not for each pixel. */
  material(options: ShaderMaterialParameters = {}): ShaderMaterial {
    return new ShaderMaterial({
      uniforms: this.uniforms,
      vertexColors: true,
      vertexShader: `
        uniform vec3 haze;
        uniform float clearness;
        varying vec3 seen;
        void main() {
          vec4 place = modelViewMatrix * vec4(position, 1.0);
          float depth = length(place.xyz) / clearness;
          seen = mix(haze, color, exp(-depth * (0.3 + 0.7 * depth)));
          gl_Position = projectionMatrix * place;
        }`,
      fragmentShader: "varying vec3 seen; void main() { gl_FragColor = vec4(seen, 1.0); }",
      ...options,
    });
  }
}
