import type { Frame, Host, View } from "sametick";
import { Effects } from "./effects.ts";
import { add, setShown } from "./elements.ts";
import { Eye } from "./eye.ts";
import { Fighters } from "./fighters.ts";
import { buildFortress } from "./fortress.ts";
import { Hud } from "./hud.ts";
import { playerColor } from "./palette.ts";
import { Particles } from "./particles.ts";
import { Pickups } from "./pickups.ts";
import { Pilot } from "./pilot.ts";
import { Rifle } from "./rifle.ts";
import { fighterOf } from "./roster.ts";
import { Scenery } from "./scenery.ts";
import type { Schema } from "./schema.gen";
import { Scores } from "./scores.ts";
import { Walls } from "./solids.ts";
import { Sounds } from "./sounds.ts";
import { Stage } from "./stage.ts";
import { Tags } from "./tags.ts";
import "./hud.css";
import "./scores.css";

export default function start(host: Host<Schema>): View<Schema> {
  const { map, rules } = host.data;
  const walls = new Walls(map.blocks);
  const pilot = new Pilot(host.controls, rules.maxPitch);

  const stage = new Stage(host.root, host.quality);
  const eye = new Eye(stage.camera, walls, rules);
  const scenery = new Scenery(map.blocks);
  const fighters = new Fighters(walls, rules.walkSpeed);
  const pickups = new Pickups();
  const particles = new Particles();
  const rifle = new Rifle(rules);
  const effects = new Effects(particles, new Sounds(host.audio, stage.camera), rifle);
  stage.scene.add(buildFortress(map.blocks, walls, host.quality), scenery, fighters, pickups, particles);
  stage.camera.add(rifle);

  const layer = add(host.root, "arena");
  const tags = new Tags(add(layer, "tags"), stage, walls, rules);
  const hud = new Hud(layer, rules);
  const scores = new Scores(layer, host.settings.score);
  setShown(layer, false);
  let life: number | undefined;

  function draw(frame: Frame<Schema>): void {
    const { dt, entities } = frame;
    const me = fighterOf(frame, frame.me);
    tags.remove(frame.left.fighter);
    if (!me) return;
    if (me.life !== life) {
      life = me.life;
      pilot.faceInward(me.state.pos);
      rifle.paint(playerColor(frame.me));
      hud.newLife();
    }
    if (!me.state.dead) eye.live(me.state, pilot, dt);
    else if (me.state.pos.y < map.deathZone) eye.fallen(me.state, dt);
    else eye.dead(me.state, fighterOf(frame, hud.killer)?.state.pos, dt);

    effects.update(frame);
    rifle.update(me.state, pilot, dt);
    scenery.update(dt);
    fighters.update(
      entities.fighter.filter((other) => other !== me && !other.state.dead),
      dt,
    );
    pickups.update(entities.pickup, dt);
    particles.update(dt);
    stage.render();

    setShown(layer, true);
    tags.update(frame);
    hud.update(frame, me.state, pilot.yaw);
    scores.update(frame, pilot.wantsScores);
  }

  return { input: (dt) => pilot.read(dt), draw, stop: () => stage.stop() };
}
