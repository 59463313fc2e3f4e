import { byId, setText } from "../dom.ts";
import * as api from "../net/api.ts";
import { sentence } from "../sentence.ts";
import { credential, goToLogin } from "./credential.ts";

const panel = byId("sign-in", HTMLElement);
const button = byId("sign-in-button", HTMLButtonElement);
const nameForm = byId("name-form", HTMLElement);

/** By the refusals that only another sign-in can mend. */
const titles = new Map([
  ["no_login", "Sign in to play"],
  ["login_expired", "Your sign-in has expired"],
  ["login_used", "That sign-in has been used already"],
  ["bad_login", "That sign-in was not accepted"],
]);

/** The player has no name for want of a sign-in, and the page says so. */
export class SignedOut extends Error {}

/** Takes names with this tab's credential, and tells a player who has no good one what to do. */
export class SignIn {
  /** What the server last gave. */
  identity: api.Identity | undefined;

  constructor(readonly login: api.Login) {
    button.hidden = !login.url;
    button.addEventListener("click", () => goToLogin(login.url ?? ""));
  }

  async takeName(name: string): Promise<api.Identity> {
    try {
      this.identity = await api.takeName(name, credential.value);
      this.#setShown(false);
      return this.identity;
    } catch (problem) {
      if (!(problem instanceof api.Refusal)) throw problem;
      // Neither is the name's fault, so neither is shown beside it.
      if (problem.code === "login_unavailable") throw new Error(problem.message);
      if (!titles.has(problem.code)) throw problem;
      this.#ask(problem);
      throw new SignedOut();
    }
  }

  #ask({ code, message }: api.Refusal): void {
    const advice = [];
    if (code === "no_login") advice.push("This server takes no guests.");
    if (code === "bad_login") advice.push(sentence(message));
    if (!this.login.url) advice.push("Open the game from the site or the launcher where you sign in.");
    else if (code !== "no_login") advice.push("Sign in again to play.");
    setText(byId("sign-in-title", HTMLElement), titles.get(code) ?? "");
    setText(byId("sign-in-advice", HTMLElement), advice.join(" "));
    this.#setShown(true);
    panel.scrollIntoView({ block: "nearest" });
    button.focus();
  }

  #setShown(shown: boolean): void {
    panel.hidden = !shown;
    nameForm.hidden = shown;
  }
}
