import { credentials } from "./credentials.js";
import { byId, setText, typedById } from "./dom.js";
import { capitalised } from "./words.js";

/** @import { Session } from "./session.js" */

/** A dead socket takes far longer than this to show itself. */
const STOP_PATIENCE_MS = 1000;

/**
 * The state, and Stop.
 * @param {Session} session
 */
export function showHeader(session) {
  const { model } = session;
  byId("stop").onclick = async () => {
    const warn = (/** @type {string} */ what) =>
      session.update(() => model.say(`${what} Use its own switch.`, "bad"));
    const silence = setTimeout(() => warn("No answer yet: the arm may NOT have stopped."), STOP_PATIENCE_MS);
    try {
      await session.request("stop");
      session.update(() => model.say("The arm is stopped."));
    } catch {
      warn(`${model.connected ? "Only players can stop it" : "Not connected"}: the arm was NOT stopped.`);
    } finally {
      clearTimeout(silence);
    }
  };
  session.onChange(() => {
    const live = model.practising ? "practice" : model.status.state;
    const state = model.connected ? live : "connecting";
    document.body.dataset.state = state;
    setText("state", capitalised(state));
  });
}

/** @param {Session} session */
export function showSignIn(session) {
  const { model } = session;
  const form = byId("sign-in");
  const [name, token] = ["name", "token"].map((id) => typedById(id, HTMLInputElement));
  const open = (/** @type {boolean} */ wanted) => {
    form.hidden = !wanted;
    byId("account").setAttribute("aria-expanded", String(wanted));
    if (wanted) {
      name.focus();
    }
  };

  byId("account").onclick = () => open(Boolean(form.hidden));
  byId("sign-out").onclick = () => session.signOut().then(() => open(false));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (await session.signIn({ ...credentials(), token: token.value.trim(), name: name.value.trim() })) {
      token.value = "";
      session.update(() => (model.notice = undefined));
      open(false);
    }
  };

  name.value = credentials()?.name ?? "";
  token.value = takeTokenFromAddress();
  open(token.value !== "");

  session.onChange(() => {
    const signedIn = credentials() !== undefined;
    // A daemon without tokens makes everyone an operator.
    byId("account").hidden = !signedIn && model.role === "operator";
    byId("sign-out").hidden = !signedIn;
    setText("account", signedIn ? model.name : "Sign in");
  });
}

/** A link may end in `#token=…`, which browsers send to no server. It is taken out of the address bar. */
function takeTokenFromAddress() {
  const [, token] = location.hash.match(/^#token=(.+)/) ?? [];
  if (!token) {
    return "";
  }
  history.replaceState(null, "", location.pathname + location.search);
  return new URLSearchParams(`token=${token.replace(/[+&]/g, encodeURIComponent)}`).get("token") ?? "";
}
