import { list } from "./protocol.js";
import { readRig } from "./rig.js";
import { counted, sentence } from "./words.js";

/** @import { Fields } from "./protocol.js" */
/** @import { Rig } from "./rig.js" */
/** @typedef {{id: string, kind: string, by: string, moves: string[], length: number, made: number}} Job */
/** @typedef {{text: string, tone: "plain" | "good" | "bad"}} Notice */

const BOARD_EVENTS = new Set(["moved", "done", "failed", "job", "state"]);

/** All that the page knows. It changes only on the daemon's word or the user's, and does no I/O. */
export class Model {
  connected = false;
  /** @type {Rig | undefined} */
  rig;
  /** Of the practice board, while that is on. @type {Fields} */
  status = {};
  /** @type {Fields | undefined} */
  pose;
  /** Running or queued, in order. @type {Job[]} */
  jobs = [];
  /** @type {Job | undefined} */
  finishedJob;
  /** @type {Fields} */
  turn = {};
  /** On the clock of performance.now(). @type {number | undefined} */
  turnEndsAt;
  /** The run that this connection began. @type {Fields} */
  calibration = {};
  /** Lines for people, such as a fit's residuals. @type {string[]} */
  notes = [];
  role = "viewer";
  name = "";
  goal = "";
  /** The layouts on a shortest way from the board to the goal; empty if none is known. @type {string[]} */
  way = [];
  /** The peg that the user has picked to move from. */
  picked = "";
  hint = "";
  /** @type {Notice | undefined} */
  notice;

  /** Nothing while it is unknown. */
  get board() {
    return this.status.board === "unknown" ? undefined : this.status.board;
  }

  get practising() {
    return this.status.practice === "yes";
  }

  /** @param {string} text @param {Notice["tone"]} tone */
  say(text, tone = "plain") {
    this.notice = { text, tone };
  }

  disconnect() {
    if (this.connected) {
      this.notice = undefined;
    }
    this.connected = false;
    this.calibration = {};
    this.pose = undefined;
  }

  /** @param {string} verb @param {Fields} fields */
  takeReply(verb, fields) {
    if (verb === "rig") {
      this.#takeRig(fields);
    } else if (verb === "calibrate") {
      this.calibration = fields;
    } else if (["queue", "take", "leave"].includes(verb)) {
      this.role = fields.role;
      this.name = fields.name ?? "";
      this.#takeTurn(fields);
    } else if (verb === "watch") {
      this.#takeStatus(fields);
      this.pose = fields.x ? fields : undefined;
    } else if (fields.state && fields.rev) {
      // `stop` answers for the arm even from a practice board.
      if (verb !== "stop" || !this.practising) {
        this.#takeStatus(fields);
      }
    } else if (fields.job) {
      this.#addJob({ kind: verb, ...fields });
    }
  }

  /** @param {string} name @param {Fields} fields */
  takeEvent(name, fields) {
    if (BOARD_EVENTS.has(name) && (fields.practice === "yes") !== this.practising) {
      return;
    }
    switch (name) {
      case "state":
        return this.#takeStatus(fields);
      case "rig":
        return this.#takeRig(fields);
      case "calibration":
        this.calibration = fields;
        return;
      case "job":
        return this.#addJob(fields);
      case "moved":
        return this.#takeMove(fields);
      case "done":
      case "failed":
        return this.#endJob(fields);
      case "turn":
        return this.#takeTurn(fields);
      case "turn_warning":
        return this.#warnOfTurn(fields);
      case "turn_ended":
        return this.say("Your turn is over. Join the queue to play again.", "bad");
      case "pose":
        this.pose = fields;
    }
  }

  /** @param {Fields} fields */
  #takeRig(fields) {
    const rig = readRig(fields);
    if (rig.disks !== this.rig?.disks || rig.pegs.length !== this.rig.pegs.length) {
      this.goal = rig.pegs[rig.pegs.length - 1].repeat(rig.disks);
      this.status = {};
      this.way = [];
    }
    this.rig = rig;
  }

  /** @param {Fields} status */
  #takeStatus(status) {
    const otherBoard = status.practice !== this.status.practice;
    if (otherBoard || status.board !== this.status.board) {
      this.picked = this.hint = "";
      this.finishedJob = undefined;
    }
    if (this.status.next && !status.next) {
      this.notice = undefined; // It was about trouble that is now over.
    }
    // Jobs that ended while we were away, or practising, sent us no event.
    this.jobs = this.jobs.filter(({ id }) => !otherBoard && Number(id) >= Number(status.job));
    this.status = status;
    if (status.job) {
      this.#addJob(status).made = Number(status.made);
    }
  }

  /**
   * We may hear of a job from its reply, its event and the status, in any order.
   * @param {Fields} fields
   */
  #addJob(fields) {
    let job = this.jobs.find(({ id }) => id === fields.job);
    if (!job) {
      job = { id: fields.job, kind: "", by: "", moves: [], length: Number(fields.length), made: 0 };
      this.jobs.push(job);
      this.notice = undefined;
    }
    job.kind ||= fields.kind ?? "";
    job.by ||= fields.by ?? "";
    job.moves = fields.moves ? list(fields.moves) : job.moves;
    return job;
  }

  /** @param {Fields} fields */
  #takeMove({ job: id, board, rev }) {
    this.status = { ...this.status, board, rev };
    this.hint = "";
    const job = this.jobs.find((known) => known.id === id);
    if (job) {
      job.made += 1;
    }
  }

  /** @param {Fields} fields */
  #endJob({ job: id, used, shortest, code, reason }) {
    this.finishedJob = this.jobs.find((job) => job.id === id);
    this.jobs = this.jobs.filter((job) => job.id !== id);
    if (code === "cancelled") {
      // It must not hide the news that this player's turn is over.
      if (this.notice?.tone !== "bad") {
        this.say(sentence(reason ?? code));
      }
    } else if (code) {
      this.say(sentence(reason ?? code), "bad");
    } else if (used) {
      const verdict = used === shortest ? "the shortest possible" : `and the shortest is ${shortest}`;
      this.say(`Solved in ${counted(Number(used), "move")}${shortest ? `, ${verdict}` : ""}.`, "good");
    }
  }

  /** @param {Fields} turn */
  #takeTurn(turn) {
    if (turn.place === "0" && Number(this.turn.place) > 0) {
      this.say(`It is your turn.${this.practising ? " Switch Practice off to use the arm." : ""}`, "good");
    }
    this.turn = turn;
    this.turnEndsAt = turn.left_s ? performance.now() + 1000 * Number(turn.left_s) : undefined;
  }

  /** @param {Fields} warning */
  #warnOfTurn({ limit, left_s: seconds }) {
    const unless = limit === "idle" ? " unless you move" : "";
    this.say(
      `Others are waiting: your turn ends in ${counted(Math.ceil(Number(seconds)), "second")}${unless}.`,
      "bad",
    );
  }
}
