// These need no browser. A code's checksum stops any accident, so its bytes are changed before it is sealed, as a forger would.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addressForms } from "../web/hosting/address.ts";
import { CodeReader, CodeWriter } from "../web/hosting/code.ts";
import {
  candidateLine,
  type Description,
  fromSdp,
  readDescription,
  toSdp,
  writeDescription,
} from "../web/hosting/description.ts";

const seed = Number(process.env.SEED ?? 1);
const trials = 1000;

/** Returns a source of whole numbers below a bound, by xorshift. */
function chance(): (below: number) => number {
  let state = seed;
  return (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
}

/** Replaces, adds or removes an item, up to three times. */
function mutate<T>(items: T[], pick: (below: number) => number, another: () => T): T[] {
  const changed = [...items];
  for (let left = 1 + pick(3); left > 0; left--)
    changed.splice(pick(changed.length + 1), pick(4) ? 1 : 0, ...(pick(4) ? [another()] : []));
  return changed;
}

const honest: Description = {
  user: "Qm+o",
  password: "AKGCcQw6az+tjaOF41uvuRg9",
  fingerprint: Array(32).fill(0x9f),
  candidates: addressForms.map(({ size }, form) => ({
    type: form,
    form,
    address: Array(size).fill(10 + form),
    port: 50000,
  })),
};

const seal = (description: Description) => writeDescription(new CodeWriter(), description).seal("offer");

/** Returns nothing if the code is refused, which must be with one of the reader's own sentences. */
function open(text: string): Description | undefined {
  try {
    return readDescription(CodeReader.open("offer", text));
  } catch (problem) {
    assert.match(String(problem), /^Error: (that code is|there is no offer)/, text);
    return undefined;
  }
}

function bytesOf(code: string): number[] {
  const reader = CodeReader.open("offer", code);
  const bytes: number[] = [];
  assert.throws(() => {
    for (;;) bytes.push(reader.number(1));
  }, /damaged/);
  return bytes;
}

test(`a forged code is refused, or gives SDP that says no more than it did (SEED=${seed})`, () => {
  const [pick, bytes] = [chance(), bytesOf(seal(honest))];
  const inOrder = ({ candidates, ...rest }: Description) => ({
    ...rest,
    candidates: candidates.map((candidate) => JSON.stringify(candidate)).sort(),
  });
  let taken = 0;
  for (let trial = 0; trial < trials; trial++) {
    const forged = open(new CodeWriter().bytes(mutate(bytes, pick, () => pick(256))).seal("offer"));
    if (!forged) continue;
    taken++;
    const lines = forged.candidates.map((candidate, i) => `a=${candidateLine(candidate, i)}\r\n`);
    const sdp = toSdp(forged, "offer") + lines.join("");
    assert.equal(sdp.split(/\r\n|\r|\n/).length, toSdp(honest, "offer").split("\n").length + lines.length);
    assert.deepEqual(inOrder(fromSdp(sdp)), inOrder(forged));
    assert.deepEqual(open(seal(forged)), forged);
  }
  assert.ok(taken > trials / 10 && taken < trials, `${taken} were taken`);
});

test(`a code whose text is changed is refused, or is read as it was (SEED=${seed})`, () => {
  const [pick, characters] = [chance(), [...seal(honest)]];
  for (let trial = 0; trial < trials; trial++) {
    const text = mutate(characters, pick, () => String.fromCharCode(pick(pick(8) ? 128 : 65536))).join("");
    assert.deepEqual(open(text) ?? honest, honest, text);
  }
});

test(`an address is passed over, or has the bytes of its form (SEED=${seed})`, () => {
  const pick = chance();
  const alphabet = "0123456789abcdefF:.-";
  for (const text of ["203.0.113.7", "2001:db8::a:7", "0b1c2d3e-4f50-4a6b-8c7d-9e0f1a2b3c4d.local"])
    for (let trial = 0; trial < trials; trial++) {
      const changed = mutate([...text], pick, () => alphabet.charAt(pick(alphabet.length))).join("");
      for (const { size, parse, format } of addressForms) {
        const bytes = parse(changed);
        if (!bytes) continue;
        assert.ok(bytes.length === size && bytes.every((byte) => byte < 256), `${changed} is ${bytes}`);
        assert.deepEqual(parse(format(bytes)), bytes, changed);
      }
    }
});
