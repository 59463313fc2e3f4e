import { type GameEvent, type Page, PanningCamera, type View } from "sametick";
import { Belt } from "./belt.ts";
import { Camera, usualSpan } from "./camera.ts";
import { Hands } from "./hands.ts";
import { box } from "./markup.ts";
import { Notices } from "./notices.ts";
import { Picture } from "./picture.ts";
import { chestOf, type Scene, wizardOf } from "./scene.ts";
import type { Schema } from "./schema.gen";
import { Sounds } from "./sounds.ts";
import { Standings } from "./standings.ts";
import { Tags } from "./tags.ts";
import { cycle, zero } from "./vec.ts";
import "./hud.css";
import "./belt.css";

/** The metres that a free camera leaves round the wizards. */
const margin = 6;

export default function start(page: Page<Schema>): View<Schema> {
  const { root, data, watching } = page;
  const panning = new PanningCamera(page, { least: 0.6 * usualSpan, most: 2.2 * usualSpan });
  const camera = new Camera();
  const sounds = new Sounds(page.audio, camera);
  const hands = new Hands(page.controls, camera, data.spells);
  const picture = new Picture(page, camera, sounds);
  const [tags, belt, notices] = [new Tags(camera, data), new Belt(data), new Notices(data, watching)];
  const standings = new Standings(data, page.settings.score);
  root.classList.add("wizards");
  root.classList.toggle("watched", watching !== undefined);
  root.classList.toggle("partial", watching?.seesAll === false);
  root.append(box("hud", tags.element, standings.element, notices.element, belt.element));
  let [chest, phase] = [zero, ""];

  function react(event: GameEvent<Schema>, scene: Scene): void {
    if (event.name === "boltEnded") picture.spells.land(event.value);
    if (event.name === "cast") {
      picture.troupe.cast(event.value);
      picture.spells.cast(event.value);
    }
    if (event.name === "hurt") {
      picture.troupe.hurt(event.value, scene.me);
      tags.hurt(event.value);
    }
    if (event.name === "killed") {
      picture.troupe.killed(event.value, scene);
      notices.tell(event.value, scene);
    }
  }

  function aimCamera(scene: Scene): void {
    const map = cycle(data.maps, scene.entities.round[0]?.state.map ?? 0);
    if (scene.me) {
      camera.fit(root, usualSpan);
      const goal = camera.framing(chest, watching ? zero : hands.lead, map, data.rules.abyss);
      camera.follow(goal, scene.cut ? Number.POSITIVE_INFINITY : scene.dt);
      return;
    }
    const living = scene.entities.wizard.flatMap(({ state }) => (state.dead ? [] : state.pos));
    panning.update(scene, living, margin);
    camera.fit(root, panning.span);
    panning.centre = camera.confine(panning.centre, map, data.rules.abyss);
    camera.follow(panning.centre, Number.POSITIVE_INFINITY);
  }

  return {
    input: () => hands.read(chest),
    draw(scene) {
      const { time } = scene;
      const own = wizardOf(scene, scene.me);
      if (own) chest = chestOf(own, data);
      aimCamera(scene);
      if (scene.cut) notices.forget();
      for (const event of scene.events) if (!event.denied) react(event, scene);
      if (phase === "fight" && scene.phase.name === "over" && !scene.jumped) sounds.play("victory");
      phase = scene.phase.name;

      picture.draw(scene, time, hands.usingPad && !watching ? hands.aim : undefined);
      tags.draw(scene);
      standings.draw(scene);
      notices.draw(scene, time, hands.usingPad);
      belt.makeWay(scene, camera);
      belt.element.hidden = !own;
      if (own) belt.draw(own, hands.usingPad);
    },
    stop: () => picture.stop(),
  };
}
