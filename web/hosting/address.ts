// The three forms of a candidate's address, as text and as bytes.

interface Form {
  size: number;
  /** Returns nothing for an address of another form. */
  parse(text: string): number[] | undefined;
  format(bytes: number[]): string;
}

const ipv4: Form = {
  size: 4,
  parse(text) {
    const bytes = text.split(".").map(Number);
    return /^\d+(\.\d+){3}$/.test(text) && bytes.every((byte) => byte < 256) ? bytes : undefined;
  },
  format: (bytes) => bytes.join("."),
};

const ipv6: Form = {
  size: 16,
  parse(text) {
    if (!/^[\da-f]{0,4}(:[\da-f]{0,4}){2,8}$/i.test(text)) return undefined;
    const [head = "", tail = ""] = text
      .split("::")
      .map((half) => half.replace(/([^:]+):?/g, (_, group: string) => group.padStart(4, "0")));
    const bytes = fromHex(head.padEnd(32 - tail.length, "0") + tail);
    return bytes.length === ipv6.size ? bytes : undefined;
  },
  format: (bytes) => toHex(bytes).replace(/(.{4})(?!$)/g, "$1:"),
};

/** Browsers hide a local address behind a random name, which only the same network can look up. */
const hidden: Form = {
  size: 16,
  parse: (text) =>
    /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.local$/i.test(text) ? fromHex(text.slice(0, 36)) : undefined,
  format: (bytes) => toHex(bytes).replace(/(.{8})(.{4})(.{4})(.{4})(.*)/, "$1-$2-$3-$4-$5.local"),
};

export const addressForms = [ipv4, ipv6, hidden];

/** Skips whatever stands between the pairs of digits. */
export function fromHex(text: string): number[] {
  return (text.match(/[\da-f]{2}/gi) ?? []).map((pair) => Number.parseInt(pair, 16));
}

export function toHex(bytes: number[], between = ""): string {
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(between);
}
