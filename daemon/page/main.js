import { showBoard } from "./board-view.js";
import { showCalibration } from "./calibration-view.js";
import { showCamera } from "./camera.js";
import { showControls } from "./controls.js";
import { showEditor } from "./editor.js";
import { showGraph } from "./graph-view.js";
import { showHeader, showSignIn } from "./header.js";
import { showOperatorTools } from "./operator-view.js";
import { showPlan } from "./plan-view.js";
import { showRecovery } from "./recovery-view.js";
import { Session } from "./session.js";
import { showTurns } from "./turns-view.js";
import { followWay } from "./way-finder.js";

// Relative, so that a proxy may serve the page under any path.
const session = new Session(new URL("ws", location.href).href.replace(/^http/, "ws"));

document.body.classList.toggle("screen", new URLSearchParams(location.search).has("screen"));
showHeader(session);
showSignIn(session);
showBoard(session);
showControls(session);
showPlan(session);
followWay(session);
showGraph(session);
showTurns(session);
showCamera(session);
const openEditor = showEditor(session);
showRecovery(session, openEditor);
showOperatorTools(session);
showCalibration(session, openEditor);
