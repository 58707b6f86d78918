import { button, byId, html, setText, typedById, whenChanged } from "./dom.js";
import { Refusal, list } from "./protocol.js";
import { layoutChoices } from "./recovery-view.js";

/** @import { Fields } from "./protocol.js" */
/** @import { OpenEditor } from "./recovery-view.js" */
/** @import { Rig } from "./rig.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<string, string>} */
const JOG_KEYS = {
  ArrowUp: "x -",
  ArrowDown: "x +",
  ArrowLeft: "y -",
  ArrowRight: "y +",
  PageUp: "z +",
  PageDown: "z -",
};

/**
 * The calibration run that this page began. Buttons with `data-calibrate` send that subcommand, with CELL
 * standing for the chosen cell.
 * @param {Session} session @param {OpenEditor} openEditor
 */
export function showCalibration(session, openEditor) {
  const { model } = session;
  const panel = byId("calibration");
  let cell = "A1";

  /** @param {string} subcommand */
  function send(subcommand) {
    model.notes = [];
    return session.act(`calibrate ${subcommand.replace("CELL", cell)}`);
  }

  /** @param {string} chosen */
  async function select(chosen) {
    session.update(() => (cell = chosen));
    const { true_x: x, true_y: y, true_z: z } = (await send("select CELL")) ?? {};
    if (x) {
      session.update(() => model.say(`On the simulated table, ${chosen} is at x ${x}, y ${y}, z ${z}.`));
    }
  }

  for (const control of panel.querySelectorAll("button")) {
    const { calibrate, jog: direction } = control.dataset;
    control.onclick = () => (direction ? jog(session, direction) : calibrate && send(calibrate));
  }
  panel.onkeydown = (event) => {
    if (event.key in JOG_KEYS && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      jog(session, JOG_KEYS[event.key]);
    }
  };
  byId("typed-point").onsubmit = (event) => {
    event.preventDefault();
    const point = ["x", "y", "z"].map((axis) => typedById(`typed-${axis}`, HTMLInputElement).valueAsNumber);
    send(`${event.submitter?.dataset.withPoint} ${point.join(" ")}`);
  };

  const suggest = whenChanged((/** @type {string | undefined} */ next) => (cell = next ?? cell));
  const build = whenChanged((/** @type {Rig} */ rig) => {
    listCells(rig, select);
    byId("calibration-layouts").replaceChildren(layoutChoices(session, openEditor));
  });
  const reveal = whenChanged((/** @type {boolean} */ running) => {
    panel.hidden = !running;
    panel.focus();
  });
  session.onChange(() => {
    reveal(model.calibration.running === "yes");
    if (model.rig && !panel.hidden) {
      build(model.rig);
      suggest(model.calibration.suggest);
      drawRun(model.calibration, cell);
      byId("calibration-layouts").hidden =
        model.calibration.verified !== "hover" || model.board !== undefined;
      setText("calibration-report", model.notes.join("\n"));
    }
  });
}

/** @param {Session} session @param {string} direction an axis and a sign */
function jog(session, direction) {
  const step = new FormData(typedById("jog-step", HTMLFormElement)).get("step");
  session.request(`calibrate jog ${direction.replace("+", "")}${step}`).catch((refusal) => {
    // Jogs are never queued, so a repeating key is refused until the last one ends.
    if (!(refusal instanceof Refusal && refusal.code === "busy")) {
      session.report(refusal);
    }
  });
}

/** @param {Rig} rig @param {(cell: string) => void} choose */
function listCells({ pegs, disks }, choose) {
  const rows = Array.from({ length: disks }, (_, fromTop) => {
    const cells = pegs.map((peg) => `${peg}${disks - fromTop}`);
    const choices = cells.map((cell) => button(cell, () => choose(cell), { "data-cell": cell }));
    return html("div", { class: "choices" }, ...choices);
  });
  byId("cells").replaceChildren(...rows);
}

/** @param {Fields} run @param {string} chosen */
function drawRun(run, chosen) {
  setText("tool-position", `x ${run.x}  y ${run.y}  z ${run.z}`);
  setText("calibration-advice", adviceFor(run));
  for (const choice of byId("cells").querySelectorAll("button")) {
    choice.setAttribute("aria-pressed", String(choice.dataset.cell === chosen));
    choice.classList.toggle("taught", list(run.taught).includes(choice.dataset.cell ?? ""));
  }
  setText("teach", `Teach ${chosen} here`);
}

/** @param {Fields} run */
function adviceFor({ draft, verified, suggest }) {
  if (verified === "pick") {
    return "Every cell has been tried. Save.";
  }
  if (verified === "hover") {
    return "Arrange the disks, say where they are, and try picking.";
  }
  if (draft !== "none" && draft !== "saved") {
    return "Check the figures, then try hovering.";
  }
  return suggest
    ? `Put a disk in ${suggest}, jog the tool onto it as if to hold it, and teach the cell.`
    : "That is enough cells. Fit the board.";
}
