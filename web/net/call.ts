import { noteAnswer, serversFor } from "./servers.ts";
import { token } from "./token.ts";

/** The server answered, and said no. Any other error means that it could not be reached. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** A request on a dead network hangs for minutes; this is long enough for a bad one that works. */
const requestTimeoutMs = 8000;

/** The same where another server can be asked. One that passes a request on answers within 4 s. */
const turnTimeoutMs = 5000;

/** The requests that concern the seat which this tab holds. */
const aboutSeat = ["me", "return", "leave", "kick"];

/** The refusals that another server of a cluster may not repeat, the most telling first. */
const local = ["no_directory", "draining", "stopping", "unknown_token"];

/** Makes a request of the lobby, at one server after another until one can answer it. */
export async function call<T>(method: string, path: string, body?: object, bearer = token.value): Promise<T> {
  const servers = serversFor(aboutSeat.includes(path) ? "seat" : "lobby");
  const problems: unknown[] = [];
  for (const server of servers) {
    try {
      return await ask(server, path, {
        method,
        headers: { "Content-Type": "application/json", ...(bearer && { Authorization: `Bearer ${bearer}` }) },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(servers.length > 1 ? turnTimeoutMs : requestTimeoutMs),
      });
    } catch (problem) {
      if (problem instanceof Refusal && !local.includes(problem.code)) throw problem;
      problems.push(problem);
    }
  }
  const rank = (problem: unknown) =>
    problem instanceof Refusal ? local.indexOf(problem.code) : local.length;
  throw problems.sort((a, b) => rank(a) - rank(b))[0];
}

async function ask<T>(server: string, path: string, request: RequestInit): Promise<T> {
  const response = await fetch(`${server}/api/${path}`, request).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  noteAnswer(server, Boolean(response?.ok || (answer?.code && answer.code !== "stopping")));
  if (!response) throw new Error("The server cannot be reached. Check your connection.");
  if (response.ok) return answer;
  if (answer?.code) throw new Refusal(answer.code, answer.error);
  throw new Error(`The server answered with status ${response.status}. Try again in a moment.`);
}
