import type { Page, View } from "sametick";
import type { Schema } from "./schema.gen";

/** Writes what the page gives a view into elements, for the tests to read. */
export default function start(page: Page<Schema>): View<Schema> {
  const { controls, settings, data, quality } = page;
  const line = (name: string, text = "") => {
    const element = page.root.appendChild(document.createElement("p"));
    element.dataset.hud = name;
    element.textContent = text;
    return element;
  };
  line("given", `${data.ring.label}, ${settings.laps} laps, ${settings.colour}, ${quality} quality`);
  line("rates", `${settings.tick} ticks, ${settings.send} snapshots`);
  const beeps = line("beeps");
  const door = line("door");
  const volume = line("volume");
  return {
    input: () => ({
      slide: controls.direction().x,
      beep: controls.pressed("KeyB", "PadA"),
      crash: controls.down("KeyX"),
    }),
    draw({ events, players, entered, left }) {
      for (const { owner, state } of left.dot) door.append(`-${owner}:${state.beeps} `);
      for (const { owner } of entered.dot) door.append(`+${owner} `);
      for (const { value } of events) beeps.append(`[${players.get(value.by)?.name}]`);
      const gain = String((page.audio.output as GainNode).gain.value);
      if (volume.textContent !== gain) volume.textContent = gain; // Or every frame would be laid out and painted.
    },
  };
}
