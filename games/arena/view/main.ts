import { FlyingCamera, type Frame, type Page, type View } from "sametick";
import { Effects } from "./effects.ts";
import { add, setShown } from "./elements.ts";
import { Eye } from "./eye.ts";
import { Fighters } from "./fighters.ts";
import { Follower } from "./follower.ts";
import { buildFortress } from "./fortress.ts";
import { overview } from "./framing.ts";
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

export default function start(page: Page<Schema>): View<Schema> {
  const { map, rules } = page.data;
  const walls = new Walls(map.blocks);
  const pilot = new Pilot(page.controls, rules.maxPitch);
  const follower = page.watching && new Follower();
  const look = follower ?? pilot;
  const flying = new FlyingCamera(page.controls, overview.speed);

  const stage = new Stage(page);
  const eye = new Eye(stage.camera, walls, rules);
  const scenery = new Scenery(map.blocks);
  const fighters = new Fighters(walls, rules.walkSpeed);
  const pickups = new Pickups();
  const particles = new Particles();
  const rifle = new Rifle(rules, page.watching?.seesAll ?? true);
  const effects = new Effects(particles, new Sounds(page.audio, stage.camera), rifle);
  stage.scene.add(buildFortress(map.blocks, walls, page.quality), scenery, fighters, pickups, particles);
  stage.camera.add(rifle);

  const layer = add(page.root, "arena");
  const tags = new Tags(add(layer, "tags"), stage, walls, rules);
  const hud = new Hud(layer, rules, page.watching);
  const scores = new Scores(layer, page.settings.score, page.watching !== undefined);
  setShown(layer, false);
  let life: number | undefined;

  function draw(frame: Frame<Schema>): void {
    const { dt, entities } = frame;
    const me = fighterOf(frame, frame.me);
    tags.remove(frame.left.fighter);
    if (!me && !follower) return;
    stage.fit();
    if (me && (me.life !== life || frame.cut)) {
      life = me.life;
      pilot.faceInward(me.state.pos);
      rifle.paint(playerColor(frame.me));
      hud.newLife();
    }
    const body = me && (follower?.follow(me, frame) ?? me.state);
    if (!body) {
      flying.update(frame, overview.from, overview.toward);
      eye.fly(flying);
    } else {
      if (!body.dead || frame.cut) eye.live(body, look, dt);
      if (body.dead && body.pos.y < map.deathZone) eye.fallen(body, dt);
      else if (body.dead) eye.dead(body, fighterOf(frame, hud.killer)?.state.pos, dt);
    }

    effects.update(frame);
    if (body) rifle.update(body, look, frame.cut ? 1 : dt);
    else rifle.visible = false;
    scenery.update(dt);
    fighters.update(
      entities.fighter.filter((other) => other !== me && !other.state.dead),
      dt,
      frame.cut,
    );
    pickups.update(entities.pickup, frame.time);
    particles.update(dt);
    stage.render();

    setShown(layer, true);
    tags.update(frame);
    hud.update(frame, body, look.yaw);
    scores.update(frame, pilot.wantsScores);
  }

  return { input: (dt) => pilot.read(dt), draw, stop: () => stage.stop() };
}
