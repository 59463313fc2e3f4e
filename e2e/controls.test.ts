import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { adaAndBo, dotOf, dotsSite, seesAdaSlide } from "./harness/dots.ts";

const site = dotsSite();

test("a tap between two frames is one event on each screen, and its timer reads in seconds", async (t) => {
  const { ada, bo } = await adaAndBo(site, t);
  await ada.page.evaluate(() => {
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "KeyB" }));
  });
  for (const visitor of [bo, ada]) {
    await visitor.sees("[Ada]");
    const quiet = await visitor.draws("Ada's timer runs", (frame) => dotOf("Ada", frame)?.quiet);
    assert.ok(quiet > 1 && quiet <= 60, `a timer of a minute reads ${quiet}`);
    assert.equal(await visitor.hud("beeps").textContent(), "[Ada]");
  }
});

test("a held key is released by losing the focus, by the chat and by the menu", async (t) => {
  const { ada, bo } = await adaAndBo(site, t);
  const { keyboard } = ada.page;
  for (const interrupt of [
    () => ada.page.evaluate(() => dispatchEvent(new Event("blur"))),
    () => keyboard.press("Enter"),
    async () => keyboard.press("Escape"),
  ]) {
    await keyboard.down("KeyD");
    await seesAdaSlide(bo, 1);
    await interrupt();
    await seesAdaSlide(bo, 0);
    await keyboard.up("KeyD");
    if (await ada.page.getByLabel("Message").isVisible()) await keyboard.press("Escape");
  }
});

test("WASD and the arrows give one direction, in which opposite keys cancel", async (t) => {
  const { ada, bo } = await adaAndBo(site, t);
  for (const [key, slide] of [
    ["ArrowLeft", -1],
    ["KeyD", 0],
  ] as const) {
    await ada.page.keyboard.down(key);
    await seesAdaSlide(bo, slide);
  }
});

test("the menu mutes the sound and restarts the view in another quality, and both are remembered", async (t) => {
  const ada = await site.visit(t);
  await ada.create("Dots", {});
  await ada.sees("low quality");
  await ada.sees(/^1$/, ada.hud("volume"));
  await ada.page.keyboard.press("Escape");
  await ada.page.getByLabel("Sound").uncheck();
  await ada.sees(/^0$/, ada.hud("volume"));
  await ada.page.getByLabel("High quality").check();
  await ada.sees("high quality", ada.hud("given"));

  await ada.page.reload();
  await ada.sees("high quality", ada.hud("given"));
  await ada.sees(/^0$/, ada.hud("volume"));
});

test("a gamepad steers past its dead zone, presses buttons and works the menu", async (t) => {
  const { ada, bo } = await adaAndBo(site, t);
  const [a, start, up] = [0, 9, 12];
  const tap = async (button: number) => {
    await holdPad(ada.page, 0, button);
    await holdPad(ada.page, 0);
  };
  await holdPad(ada.page, -1);
  await seesAdaSlide(bo, -1);
  await holdPad(ada.page, 0.1);
  await seesAdaSlide(bo, 0);
  await tap(a);
  await bo.sees("[Ada]");

  for (const button of [start, up, a]) await tap(button);
  await bo.sees("Ada left");
});

/** Stands in for a gamepad, which a headless browser cannot be given, and lets two frames see it. */
function holdPad(page: Page, stickX: number, button?: number): Promise<void> {
  return page.evaluate(
    async ({ stickX, button }) => {
      const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === button }));
      navigator.getGamepads = () => [
        { mapping: "standard", axes: [stickX, 0, 0, 0], buttons } as unknown as Gamepad,
      ];
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    },
    { stickX, button },
  );
}
