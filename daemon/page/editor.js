import { button, byId, html, whenChanged } from "./dom.js";
import { drawThumbnail } from "./draw-table.js";
import { withDiskOn } from "./puzzle.js";

/** @import { Rig } from "./rig.js" */
/** @import { Session } from "./session.js" */

/**
 * Composes a layout, as a goal or as where the disks are. With a peg for each disk, none is illegal.
 * @param {Session} session
 * @returns {(layout: string) => void} opens the editor on a layout
 */
export function showEditor(session) {
  const { model } = session;
  const form = byId("editor");
  let layout = "";

  /**
   * Closes it, given no layout.
   * @param {string} changed
   */
  function edit(changed) {
    layout = changed;
    form.hidden = layout === "";
    byId("edit").setAttribute("aria-expanded", String(!form.hidden));
    if (model.rig && layout) {
      byId("editor-preview").replaceChildren(drawThumbnail(model.rig, layout), html("b", {}, layout));
    }
    form.querySelectorAll("[data-peg]").forEach((choice) => {
      const { disk, peg } = /** @type {HTMLElement} */ (choice).dataset;
      const chosen = disk ? layout[Number(disk)] === peg : [...layout].every((under) => under === peg);
      choice.setAttribute("aria-pressed", String(chosen));
    });
  }

  /** @param {Rig} rig @param {string} title @param {number | ""} disk none for the whole tower */
  function row({ pegs, disks }, title, disk) {
    const choices = pegs.map((peg) =>
      button(peg, () => edit(disk === "" ? peg.repeat(disks) : withDiskOn(layout, disk, peg)), {
        "data-peg": peg,
        "data-disk": disk,
        "aria-label": `${title} on ${peg}`,
      }),
    );
    return html("div", { class: "choices" }, html("span", {}, title), ...choices);
  }

  const build = whenChanged((/** @type {Rig} */ rig) => {
    const rows = Array.from({ length: rig.disks }, (_, disk) => row(rig, `Disk ${disk + 1}`, disk));
    byId("editor-disks").replaceChildren(...rows, row(rig, "All", ""));
    edit("");
  });

  byId("edit").onclick = () => edit(form.hidden ? model.goal : "");
  byId("editor-set").onclick = async () => (await session.act(`set ${layout}`)) && edit("");
  form.onsubmit = (event) => {
    event.preventDefault();
    session.update(() => (model.goal = layout));
    edit("");
  };
  session.onChange(() => {
    byId("editor-set").hidden = model.role !== "operator" && !model.practising;
    if (model.rig) {
      build(model.rig);
    }
  });
  return (start) => {
    edit(start);
    form.scrollIntoView({ block: "center" });
  };
}
