import { type Art, art, type Brush, oval, square, star } from "./brush.ts";
import { magicArt } from "./magic.ts";

/** A spell's picture on the spell bar, given its colour. */
export type Emblem = (colour: string) => Art;

const emblem =
  (paint: (b: Brush, colour: string) => void): Emblem =>
  (colour) =>
    art(square(50), (b) => {
      b.halo(70, `${colour}90`, `${colour}30`, `${colour}00`);
      paint(b, colour);
    });

export const emblems = {
  fire: emblem((b) => {
    b.context.setTransform(b.context.getTransform().translate(12, -12).rotate(-45).scale(0.52));
    magicArt.flame.paint(b);
  }),
  ice: emblem((b) => {
    const middle = b.context.getTransform();
    for (const turn of [-72, -18, -45]) {
      b.context.setTransform(middle.translate(-34, 34).rotate(turn).translate(48, 0).scale(0.58));
      magicArt.shard.paint(b);
    }
  }),
  orb: emblem((b, colour) => {
    b.inked(colour, oval(0, 0, 23), () => b.flat("#ffffffb0", oval(-7, -8, 11)));
    b.line("#fff", 4, "M-24-2C-62 30 20 22 37-8C42-18 30-19 20-16");
  }),
  flare: emblem((b, colour) => {
    b.inked(colour, star(0, 0, 8, 39, 15));
    b.flat("#fff", oval(0, 0, 11));
  }),
  blink: emblem((b, colour) => {
    b.line(`${colour}90`, 8, "M-34-16L-20 0L-34 16");
    b.line(colour, 9, "M-14-20L3 0L-14 20");
    b.inked("#fff", star(23, 0, 4, 22, 7));
  }),
  wall: emblem((b, colour) => {
    b.inked(colour, "M0-36L28-25Q30 20 0 37Q-30 20-28-25Z", () => b.flat("#ffffff70", "M0-40V40H-40V-40Z"));
  }),
  ray: emblem((b, colour) => {
    b.inked(colour, "M-26-32C30-44 48 4 28 32C26-6 10-26-26-32Z");
    b.line("#d9a066", 8, "M-32 34L4-2");
    b.inked("#fff", star(8, -6, 6, 15, 7));
  }),
};
