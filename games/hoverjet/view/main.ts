import { FlyingCamera, type Frame, type Page, type View } from "sametick";
import { Quaternion, Vector3 } from "three";
import { Cockpit } from "./craft/cockpit.ts";
import { Fleet } from "./craft/fleet.ts";
import { Eye } from "./eye.ts";
import { Hands } from "./hands.ts";
import { Hud } from "./hud/hud.ts";
import { Particles } from "./particles.ts";
import type { Input, Schema } from "./schema.gen";
import { lookOf, type Situation, situate } from "./situation.ts";
import { JetSound } from "./sound/sound.ts";
import { Sprites } from "./sprites.ts";
import { Stage } from "./stage.ts";
import { vantageOf } from "./vantage.ts";
import { Headset } from "./vr/headset.ts";
import { Instruments } from "./vr/instruments.ts";
import { Ground } from "./world/ground.ts";
import { World } from "./world/world.ts";

/** In metres a second. With Shift held, a free camera outruns any jet. */
const flyingSpeed = 50;

export default function start(page: Page<Schema>): View<Schema> {
  const { quality } = page;
  const watched = page.watching !== undefined;
  const { land, rules } = page.data;
  const ground = new Ground(land);
  const hands = new Hands(page.controls, rules);

  const stage = new Stage(page);
  const [sprites, particles] = [new Sprites(), new Particles(quality)];
  const world = new World(ground, rules, quality);
  const fleet = new Fleet(sprites, particles, ground, rules, quality);
  const instruments = new Instruments(rules);
  const cockpit = new Cockpit(instruments.object);
  stage.scene.add(world, fleet, sprites);
  stage.rig.add(cockpit);

  const eye = new Eye(stage, ground, rules);
  const flying = new FlyingCamera(page.controls, flyingSpeed);
  const hud = new Hud(page, stage);
  const sound = new JetSound(page.audio, rules);
  const headset = new Headset(page, stage.renderer, stage.rig, stage.camera, ground);
  let last: Situation | undefined;

  function input(dt: number): Input {
    const aboard = last?.jet !== undefined;
    const read = headset.presenting ? headset.input(aboard) : hands.read(dt, aboard);
    if (last && !watched && (hands.wantsInOrOut || headset.wantsInOrOut())) void getInOrOut(last);
    return read;
  }

  async function getInOrOut({ jet, vacancy }: Situation): Promise<void> {
    const refusal = await (jet
      ? page.request("exit", {})
      : vacancy && page.request("board", { jet: vacancy.jet.id }));
    if (!refusal) return;
    hud.notices.announce(refusal);
    headset.notify(refusal);
  }

  function draw(frame: Frame<Schema>): void {
    const now = situate(frame, watched);
    if (now.jet?.id !== last?.jet?.id || (!now.jet && now.pilot?.life !== last?.pilot?.life))
      hands.face(firstLook(now));
    last = now;

    const inCockpit = hands.inCockpit || headset.presenting;
    if (!headset.presenting) stage.fit();
    const look = watched ? lookOf(now) : hands.look;
    if (now.me) {
      eye.place(now, look, inCockpit);
      if (!headset.presenting) eye.turnHead(now, look, inCockpit);
    } else {
      flying.update(frame, ...vantageOf(now));
      eye.fly(flying);
    }
    headset.update(now);
    const position = stage.camera.getWorldPosition(new Vector3());
    sound.update(frame, { position, quaternion: stage.camera.getWorldQuaternion(new Quaternion()) });

    cockpit.visible = inCockpit && now.jet !== undefined;
    if (inCockpit && now.jet) {
      cockpit.pose(now.jet.state);
      instruments.show(now.jet.state);
    }
    sprites.wipe();
    if (now.jumped) particles.clear();
    world.draw(sprites, position, eye.velocity, now.time);
    particles.draw(sprites, now.dt);
    fleet.draw(now, inCockpit);
    stage.render();
    if (!headset.presenting) hud.draw(now, hands, look);
  }

  function stop(): void {
    headset.stop();
    stage.stop();
  }

  return { input, draw, stop };
}

/** A pilot who boards looks along the nose, and one who comes to stand somewhere looks at a free jet. */
function firstLook({ pilot, vacancy }: Situation): number {
  if (!pilot || !vacancy) return 0;
  const { x, z } = new Vector3().subVectors(pilot.state.pos, vacancy.jet.state.pos);
  return Math.atan2(x, z);
}
