import { Canvas2D, countdown, type Frame, nameOf, ownedBy, type Page, type View } from "sametick";
import { confetti } from "./confetti.ts";
import { drawBall, drawFootballer, drawPitch, gold, label, teams } from "./paint.ts";
import type { Goal, Schema } from "./schema.gen";
import { cheer, kick, whistle } from "./sounds.ts";

const help = "Run: WASD, arrows or stick.  Kick: hold Space or the pad's A, then let go.";

export default function start(page: Page<Schema>): View<Schema> {
  const { controls, audio } = page;
  const { pitch } = page.data;
  const canvas = new Canvas2D(page);
  const { pen } = canvas;
  let goal: { time: number; scorer: string; shower(age: number): void } | undefined;
  let lastPhase = "";

  function celebrate(frame: Frame<Schema>, { team, by }: Goal): void {
    const own = ownedBy(frame.entities.footballer, by)?.state.team === 1 - team;
    const scorer = nameOf(frame, by) + (own ? " (own goal)" : "");
    const shower = confetti(pen, team ? -pitch.length : pitch.length, teams[team ? 1 : 0].colour);
    goal = { time: frame.time, scorer, shower };
    audio.play(cheer);
  }

  function listen(frame: Frame<Schema>): void {
    const phase = frame.phase.name;
    if (frame.jumped) goal = undefined;
    else if (phase !== lastPhase && (phase === "play" || phase === "fullTime")) audio.play(whistle);
    lastPhase = phase;
    for (const { name, value, denied } of frame.events) {
      if (name === "kick" && !denied) audio.play(kick, { volume: 0.4 + 0.6 * value.power });
      if (name === "goal") celebrate(frame, value);
    }
  }

  function announce({ entities, phase }: Frame<Schema>): void {
    const { goals: [left = 0, right = 0] = [], seconds = 0 } = entities.board[0]?.state ?? {};
    const top = -pitch.width - 2;
    label(pen, `${teams[0].name}  ${left}`, -8, top, 1.7, teams[0].colour);
    label(pen, `${right}  ${teams[1].name}`, 8, top, 1.7, teams[1].colour);
    label(pen, seconds === 0 && left === right ? "Next goal wins" : countdown(seconds), 0, top, 1);
    label(pen, help, 0, pitch.width + 1.5, 0.7, "#9db3a6");
    if (phase.name === "kickOff") label(pen, String(Math.max(1, Math.ceil(phase.left))), 0, -7, 4);
    if (phase.name === "cheer") {
      label(pen, "GOAL!", 0, -4, 5 + 0.3 * Math.sin(10 * phase.left));
      label(pen, goal?.scorer ?? "", 0, 0, 1.5);
    }
    if (phase.name === "fullTime") {
      const winner = teams[left > right ? 0 : 1];
      label(pen, `${winner.name} win`, 0, -4, 4, winner.colour);
      label(pen, `Next match in ${Math.ceil(phase.left)}`, 0, 0, 1.2);
    }
  }

  return {
    input: () => ({ move: controls.direction(), kick: controls.down("Space", "PadA") }),
    draw(frame) {
      const { entities, me, time } = frame;
      listen(frame);
      canvas.begin({ width: 2 * pitch.length + 8, height: 2 * pitch.width + 8 }, "#0f261b");
      drawPitch(canvas, pitch);
      for (const { state, owner } of entities.footballer) {
        drawFootballer(canvas, pitch, state, owner === me, time);
      }
      for (const { state, owner } of entities.footballer) {
        label(pen, nameOf(frame, owner), state.pos.x, state.pos.y - 1.6, 0.65, owner === me ? gold : "white");
      }
      for (const { state } of entities.ball) drawBall(canvas, pitch, state);
      goal?.shower(time - goal.time);
      announce(frame);
    },
  };
}
