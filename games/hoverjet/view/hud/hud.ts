import type { Page } from "sametick";
import type { Hands } from "../hands.ts";
import type { Schema } from "../schema.gen";
import type { Look, Situation } from "../situation.ts";
import type { Stage } from "../stage.ts";
import { Gauges } from "./gauges.ts";
import { Notices } from "./notices.ts";
import { part } from "./parts.ts";
import { Sights } from "./sights.ts";
import { Tally } from "./tally.ts";
import "./hud.css";
import "./flight.css";

/** All that is laid over the picture on a screen. */
export class Hud {
  readonly notices: Notices;
  readonly #sights: Sights;
  readonly #gauges: Gauges;
  readonly #tally: Tally;

  constructor({ root, data, settings }: Page<Schema>, stage: Stage) {
    this.notices = new Notices(data.rules);
    this.#sights = new Sights(stage, data.rules, data.land.pads.length);
    this.#gauges = new Gauges(data.rules);
    this.#tally = new Tally(settings.score);
    root.append(
      part(
        "hoverjet",
        ...[this.#sights, this.#gauges, this.notices, this.#tally].map(({ element }) => element),
      ),
    );
  }

  draw(now: Situation, hands: Hands, look: Look): void {
    this.#sights.draw(now, look);
    this.#gauges.draw(now.jet?.state, now.watched ? undefined : hands.steering.mode);
    this.notices.draw(now, hands);
    this.#tally.draw(now, hands.wantsScores);
  }
}
