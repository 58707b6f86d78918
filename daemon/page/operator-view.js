import { button, byId, setText } from "./dom.js";
import { homeButton } from "./recovery-view.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function showOperatorTools(session) {
  const { model } = session;
  byId("operator-tools").append(
    homeButton(session),
    button("Park", () => session.act("park")),
    button("Tool on", () => session.act("tool on")),
    button("Tool off", () => session.act("tool off")),
    button("Calibrate", () => session.act("calibrate begin")),
    button("Undo last calibration", () => rollBack(session)),
  );
  session.onChange(() => {
    byId("operator").hidden = model.role !== "operator" || model.practising;
    const { evidence } = model.status;
    setText("driver", model.rig && evidence ? `${model.rig.driver} · grips are ${evidence}` : "");
  });
}

/** @param {Session} session */
async function rollBack(session) {
  if (await session.act("calibrate rollback")) {
    session.update(() => session.model.say("The calibration before this one is in force again.", "good"));
  }
}
