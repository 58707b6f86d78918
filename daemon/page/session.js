import { credentials, keepCredentials } from "./credentials.js";
import { Link } from "./link.js";
import { Model } from "./model.js";
import { Refusal, quote } from "./protocol.js";
import { sentence } from "./words.js";

/** @import { Credentials } from "./credentials.js" */
/** @import { Fields } from "./protocol.js" */

/** Joins the model to the daemon, and tells the views when it has changed. */
export class Session {
  model = new Model();
  /** @type {(() => void)[]} */
  #views = [];
  #drawingDue = false;
  #link;

  /** @param {string} url */
  constructor(url) {
    this.#link = new Link(url, {
      greeted: () => this.#introduce(),
      event: (name, fields) => this.update(() => this.model.takeEvent(name, fields)),
      replied: (verb, fields) => this.update(() => this.model.takeReply(verb, fields)),
      noted: (text) => this.update(() => this.model.notes.push(text)),
      lost: () => this.update(() => this.model.disconnect()),
    });
  }

  /** @param {() => void} view called after changes, at most once a frame */
  onChange(view) {
    this.#views.push(view);
  }

  /** @param {() => unknown} change */
  update(change) {
    change();
    if (!this.#drawingDue) {
      this.#drawingDue = true;
      requestAnimationFrame(() => {
        this.#drawingDue = false;
        this.#views.forEach((view) => view());
      });
    }
  }

  /** @param {string} line @returns {Promise<Fields>} rejected with a Refusal */
  request(line) {
    return this.#link.request(line);
  }

  /**
   * A request that the user asked for. If it is refused they are told why.
   * @param {string} line
   */
  async act(line) {
    this.update(() => (this.model.notice = undefined));
    try {
      return await this.request(line);
    } catch (refusal) {
      this.report(refusal);
      return undefined;
    }
  }

  /** @param {unknown} refusal */
  report(refusal) {
    if (!(refusal instanceof Refusal)) {
      throw refusal;
    }
    this.update(() => this.model.say(this.#explain(refusal), "bad"));
  }

  /** @param {Credentials} who @returns {Promise<boolean>} */
  async signIn({ token, name, key }) {
    const options = (name ? ` name=${quote(name)}` : "") + (key ? ` key=${quote(key)}` : "");
    try {
      const reply = await this.request(`auth ${quote(token)}${options}`);
      keepCredentials({ token, name, key: reply.key });
      await this.request("queue");
      return true;
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) {
        throw refusal;
      }
      if (refusal.code === "forbidden" && token === credentials()?.token) {
        keepCredentials(undefined);
      }
      this.update(() => this.model.say(sentence(refusal.message), "bad"));
      return false;
    }
  }

  async signOut() {
    keepCredentials(undefined);
    await this.request("leave").catch(() => {});
    this.#link.reconnect();
  }

  /**
   * Puts a new connection where the last one was. Every request goes out at once, so that none of the user's
   * can slip in ahead of `practice on` and reach the arm.
   */
  async #introduce() {
    const known = credentials();
    const { practising, board } = this.model;
    try {
      await Promise.all([
        known && this.signIn(known),
        this.request("rig"),
        this.request("queue"),
        practising && this.request("practice on"),
        practising && this.act(`set ${board}`),
        this.request("watch pose"),
      ]);
      this.update(() => (this.model.connected = true));
    } catch (refusal) {
      this.report(refusal);
    }
  }

  /**
   * The daemon's remedies name commands. Where the page has a button for one, we name that.
   * @param {Refusal} refusal
   */
  #explain({ code, message }) {
    if (code === "forbidden" && this.model.role === "viewer") {
      return "Only players can do that. Sign in, or switch on Practice for a board of your own.";
    }
    if (code === "not_your_turn") {
      const remedy = this.model.turn.place ? "Switch on Practice while you wait" : "Join the queue to play";
      return `${this.model.turn.holder || "Another player"} has the arm. ${remedy}.`;
    }
    if (code === "stale") {
      return "The board changed just then, so nothing moved. Try again.";
    }
    // What to do next is on the recovery card.
    return sentence(this.model.status.next ? message.split(". Next: ")[0] : message);
  }
}
