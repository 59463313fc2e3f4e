import type { Frame, GameEvent } from "sametick";
import { MathUtils, Quaternion, type QuaternionLike, Vector3, type Vector3Like } from "three";
import type { Schema } from "../schema.gen";
import { attitudeOf, type Rules } from "../situation.ts";
import { mixOf } from "./mix.ts";
import { Spot } from "./spot.ts";
import { Voice } from "./voice.ts";
import { recordLoops, recordSounds, type SoundName } from "./waves.ts";

/** Where the player listens from, in the world. It faces as a camera does. */
export interface Ear {
  readonly position: Vector3Like;
  readonly quaternion: QuaternionLike;
}

/** More sounds than this at once are a din in which one more shot would not be missed. */
const mostSounds = 32;

/** Leaves one jet and its guns alone, and holds a crowd of them down. */
const limiter = { threshold: -9, knee: 3, ratio: 20, attack: 0.001, release: 0.2 };

/** A compressor raises its own output, and overshoots on a bang. This leaves room for both. */
const headroom = 0.6;

/** All that is heard: each jet's engine, and what happens to it. */
export class JetSound {
  readonly #context: BaseAudioContext;
  readonly #bus: AudioNode;
  readonly #loops = recordLoops();
  readonly #sounds = recordSounds();
  readonly #jets = new Map<number, { voice: Voice; pilot: number }>();
  readonly #ear = { position: new Vector3(), inverse: new Quaternion() };
  #playing = 0;

  constructor(
    audio: { context: BaseAudioContext; output: AudioNode },
    private readonly rules: Rules,
  ) {
    this.#context = audio.context;
    this.#bus = new DynamicsCompressorNode(audio.context, limiter);
    this.#bus.connect(new GainNode(audio.context, { gain: headroom })).connect(audio.output);
  }

  update(frame: Frame<Schema>, ear: Ear): void {
    // A suspended context would save sounds up, and play them all when it resumes.
    if (this.#context.state !== "running") return;
    this.#ear.position.copy(ear.position);
    this.#ear.inverse.copy(ear.quaternion).invert();
    // A paused replay is silent, and nobody boarded in the time that a seek skipped.
    this.#followJets(frame.speed === 0 || frame.jumped ? [] : frame.entities.jet);
    for (const event of frame.events) if (!event.denied) this.#hear(event, frame);
  }

  #followJets(jets: Frame<Schema>["entities"]["jet"]): void {
    for (const { id, owner, state } of jets) {
      const known = this.#jets.get(id);
      const voice = known?.voice ?? new Voice(this.#context, this.#bus, this.#loops);
      voice.update(mixOf(state, this.rules), this.#fromEar(state.pos));
      if (known && known.pilot !== owner && !state.wrecked) this.#play("canopy", state.pos, 0.5);
      this.#jets.set(id, { voice, pilot: owner });
    }
    for (const [id, { voice }] of this.#jets) {
      if (jets.some((jet) => jet.id === id)) continue;
      voice.stop();
      this.#jets.delete(id);
    }
  }

  #hear({ name, value }: GameEvent<Schema>, { entities, me }: Frame<Schema>): void {
    if (!("jet" in value)) return;
    const jet = entities.jet.find(({ id }) => id === value.jet)?.state;
    if (name === "exploded") {
      this.#play("explosion", value.at, 1, 6);
    } else if (jet && name === "fired") {
      const barrel = value.heavy ? undefined : this.rules.guns[value.left ? 0 : 1];
      const gun = barrel ? new Vector3().copy(barrel) : new Vector3();
      gun.applyQuaternion(attitudeOf(jet)).add(jet.pos);
      this.#play(value.heavy ? "secondary" : "primary", gun, value.heavy ? 0.6 : 0.4, 2);
    } else if (jet && name === "bumped") {
      this.#play("bump", jet.pos, MathUtils.lerp(0.15, 0.8, value.force), 2);
    } else if (jet && name === "struck") {
      // The server saw the hit a moment ago, and a fast jet has since left the place far behind.
      this.#play("hit", jet.pos, value.heavy ? 0.8 : 0.45, 2);
      if (me && value.by === me) this.#play("scored", this.#ear.position, 0.6);
    }
  }

  #play(name: SoundName, at: Vector3Like, gain: number, carry = 1): void {
    if (this.#playing >= mostSounds && name !== "explosion") return;
    const context = this.#context;
    const spot = new Spot(context, this.#bus, carry);
    spot.place(this.#fromEar(at));
    const source = new AudioBufferSourceNode(context, {
      buffer: this.#sounds.get(name),
      detune: MathUtils.randFloatSpread(100),
    });
    source.connect(new GainNode(context, { gain })).connect(spot.input);
    this.#playing++;
    source.onended = () => {
      this.#playing--;
      spot.disconnect();
    };
    source.start();
  }

  #fromEar(place: Vector3Like): Vector3 {
    return new Vector3().subVectors(place, this.#ear.position).applyQuaternion(this.#ear.inverse);
  }
}
