import { cycle } from "../vec.ts";
import { art, ink, oval, square, star } from "./brush.ts";

// A wizard is a puppet that faces right. Each part is drawn around its joint.

const [gold, shade, sheen] = ["#ffd35c", "#2a104a4d", "#ffffff40"];

const beards = {
  long: "M-17 0Q-6 10 8 7Q18 4 25 7Q28 30 9 52Q8 40 0 38Q-18 24-17 0Z",
  bushy: "M-19-2Q-6 10 8 7Q18 4 25 7Q32 22 20 28Q14 38 4 32Q-8 36-12 24Q-24 16-19-2Z",
  braid: "M-6-20Q-4 0-12 10Q-8 22-15 28Q-12 40-22 48Q-30 36-25 26Q-32 16-25 6Q-30-12-20-20Z",
};

function outfit(colour: string, skin: string, hair: string, cut: keyof typeof beards) {
  return {
    colour,
    robe: art([-44, -12, 44, 92], (b) =>
      b.inked(colour, "M-15 0Q0-8 16 0Q22 42 36 76Q0 92-38 76Q-22 42-15 0Z", () => {
        b.flat(shade, "M-40-9H-4Q-10 40-16 90H-40Z");
        b.line(sheen, 5, "M12 8Q16 44 26 70");
        b.line(gold, 8, "M-38 73Q0 88 36 73");
        b.line("#4b2a2a", 8, "M-26 37Q0 44 26 37");
        b.flat(gold, oval(8, 40, 6));
      }),
    ),
    cape: art([-44, -8, 18, 84], (b) =>
      b.inked(colour, "M-8 0H10Q12 40 4 74L-10 68L-20 78L-27 66L-38 68Q-28 24-8 0Z", () =>
        b.flat("#2a104a80", oval(0, 40, 70)),
      ),
    ),
    sleeve: art([-14, -16, 52, 24], (b) => {
      b.inked(skin, oval(38, 2, 8));
      b.inked(colour, "M-4-8Q14-10 30-10L28 19Q10 10-4 8Q-12 0-4-8Z", () => b.line(gold, 7, "M29-10L27 19"));
    }),
    head: art([-36, -28, 38, 58], (b) => {
      b.inked(skin, oval(1, 0, 23, 22), () => b.flat(shade, oval(0, -24, 34, 13)));
      b.inked(hair, beards[cut], () => b.line(shade, 3, "M-8 12Q-6 24 2 32M-20 8L-18 30"));
      if (cut === "braid") b.line(ink, 2.5, "M7 12Q12 16 17 12");
      b.flat("#ff6a6a55", oval(-1, 6, 6, 4));
      b.line(ink, 4, oval(24, 3, 6, 5));
      b.flat(skin, oval(23, 3, 7, 5));
    }),
    hat: art([-52, -46, 52, 16], (b) => {
      b.inked(colour, "M-46 6Q-30-8 0-8Q30-10 46-3Q30 8 0 7Q-24 12-46 6Z", () =>
        b.flat(shade, oval(0, 12, 60, 10)),
      );
      b.inked(colour, "M-24-4Q-18-22-14-38Q0-44 11-38Q17-22 23-6Q0 0-24-4Z", () => {
        b.flat(shade, "M-30-44H-6L-12 4H-30Z");
        b.line(gold, 9, "M-26-9Q0-4 26-11");
        b.flat("#fff6d0", star(4, -26, 5, 8, 3.5));
      });
    }),
    hatTip: art([-44, -44, 18, 10], (b) => {
      const cone = "M-14 4Q-10-14-16-18Q-24-20-32-12Q-28-38-8-35Q6-30 12 4";
      b.inside("M-50-50H20V1H-50Z", () => b.line(ink, 7, cone));
      b.flat(colour, cone);
      b.inside(cone, () => b.flat(shade, "M-40-24Q-4-36-4-10L-7 4H-40Z"));
      b.inked(gold, oval(-33, -9, 3.5));
    }),
  };
}

const outfits = [
  outfit("#ff5468", "#ffd2ad", "#f6f3ff", "long"),
  outfit("#3fa9ff", "#c98a5c", "#33243f", "braid"),
  outfit("#ffc233", "#8d5a3b", "#e4e0ee", "bushy"),
  outfit("#2fe0b5", "#ffd9c0", "#ee6b2d", "braid"),
  outfit("#c07bff", "#e6b184", "#d6d4e6", "long"),
  outfit("#ff8a3a", "#ffd2ad", "#8a4424", "bushy"),
  outfit("#ff9bdc", "#8d5a3b", "#fff0b8", "braid"),
  outfit("#e9eefc", "#c98a5c", "#5b5670", "long"),
];

export type Outfit = (typeof outfits)[number];

export const outfitOf = (livery: number) => cycle(outfits, livery);

export const wizardArt = {
  boot: art([-14, -24, 26, 6], (b) => b.inked("#5d3630", "M-7-19H6V-9Q16-8 21-13Q22 0 10 0H-8Z")),
  staff: art([-50, -22, 84, 22], (b) => {
    const wood = "M-42 2Q0-3 50 0M50 0Q56-16 74-11M50 0Q56 16 74 11";
    b.line(ink, 12, wood);
    b.line("#b07a4a", 5.5, wood);
  }),
  gem: art(square(16), (b) => b.inked("#fff", star(0, 0, 2, 9, 11))),
  eyes: art(square(16), (b) => {
    b.flat(ink, oval(-6, 0, 3.4, 5) + oval(6, 0, 3.2, 5));
    b.flat("#fff", oval(-5, -2, 1.3) + oval(7, -2, 1.3));
  }),
  wince: art(square(16), (b) => b.line(ink, 3, "M-11-4L-4 0L-11 4M11-4L4 0L11 4")),
  frost: art([-52, -56, 52, 8], (b) =>
    b.inked("#aeeaffd0", "M-38 0L-46-30L-28-18L-22-46L-8-20L4-34L14-16L28-48L32-20L46-28L38 0Z", () =>
      b.line("#fff", 3, "M-22-42L-20-4M28-44L22-4M4-30L2-4"),
    ),
  ),
};

export const allWizardArt = [
  ...Object.values(wizardArt),
  ...outfits.flatMap(({ colour: _, ...parts }) => Object.values(parts)),
];
