import {
  AdditiveBlending,
  BufferGeometry,
  CircleGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Matrix3,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Points,
  Quaternion,
  ShaderMaterial,
  Vector3,
} from "three";
import { sun } from "../palette.ts";
import { type Air, planetRadius } from "./air.ts";
import { scatter } from "./noise.ts";

const starCount = 1600;

/** Puts `way`, a direction, behind everything else. It has no parallax, so it is right for both eyes. */
const atInfinity =
  "gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * way, 1.0)).xyww; gl_Position.z *= 0.999999;";

// The dome's rings crowd toward the planet's limb, wherever that is, so its glow needs no work for each pixel.
const domeShader = `
  uniform vec3 haze, sun;
  uniform mat3 upright;
  uniform float space, dip;
  varying vec3 seen;
  void main() {
    float rise = uv.y < 0.02 ? -1.0 : pow(max(uv.y - 0.04, 0.0) / 0.96, 2.6) * (1.5708 + dip);
    float round = uv.x * 6.28319, tilt = rise - dip;
    vec3 way = upright * vec3(cos(tilt) * cos(round), sin(tilt), cos(tilt) * sin(round));
    rise = max(rise, 0.0);
    float thin = mix(1.0, 6.5, space * space), sunward = max(dot(way, sun), 0.0);
    vec3 zenith = mix(vec3(0.13, 0.33, 0.78), vec3(0.008, 0.01, 0.035), smoothstep(0.0, 0.85, space));
    vec3 blue = mix(vec3(0.42, 0.7, 0.96), vec3(0.1, 0.32, 0.95), space);
    seen = mix(zenith, blue, exp(-rise * 1.9 * thin));
    seen = mix(seen, mix(haze, vec3(0.8, 0.95, 1.0), space), exp(-rise * 7.0 * thin));
    seen += vec3(0.3, 0.2, 0.06) * pow(sunward, 5.0) * exp(-rise * 4.0 * space);
    ${atInfinity}
  }`;

const starShader = `
  uniform mat3 upright;
  uniform float space, dip;
  attribute float magnitude;
  varying vec3 seen;
  void main() {
    vec3 way = position;
    float clear = smoothstep(0.04, 0.3, asin(dot(way, upright[1])) + dip) * smoothstep(0.3, 1.0, space);
    seen = mix(vec3(0.65, 0.78, 1.0), vec3(1.0, 0.9, 0.75), fract(magnitude * 91.0)) * (0.3 + magnitude) * clear;
    gl_PointSize = 1.2 + 1.5 * magnitude;
    ${atInfinity}
  }`;

const sunShaders = {
  vertexShader: `varying vec2 spot; void main() { vec3 way = position; spot = uv * 2.0 - 1.0; ${atInfinity} }`,
  fragmentShader: `
    uniform float space;
    varying vec2 spot;
    void main() {
      float far = length(spot), halo = pow(max(1.0 - far, 0.0), 4.0);
      float rays = space * max(1.0 - far, 0.0) * exp(-110.0 * min(abs(spot.x), abs(spot.y)));
      gl_FragColor = vec4(vec3(1.0, 0.85, 0.6) * (halo + rays) + smoothstep(0.11, 0.09, far), 1.0);
    }`,
};

/** The sky, which thins into space with height: a dome, stars and the sun. */
export class Sky extends Group {
  readonly #upright = { value: new Matrix3() };
  readonly #dip = { value: 0 };
  readonly #stars: Points;

  constructor(private readonly air: Air) {
    super();
    const common = {
      uniforms: { ...air.uniforms, upright: this.#upright, dip: this.#dip, sun: { value: sun } },
      fragmentShader: "varying vec3 seen; void main() { gl_FragColor = vec4(seen, 1.0); }",
      depthWrite: false,
      side: DoubleSide,
    };
    const glowing = { ...common, blending: AdditiveBlending };
    const disc = new CircleGeometry(0.3, 12).translate(0, 0, 1).lookAt(sun);
    this.#stars = new Points(starField(), new ShaderMaterial({ ...glowing, vertexShader: starShader }));
    this.add(
      new Mesh(new PlaneGeometry(1, 1, 32, 26), new ShaderMaterial({ ...common, vertexShader: domeShader })),
      this.#stars,
      new Mesh(disc, new ShaderMaterial({ ...glowing, ...sunShaders })),
    );
    // Coming after the land, the sky fills only the pixels that are left.
    for (const [i, layer] of this.children.entries())
      Object.assign(layer, { frustumCulled: false, renderOrder: 10 + i });
  }

  update(eye: Vector3): void {
    const outward = eye.clone().setY(eye.y + planetRadius);
    this.#dip.value = Math.acos(Math.min(1, planetRadius / outward.length()));
    const lean = new Quaternion().setFromUnitVectors(this.up, outward.normalize());
    this.#upright.value.setFromMatrix4(new Matrix4().makeRotationFromQuaternion(lean));
    this.#stars.visible = this.air.space > 0.3;
  }
}

/** Every other star lies near one great circle, as in a galaxy seen from inside. */
function starField(): BufferGeometry {
  const stars = Array.from({ length: starCount }, (_, i) => {
    const across = i % 2 ? 2 * scatter(i, 1) - 1 : 0.22 * (scatter(i, 1) - scatter(i, 4));
    return new Vector3()
      .setFromSphericalCoords(1, Math.acos(across), 2 * Math.PI * scatter(i, 2))
      .applyAxisAngle(sun, 1.2);
  });
  const magnitudes = stars.map((_, i) => scatter(i, 3) ** 4);
  return new BufferGeometry()
    .setFromPoints(stars)
    .setAttribute("magnitude", new Float32BufferAttribute(magnitudes, 1));
}
