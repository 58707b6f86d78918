import { credentials } from "./credentials.js";
import { byId, setText, typedById } from "./dom.js";
import { capitalised } from "./words.js";

/** @import { Session } from "./session.js" */

/**
 * The state, and Stop.
 * @param {Session} session
 */
export function showHeader(session) {
  const { model } = session;
  byId("stop").onclick = async () => {
    if (await session.act("stop")) {
      session.update(() => model.say("The arm is stopped."));
    } else if (!model.connected) {
      session.update(() => model.say("Not connected: the arm was NOT stopped. Use its own switch.", "bad"));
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
