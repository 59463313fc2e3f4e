// These run on virtual time, with an imitation of RTCPeerConnection, and need no browser.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { accept, admitMs, HostInviter, maxInvitations, replyLastsMs } from "../web/hosting/invitation.ts";

const room = {
  id: "",
  game: "dots",
  name: "Den",
  seats: 8,
  bots: 2,
  public: false,
  hosted: true,
  settings: {},
  players: [],
  spectate: "none" as const,
  spectators: [],
};

class Rtc {
  static made: Rtc[] = [];
  static candidate = "";
  readonly iceGatheringState = "complete";
  readonly localDescription = {
    sdp: `${Rtc.candidate}\na=ice-ufrag:abcd\na=ice-pwd:${"p".repeat(22)}\na=fingerprint:sha-256 ${"9F:".repeat(32)}`,
  };
  readonly tried: string[] = [];
  connectionState = "new";
  signalingState = "stable";
  remote = "";
  onconnectionstatechange = () => {};

  constructor() {
    Rtc.made.push(this);
  }

  async setLocalDescription() {}

  async setRemoteDescription({ sdp }: { sdp: string }) {
    this.remote = sdp;
  }

  async addIceCandidate({ candidate }: { candidate: string }) {
    this.tried.push(candidate);
  }

  close() {
    this.signalingState = "closed";
  }

  become(state: string) {
    this.connectionState = state;
    this.onconnectionstatechange();
  }
}

function host(t: TestContext): HostInviter {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  Object.assign(Rtc, { made: [], candidate: "a=candidate:1 1 udp 9 192.0.2.1 5000 typ host" });
  Reflect.set(globalThis, "RTCPeerConnection", Rtc);
  return new HostInviter(room, { peer: 1, opens: true, ice: [], name: "Ada" }, { adopt() {}, order() {} });
}

const newest = () => Rtc.made.at(-1) ?? assert.fail("no connection was made");

test("a friend lets the host begin DTLS, and calls out afresh each time that the browser gives up", async (t) => {
  const { opened } = await accept(await host(t).invite(), "Bo", []);
  const rtc = newest();
  assert.match(rtc.remote, /a=setup:active/);
  rtc.become("failed");
  rtc.become("failed");
  assert.equal(new Set(rtc.tried).size, 3);
  rtc.become("connected");
  await opened;
  rtc.become("failed");
  assert.equal(rtc.signalingState, "closed");
});

test("neither side waits for ever, and a reply works once", async (t) => {
  const inviter = host(t);
  const { reply, opened } = await accept(await inviter.invite(), "Bo", []);
  const admitted = inviter.admit(reply);
  await new Promise(setImmediate);
  t.mock.timers.tick(admitMs);
  await assert.rejects(admitted, /no path to your friend/);
  await assert.rejects(inviter.admit(reply), /was used/);
  t.mock.timers.tick(replyLastsMs);
  await assert.rejects(opened, /half an hour/);
  assert.ok(Rtc.made.every(({ signalingState }) => signalingState === "closed"));
});

test("of too many invitations the oldest gives way, and the others still work", async (t) => {
  const inviter = host(t);
  const codes: string[] = [];
  while (codes.length <= maxInvitations) codes.push(await inviter.invite());
  const [first, second] = await Promise.all(codes.map((code) => accept(code, "Bo", [])));
  await assert.rejects(inviter.admit(first?.reply ?? ""), /has lapsed/);
  const admitted = inviter.admit(second?.reply ?? "");
  Rtc.made[1]?.become("connected");
  await admitted;
  assert.equal(Rtc.made.filter(({ signalingState }) => signalingState === "closed").length, 1);
});

test("a browser with no network, or no WebRTC, says so", async (t) => {
  const inviter = host(t);
  const code = await inviter.invite();
  Rtc.candidate = "";
  await assert.rejects(inviter.invite(), /no network address/);
  Reflect.deleteProperty(globalThis, "RTCPeerConnection");
  await assert.rejects(accept(code, "Bo", []), /no WebRTC/);
});
