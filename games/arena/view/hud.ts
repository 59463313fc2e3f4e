import { type Frame, type GameEvent, nameOf, setText, type Watching } from "sametick";
import { add, addName, flash, named, setFill, setShown } from "./elements.ts";
import { fighterOf } from "./roster.ts";
import type { Fighter, Schema } from "./schema.gen";

const hints = [
  ["WASD", "move"],
  ["Space", "jump"],
  ["Click", "fire"],
  ["R", "reload"],
  ["Tab", "scores"],
];
const hintSeconds = 20;
/** The share of health or of a magazine at which the display warns. */
const low = 0.3;

/** All that the screen says about the player's own fighter, or the one that a watcher follows. */
export class Hud {
  /** Who ended this life: 0 for a fall, and until the server has said. */
  killer = 0;
  readonly #parts: ReturnType<typeof build>;
  #attacker = 0;
  #age = 0;

  constructor(
    private readonly layer: HTMLElement,
    private readonly rules: Schema["data"]["rules"],
    private readonly watching: Watching | undefined,
  ) {
    this.#parts = build(layer);
    layer.classList.toggle("watched", watching !== undefined);
    layer.classList.toggle("partial", watching?.seesAll === false);
  }

  newLife(): void {
    this.killer = 0;
    this.#parts.cause.replaceChildren();
  }

  update(frame: Frame<Schema>, me: Fighter | undefined, yaw: number): void {
    const parts = this.#parts;
    this.layer.classList.toggle("free", !me);
    this.layer.classList.toggle("dead", me?.dead ?? false);
    this.layer.classList.toggle("shielded", me?.shielded ?? false);
    if (!me) return;
    for (const event of frame.events) this.#react(event, frame);
    this.#age += frame.dt;
    setShown(parts.hints, this.#age < hintSeconds && !this.watching);
    setShown(parts.death, me.dead);
    setText(
      parts.countdown,
      this.watching?.seesAll === false ? "Back soon" : `Back in ${Math.max(1, Math.ceil(me.respawn))}`,
    );
    this.#showGauges(me);

    const attacker = fighterOf(frame, this.#attacker)?.state.pos;
    if (attacker) {
      const bearing = Math.atan2(me.pos.x - attacker.x, me.pos.z - attacker.z);
      parts.threat.style.rotate = `${(yaw - bearing).toFixed(2)}rad`;
    }
  }

  #showGauges(me: Fighter): void {
    const [parts, rules] = [this.#parts, this.rules];
    setText(parts.health, String(me.health));
    setFill(parts.healthBar, me.health / rules.fullHealth);
    parts.vitals.classList.toggle("low", me.health <= low * rules.fullHealth);
    setText(parts.ammo, String(me.ammo));
    setText(parts.spare, `/ ${me.spare}`);
    setFill(parts.ammoBar, me.reloading ? 1 - me.reload / rules.reloadTime : me.ammo / rules.magazine);
    parts.weapon.classList.toggle("low", me.ammo <= low * rules.magazine);
    const empty = me.ammo + me.spare === 0 && !this.watching;
    setText(parts.advice, me.reloading ? "Reloading" : empty ? "Find ammunition" : "");
    for (const [dial, left] of [
      [parts.dash, me.dash / rules.dashCooldown],
      [parts.shield, me.shield / rules.shieldCooldown],
    ] as const) {
      setFill(dial, 1 - left);
      dial.classList.toggle("ready", left <= 0);
    }
  }

  #react({ name, value }: GameEvent<Schema>, frame: Frame<Schema>): void {
    const parts = this.#parts;
    const who = this.watching ? nameOf(frame, frame.me) : "You";
    if (name === "hit") {
      parts.marker.classList.toggle("blocked", value.blocked);
      flash(parts.marker, 0.22);
    } else if (name === "hurt") {
      this.#attacker = value.by;
      flash(parts.threat, 1.2);
      flash(parts.pain, 0.3);
    } else if (name === "collected") {
      this.#announce(value.heals ? "+ Health" : "+ Ammunition");
    } else if (name === "killed" && value.killer === frame.me) {
      this.#announce(`${who} shot ${nameOf(frame, value.victim)}`);
    } else if (name === "killed" && value.victim === frame.me) {
      this.killer = value.killer;
      parts.cause.textContent = value.killer ? "Shot by " : `${who} fell`;
      if (value.killer) addName(parts.cause, frame, value.killer);
    }
  }

  #announce(text: string): void {
    this.#parts.notice.textContent = text;
    flash(this.#parts.notice, 2);
  }
}

function build(layer: HTMLElement) {
  const pain = add(layer, "pain");
  const sight = add(layer, "sight");
  add(sight, "crosshair");
  const death = named("death", add(layer, "death"));
  const hintLine = add(layer, "hints");
  for (const [key, action] of hints) {
    add(hintLine, "", key, "kbd");
    add(hintLine, "", action, "span");
  }
  const gauges = add(layer, "gauges");
  const vitals = add(gauges, "gauge vitals");
  const ability = (name: string, key: string) => {
    const dial = add(gauges, "ability", name);
    add(dial, "", key, "kbd");
    return dial;
  };
  const [dash, shield] = [ability("Dash", "Shift"), ability("Shield", "E")];
  const weapon = add(gauges, "gauge weapon");
  return {
    pain,
    marker: add(sight, "marker"),
    threat: add(sight, "threat"),
    advice: add(sight, "advice"),
    notice: add(sight, "notice"),
    death,
    cause: add(death, "title"),
    countdown: add(death, "note"),
    hints: hintLine,
    vitals,
    health: named("health", add(vitals, "figure")),
    unit: add(vitals, "aside", "health"),
    healthBar: add(vitals, "bar"),
    dash,
    shield,
    weapon,
    ammo: named("ammo", add(weapon, "figure")),
    spare: add(weapon, "aside"),
    ammoBar: add(weapon, "bar"),
  };
}
