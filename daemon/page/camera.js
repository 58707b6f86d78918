import { byId, typedById, whenChanged } from "./dom.js";

/** @import { Session } from "./session.js" */

const STILL_PICTURE = /\.(jpe?g|png|webp)(\?|$)|snapshot/i;
const REFRESH_MS = 1000;
const RETRY_MS = 10_000;

/**
 * The picture at `server.camera_url`: a motion JPEG stream, or a still that is fetched again.
 * @param {Session} session
 */
export function showCamera(session) {
  const picture = typedById("camera-picture", HTMLImageElement);
  let timer = 0;

  const show = whenChanged((/** @type {string} */ url) => {
    const reloadAfter = (/** @type {number} */ delayMs) => {
      clearTimeout(timer);
      timer = setTimeout(
        () => (picture.src = `${url}${url.includes("?") ? "&" : "?"}t=${Date.now()}`),
        delayMs,
      );
    };
    clearTimeout(timer);
    byId("camera").hidden = url === "";
    picture.onload = STILL_PICTURE.test(url) ? () => reloadAfter(REFRESH_MS) : null;
    picture.onerror = url ? () => reloadAfter(RETRY_MS) : null;
    picture.src = url;
  });
  session.onChange(() => show(session.model.rig?.camera ?? ""));
}
