import { byId, setText, typedById } from "./dom.js";
import { counted } from "./words.js";

/** @import { Model, Notice } from "./model.js" */
/** @import { Session } from "./session.js" */

/**
 * The buttons under the board, and the line that says how things went.
 * @param {Session} session
 */
export function showControls(session) {
  const { model } = session;
  const practice = typedById("practice", HTMLInputElement);
  byId("solve").onclick = () => session.act(`solve ${model.goal}`);
  byId("hint").onclick = () => askForHint(session);
  for (const verb of ["undo", "scramble", "cancel"]) {
    byId(verb).onclick = () => session.act(verb);
  }
  byId("notice").onclick = () => session.update(() => (model.notice = undefined));
  practice.onclick = () => session.act(`practice ${model.practising ? "off" : "on"}`);

  session.onChange(() => {
    const { text, tone } = currentNotice(model);
    setText("notice", text);
    byId("notice").className = tone;
    typedById("cancel", HTMLButtonElement).disabled = model.jobs.length === 0;
    practice.checked = model.practising;
  });
}

/** @param {Session} session */
async function askForHint(session) {
  const { model } = session;
  const reply = await session.act(`hint ${model.goal}`);
  if (reply) {
    const { move = "", length } = reply;
    const advice = `Move from ${move[0]} to ${move[1]}. The goal is ${counted(Number(length), "move")} away.`;
    session.update(() => {
      model.hint = move;
      model.say(move ? advice : "The board is already at the goal.");
    });
  }
}

/** @param {Model} model @returns {Notice} */
function currentNotice(model) {
  if (model.picked) {
    return { text: `From ${model.picked} to which peg?`, tone: "plain" };
  }
  if (model.notice) {
    return model.notice;
  }
  if (!model.connected) {
    const text = "Not connected, so this picture may be old. Trying again…";
    return model.rig ? { text, tone: "bad" } : { text: "Connecting…", tone: "plain" };
  }
  return { text: idleAdvice(model), tone: "plain" };
}

/** @param {Model} model */
function idleAdvice({ board, role, practising, rig }) {
  if (!board) {
    return "Where the disks are is not known.";
  }
  if (role === "viewer" && !practising) {
    return "You are watching. Sign in to play, or switch on Practice.";
  }
  return `Tap two pegs, drag a disk, or type two of ${rig?.pegs.join(" ")}.`;
}
