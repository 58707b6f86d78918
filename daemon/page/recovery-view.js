import { button, byId, html, setText, whenChanged } from "./dom.js";
import { drawThumbnail } from "./draw-table.js";
import { Refusal, list } from "./protocol.js";
import { sentence } from "./words.js";

/** @import { Session } from "./session.js" */
/** @typedef {(layout: string) => void} OpenEditor */

/** @type {Record<string, string>} */
const TITLES = {
  offline: "The arm is not connected",
  fault: "The arm has a fault",
  stopped: "The arm is stopped",
  unhomed: "The arm needs homing",
};

/**
 * What is wrong and, for an operator, the steps back to play.
 * @param {Session} session @param {OpenEditor} openEditor
 */
export function showRecovery(session, openEditor) {
  const { model } = session;
  const draw = whenChanged((/** @type {string} */ _status, /** @type {boolean} */ operator) => {
    const { state, reason, next } = model.status;
    byId("recovery").hidden = !next || state === "calibrating";
    setText("recovery-title", TITLES[state] ?? "The arm is not ready");
    setText("recovery-reason", reason ? sentence(reason) : "");
    byId("recovery-steps").replaceChildren(
      ...(operator ? remedies(session, openEditor) : [html("p", {}, "An operator has to see to it.")]),
    );
  });
  session.onChange(() => draw(JSON.stringify(model.status), model.role === "operator"));
}

/** @param {Session} session @param {OpenEditor} openEditor */
function remedies(session, openEditor) {
  const { steps, resumable, next = "", state } = session.model.status;
  const items = list(steps).map((step, index) =>
    // Only the first can be pressed, for the order matters: a disk is let go before the arm may swing.
    html("li", {}, html("fieldset", index > 0 ? { disabled: "" } : {}, ...stepOf(step, session, openEditor))),
  );
  if (items.length === 0 || state === "offline") {
    return [html("p", {}, sentence(next))];
  }
  const resume = html(
    "div",
    { class: "row" },
    html("p", {}, "If nothing was touched, it can carry on. Otherwise take the steps below."),
    button("Resume", () => session.act("resume"), { class: "primary" }),
  );
  return [...(resumable === "yes" ? [resume] : []), html("ol", { class: "steps" }, ...items)];
}

/** @param {string} step @param {Session} session @param {OpenEditor} openEditor */
function stepOf(step, session, openEditor) {
  const say = (/** @type {string} */ text) => html("p", {}, text);
  switch (step) {
    case "tool_off":
      return [say("Support the disk, if the tool has one."), button("Let go", () => session.act("tool off"))];
    case "reset":
      return [
        say("Lift the stop or fault. Any interrupted job is given up."),
        button("Reset", () => session.act("reset")),
      ];
    case "home":
      return [say("Clear the space around the arm."), homeButton(session)];
    case "calibrate":
      return [
        say("Teach the arm where the board is."),
        button("Calibrate", () => session.act("calibrate begin")),
      ];
    case "set":
      return [
        say("Arrange the disks, take your hands away, and say where they are."),
        layoutChoices(session, openEditor),
      ];
    default:
      return [say(step)];
  }
}

/**
 * Buttons that say where the disks are.
 * @param {Session} session @param {OpenEditor} openEditor
 */
export function layoutChoices(session, openEditor) {
  const { rig, status } = session.model;
  if (!rig) {
    return "";
  }
  const offered = status.candidates ? list(status.candidates) : ["A".repeat(rig.disks)];
  const choices = offered.map((layout) =>
    button(html("span", {}, drawThumbnail(rig, layout), layout), () => session.act(`set ${layout}`), {
      class: "layout",
    }),
  );
  return html(
    "div",
    { class: "row" },
    ...choices,
    button("Another…", () => openEditor(offered[0])),
  );
}

/**
 * Some arms cannot rise before they are homed. The button then asks for the operator's word.
 * @param {Session} session
 */
export function homeButton(session) {
  let line = "home";
  const node = button("Home", async () => {
    const sent = line;
    [line, node.textContent] = ["home", "Home"];
    await session.request(sent).catch((refusal) => {
      session.report(refusal);
      if (refusal instanceof Refusal && refusal.message.includes("clear=yes")) {
        [line, node.textContent] = ["home clear=yes", "Nothing is in its way: home"];
      }
    });
  });
  return node;
}
