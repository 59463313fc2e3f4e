// What a game's view is written against. A view is view/main.ts beside the game's Go source:
//
//   import type { Page, View } from "sametick";
//   import type { Schema } from "./schema.gen";
//
//   export default function start(page: Page<Schema>): View<Schema> { ... }
//
// It is called when the player is seated, and again if the quality changes.

export { element, setChildren, setText, words } from "./dom.ts";
export { Stored } from "./storage.ts";
export { type Area, Canvas, Canvas2D } from "./view/canvas.ts";
export { Feed } from "./view/feed.ts";
export { clamp, countdown, wrapAngle } from "./view/numbers.ts";
export { nameOf, ownedBy } from "./view/players.ts";
export { synthesise, type Wave } from "./view/sound.ts";
export { FlyingCamera, PanningCamera } from "./watch/free.ts";

/** The shape of a game's generated `Schema`. Go's field and type names appear in lowerCamelCase. */
export interface GameSchema {
  /** What the player sends each tick. */
  input: object;
  /** The state of each kind of entity, by the kind's name. Timers are seconds left. */
  kinds: object;
  /** The value of each event, by the event's name. */
  events: object;
  /** What the game published, by name. */
  data: object;
  /** The room's settings, by name, all as text. */
  settings: object;
  /** The value of each request, by the request's name. */
  requests: object;
  /** The item of each list that the game shows of a journal, by the list's name. */
  shown: object;
  /** The names of the game's phases, or "" if it has none. */
  phase: string;
}

/** A running view. Each frame the page calls `input`, advances the game, then calls `draw`. */
export interface View<S extends GameSchema> {
  /** Returns what the player is doing now. `dt` is the real seconds since the last frame. */
  input(dt: number): S["input"];
  draw(frame: Frame<S>): void;
  /** Frees what the page cannot see, such as WebGL resources. The page empties `root` itself. */
  stop?(): void;
}

/** What the page lends to a view. */
export interface Page<S extends GameSchema> {
  /** An empty, positioned element that fills the window, for the view's canvas and HUD. */
  readonly root: HTMLElement;
  readonly data: S["data"];
  readonly settings: S["settings"];
  readonly quality: Quality;
  readonly controls: Controls;
  readonly audio: AudioOutput;
  /**
   * Set for a spectator and in a replay. What `input` returns is then dropped, every request is refused,
   * and the mouse is never captured.
   */
  readonly watching?: Watching;
  /**
   * Asks something of the server. It resolves to "" if that was done, just after the first draw that
   * shows it, or else to the reason as a sentence. Requests are answered in the order of their making.
   */
  request<K extends keyof S["requests"]>(name: K, value: S["requests"][K]): Promise<string>;
  /** Keeps the page's chat and its text field in sight, at the left edge, as for a lobby. */
  pinChat(pinned: boolean): void;
  /**
   * Runs the page's frames from a loop other than the window's, as a WebXR session needs. They return
   * to the window when this is called with nothing, and when the view stops.
   */
  runFramesFrom(loop?: FrameLoop): void;
}

export interface Watching {
  /** Whether frames hold what the game hides from other players. If not, every owner-only field is zero. */
  readonly seesAll: boolean;
}

/** A source of frames, such as three.js's `renderer` or `renderer.xr`. */
export interface FrameLoop {
  /** Calls `frame` for each frame from now on, with the time in milliseconds. `null` ends that. */
  setAnimationLoop(frame: ((now: number) => void) | null): void;
}

/** "low" asks for no shadows, no antialiasing and few pixels. */
export type Quality = "low" | "high";

/** Where a view plays sound. Connect nodes of your own to `output`, not `context.destination`, so that muting works. */
export interface AudioOutput {
  /**
   * Plays a sound once, or not at all while the browser keeps sound off. A limiter holds a crowd of them down.
   * `volume` is 1 unless given, `pan` runs from -1 at the left to 1, and `detune` is in cents.
   */
  play(sound: AudioBuffer, how?: { volume?: number; pan?: number; detune?: number }): void;
  readonly context: AudioContext;
  readonly output: AudioNode;
}

/** A `KeyboardEvent.code` such as "KeyW" or "Space", a mouse button, or a standard gamepad's button. */
export type Button = MouseButton | PadButton | (string & {});

export type MouseButton = "MouseLeft" | "MouseMiddle" | "MouseRight";

export type PadButton =
  | `Pad${"A" | "B" | "X" | "Y" | "Back" | "Start" | "Up" | "Down" | "Left" | "Right"}`
  | `Pad${"Left" | "Right"}${"Bumper" | "Trigger" | "Stick"}`;

