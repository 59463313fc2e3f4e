import type { Page, View } from "sametick";
import { Camera } from "./camera.ts";
import { Gallery } from "./gallery.ts";
import { Garage } from "./garage.ts";
import { Lobby } from "./lobby.ts";
import { div, type Panel } from "./panel.ts";
import { pilot } from "./pilot.ts";
import type { Input, Schema } from "./schema.gen";
import { Sky } from "./sky.ts";
import { Sounds } from "./sounds.ts";
import { Space } from "./space.ts";
import "./panels.css";
import "./garage.css";

export default function start(page: Page<Schema>): View<Schema> {
  const camera = new Camera(page);
  const studio = { page, camera, sky: new Sky(), sounds: new Sounds(page.audio) };
  const layer = page.root.appendChild(div("shipyard"));
  const read = pilot(page.controls, page.data.rules.fullSteer);
  let input: Input | undefined;
  let panel: Panel | undefined;

  return {
    input(dt) {
      const wanted = read(dt);
      if (!page.watching) input = wanted;
      return wanted;
    },
    draw(scene) {
      const Wanted = { lobby: Lobby, garage: page.watching ? Gallery : Garage, space: Space, over: Space }[
        scene.phase.name
      ];
      if (!(panel instanceof Wanted)) {
        if (Wanted === Space && !scene.jumped) studio.sounds.play("launch");
        panel = new Wanted(studio, () => input);
        layer.replaceChildren(panel.element);
        page.pinChat(Wanted === Lobby);
      }
      panel.draw(scene);
    },
    stop: () => page.pinChat(false),
  };
}
