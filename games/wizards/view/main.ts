import type { GameEvent, Host, View } from "sametick";
import { Belt } from "./belt.ts";
import { Camera } from "./camera.ts";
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

export default function start(host: Host<Schema>): View<Schema> {
  const { root, data } = host;
  const camera = new Camera();
  const sounds = new Sounds(host.audio, camera);
  const hands = new Hands(host.controls, camera, data.spells);
  const picture = new Picture(host, camera, sounds);
  const [tags, belt, notices] = [new Tags(camera, data), new Belt(data), new Notices(data)];
  const standings = new Standings(data, host.settings.score);
  root.classList.add("wizards");
  root.append(box("hud", tags.element, standings.element, notices.element, belt.element));
  let [time, chest, phase] = [0, zero, ""];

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
      standings.tell(event.value, scene, time);
      notices.tell(event.value, scene);
    }
  }

  return {
    input: () => hands.read(chest),
    draw(scene) {
      time += scene.dt;
      const own = wizardOf(scene, scene.me);
      if (own) chest = chestOf(own, data);
      camera.fit(innerWidth, innerHeight);
      const map = cycle(data.maps, scene.entities.round[0]?.state.map ?? 0);
      camera.follow(camera.framing(chest, hands.lead, map, data.rules.abyss), scene.dt);
      for (const event of scene.events) if (!event.denied) react(event, scene);
      if (phase === "fight" && scene.phase.name === "over") sounds.play("victory");
      phase = scene.phase.name;

      picture.draw(scene, time, hands.usingPad ? hands.aim : undefined);
      tags.draw(scene);
      standings.draw(scene, time);
      notices.draw(scene, time, hands.usingPad);
      belt.makeWay(scene, camera);
      if (own) belt.draw(own, hands.usingPad);
    },
    stop: () => picture.stop(),
  };
}
