import { byId, element, setText } from "../dom.ts";
import type { Control, Offer, Settings } from "./picture.ts";

/** Asks for some settings to change. `settled` is false while a slider is still being dragged. */
export type Change = (values: Settings, settled?: boolean) => void;

/** Makes a control show the settings. */
type Show = (offer: Offer) => void;

/** Builds the page's controls, and returns how to bring them all up to date. */
export function buildControls({ controls, presets }: Offer, change: Change): Show {
  const named = (name: string) => {
    const found = controls.find((control) => control.name === name);
    if (!found) throw new Error(`the lab's program has no setting "${name}"`);
    return found;
  };
  const shows = [
    ...["policy", "hits", "speed"].flatMap((name) => chips(named(name), change)),
    ...["policy", "hits"].map((name) => explanation(named(name))),
    ...["rtt", "jitter", "loss", "send"].map((name) => slider(named(name), change)),
    ...["truth", "received", "hitboxes"].map((name) => ghost(named(name), change)),
    ...presets.map(({ label, values }) => chip("presets", label, values, change).show),
    ({ caveats, settings }: Offer) =>
      setText(byId("caveat", HTMLElement), caveats[settings.hits ?? ""] ?? ""),
  ];
  return (offer) => {
    for (const show of shows) show(offer);
  };
}

/** A radio button that is checked while the settings have its values. */
function chip(
  group: string,
  text: string,
  values: Settings,
  change: Change,
): { label: HTMLElement; show: Show } {
  const input = element("input", { type: "radio", name: group, onchange: () => change(values) });
  const label = element("label", { className: "chip" }, input, text);
  byId(group, HTMLElement).append(label);
  const show: Show = ({ settings }) => {
    input.checked = Object.entries(values).every(([name, value]) => settings[name] === value);
  };
  return { label, show };
}

function chips({ name, choices = [] }: Control, change: Change): Show[] {
  return choices.map(({ value, label: text }) => {
    const { label, show } = chip(name, text, { [name]: value }, change);
    return (offer) => {
      show(offer);
      label.title = (name === "hits" && offer.caveats[value]) || "";
      label.classList.toggle("caveat", label.title !== "");
    };
  });
}

function explanation({ name, choices = [] }: Control): Show {
  const text = byId(`${name}-text`, HTMLElement);
  return ({ settings }) => setText(text, choices.find(({ value }) => value === settings[name])?.text ?? "");
}

/** A slider over whole numbers, or with a notch for each choice. */
function slider({ name, label, unit, choices, most }: Control, change: Change): Show {
  const values = choices?.map(({ value }) => value);
  const top = values ? values.length - 1 : most;
  const input = element("input", { type: "range", id: `slider-${name}`, min: "0", max: `${top}` });
  const figure = element("span", { ariaHidden: "true" });
  const read = () => ({ [name]: values?.[input.valueAsNumber] ?? input.value });
  input.oninput = () => change(read(), false);
  input.onchange = () => change(read());
  byId("sliders", HTMLElement).append(element("label", { htmlFor: input.id }, label), input, figure);
  return ({ settings: { [name]: value = "" } }) => {
    input.value = values ? `${values.indexOf(value)}` : value;
    input.ariaValueText = `${value} ${unit}`;
    input.style.setProperty("--filled", `${input.valueAsNumber / top}`);
    setText(figure, `${value} ${unit}`);
  };
}

/** An entry of the legend, which also switches its ghost on and off. */
function ghost({ name, label }: Control, change: Change): Show {
  const input = element("input", { type: "checkbox" });
  input.onchange = () => change({ [name]: input.checked ? "on" : "off" });
  byId("ghosts", HTMLElement).append(element("label", {}, input, element("i", { className: name }), label));
  return ({ settings }) => {
    input.checked = settings[name] === "on";
  };
}

/** Says what was wrong with the address, until that is dismissed. */
export function showNotes(notes: string[]): void {
  const box = byId("notes", HTMLElement);
  byId("notes-list", HTMLElement).replaceChildren(...notes.map((note) => element("li", {}, note)));
  box.hidden = notes.length === 0;
  byId("notes-close", HTMLElement).onclick = () => {
    box.hidden = true;
  };
}
