import { list } from "./protocol.js";
import { layoutsAlong } from "./puzzle.js";

/** @import { Session } from "./session.js" */

/** Every open page asks, so it does not on a board where the search could be long. */
const MOST_LAYOUTS = 3 ** 9;

/**
 * Keeps `model.way` current. The daemon finds it, because only the daemon knows every rule in force.
 * @param {Session} session
 */
export function followWay(session) {
  const { model } = session;
  let asked = "";
  let waiting = false;

  session.onChange(async () => {
    const { board, goal, rig, connected } = model;
    const question = board && connected ? `plan ${goal} from=${board}` : "";
    if (question === asked || waiting) {
      return;
    }
    asked = question;
    // The rest of the last answer stands in for the next, so that the line does not flicker.
    const rest = model.way.at(-1) === goal && board ? model.way.indexOf(board) : -1;
    session.update(() => (model.way = rest < 0 ? [] : model.way.slice(rest)));
    if (board && connected && rig && rig.pegs.length ** rig.disks <= MOST_LAYOUTS) {
      waiting = true;
      const reply = await session.request(question).catch(() => undefined);
      waiting = false;
      const moves = list(reply?.moves);
      session.update(
        () => (model.way = moves.length === Number(reply?.length) ? layoutsAlong(board, moves) : []),
      );
    }
  });
}