/** A place or a direction, as a `geom.Vec2` arrives. */
export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export interface Vec3 extends Vec2 {
  readonly z: number;
}

/**
 * The player's devices, as they were when this frame began. Everything reads as released while the
 * window lacks focus and while the chat or the menu is open. Enter, Escape and PadStart are the page's.
 * As on a screen, x grows to the right and y grows downward.
 */
export interface Controls {
  /** Whether any of the buttons is held. A tap between two frames counts as held for one frame. */
  down(...buttons: Button[]): boolean;
  /** Whether any of the buttons went down since the last frame. */
  pressed(...buttons: Button[]): boolean;
  /** -1 while a button of `less` is held, 1 while one of `more` is, and 0 for both or neither. */
  axis(less: Button | readonly Button[], more: Button | readonly Button[]): number;
  /** Where W, A, S, D, the arrows, the pad's cross and its left stick point, within the unit circle. */
  direction(): Vec2;
  /** A gamepad stick within the unit circle, exactly zero inside its dead zone. */
  stick(side: "left" | "right"): Vec2;
  /** How far the captured mouse moved since the last frame, in pixels. While watching, how far it was dragged. */
  readonly look: Vec2;
  /** How far the wheel turned since the last frame, in notches, positive as for scrolling down. */
  readonly wheel: number;
  /** Where the mouse last was, in pixels from the top left of `root`. Undefined until it has moved. */
  readonly pointer: Vec2 | undefined;
  /** Whether the mouse is captured now. */
  readonly captured: boolean;
  /** Call once to use mouse look: the page then asks for a click, and captures the mouse on it. */
  captureMouse(): void;
}

/** The scene to draw: predicted, blended and smoothed already. A view may keep any part of it. */
export interface Frame<S extends GameSchema> {
  /** The game's seconds since the last frame: move effects by it. It is 0 in a paused replay. */
  readonly dt: number;
  /** The sum of `dt` since the view started, for animations. */
  readonly time: number;
  /** Real seconds since the last frame, at most a quarter. */
  readonly realDt: number;
  /** The game's seconds in a real one: 1, except in a replay, where 0 is a pause. */
  readonly speed: number;
  /** This page's player. While watching, the one who is followed, or 0 for a free camera. */
  readonly me: number;
  /** Whether a replay has sought since the last frame. What differs between the two did not just happen. */
  readonly jumped: boolean;
  /** Whether a watcher's camera should go straight to its place: after a jump, or when `me` has changed. */
  readonly cut: boolean;
  /** Everyone who has a seat, by player number. */
  readonly players: ReadonlyMap<number, Player>;
  /** The player who runs the room, or 0. */
  readonly roomOwner: number;
  /** The phase that the room is in, and the seconds left of its countdown. */
  readonly phase: { readonly name: S["phase"]; readonly left: number };
  readonly entities: Entities<S>;
  /** Those that the view's last frame lacked: spawned, or come into the player's sight. In its first frame, all. */
  readonly entered: Entities<S>;
  /** Those that the view's last frame had and this one lacks, as they were then. */
  readonly left: Entities<S>;
  /** What the game makes of its journals, such as terrain. Each is the same array until it changes. */
  readonly shown: { readonly [K in keyof S["shown"]]: readonly S["shown"][K][] };
  /** What happened since the last frame, oldest first. Each event is given once. */
  readonly events: readonly GameEvent<S>[];
}

/** Entities by the name of their kind, each list in order of id. */
export type Entities<S extends GameSchema> = {
  readonly [K in keyof S["kinds"]]: readonly Entity<S["kinds"][K]>[];
};

export interface Player {
  /** Chosen by a user: show it with `textContent`, never as markup. */
  readonly name: string;
  readonly bot: boolean;
  /** False while a dropped player's seat is being held. */
  readonly connected: boolean;
}

export interface Entity<State> {
  readonly id: number;
  /** The player that it belongs to, or 0. */
  readonly owner: number;
  /** Changes when the entity is teleported, as on a respawn. */
  readonly life: number;
  /** Owner-only fields are zero in other players' entities, except for a watcher who sees all. */
  readonly state: State;
}

/** One event; testing `name` narrows `value`. */
export type GameEvent<S extends GameSchema> = {
  [K in keyof S["events"]]: {
    readonly name: K;
    readonly value: S["events"][K];
    /** True if this effect was played ahead of time and the server then did not confirm it. */
    readonly denied: boolean;
  };
}[keyof S["events"]];
