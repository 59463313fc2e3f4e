const moods = "Amber Bold Brisk Calm Cosmic Daring Keen Lucky Neon Nimble Quiet Rapid Rusty Sly Solar Wild";
const animals = "Badger Bison Crane Falcon Fox Gecko Heron Ibex Koala Lynx Mantis Moth Orca Otter Raven Yak";

/** A name for a player who has not chosen one. */
export function suggestName(): string {
  return [moods, animals].map((list) => pick(list.split(" "))).join(" ");
}

function pick(choices: string[]): string | undefined {
  return choices[Math.floor(Math.random() * choices.length)];
}
