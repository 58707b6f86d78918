import { svg } from "./dom.js";
import { cylinder } from "./shapes.js";

/** @import { Place, Scene } from "./scene.js" */

/** A likeness of an arm, standing behind the board. Only the tool's position is measured. */
export class ArmDrawing {
  #scene;
  #shoulder;
  #wristHeight;

  /** @param {Scene} scene */
  constructor(scene) {
    const { length, depth, margin, unit, ceiling } = scene;
    this.#scene = scene;
    this.#wristHeight = 3.2 * unit;
    this.#shoulder = { along: length / 2, back: depth + margin + 6 * unit, up: 0.6 * ceiling };
  }

  /** The screen's y for the highest that any part gets. */
  get top() {
    const { length, depth, ceiling, unit } = this.#scene;
    const tools = [0, depth].map((back) => ({ along: length / 2, back, up: ceiling }));
    const joints = [...tools, this.#scene.rest].flatMap((tool) => this.#joints(tool));
    return Math.min(...joints.map((joint) => this.#scene.project(joint).y)) - 2 * unit;
  }

  drawBase() {
    const { unit } = this.#scene;
    const foot = cylinder(this.#scene, { ...this.#shoulder, up: unit }, 3.6 * unit, unit);
    const column = cylinder(this.#scene, this.#shoulder, 1.7 * unit, this.#shoulder.up - unit);
    return svg("g", { class: "arm" }, ...foot, ...column);
  }

  /** @param {Place} tool @param {boolean} holding */
  draw(tool, holding) {
    const scene = this.#scene;
    const { unit, rig } = scene;
    // The cup lands beside the peg, on every disk.
    const cup = { ...tool, along: tool.along - (rig.pegHeight > 0 ? 0.3 * rig.diameters[0] : 0) };
    const [shoulder, elbow, wrist] = this.#joints(cup).map((joint) => scene.project(joint));
    const tip = scene.project(cup);
    const limb = (
      /** @type {typeof tip} */ from,
      /** @type {typeof tip} */ to,
      /** @type {number} */ width,
    ) =>
      svg("path", { class: "limb", d: `M${from.x} ${from.y}L${to.x} ${to.y}`, "stroke-width": width * unit });
    const pivot = (/** @type {typeof tip} */ { x, y }, /** @type {number} */ size) =>
      svg("circle", { class: "pivot", cx: x, cy: y, r: size * unit, "stroke-width": 0.4 * unit });
    const bell = `M${tip.x - unit} ${tip.y}q0 ${-unit} ${unit} ${-unit}t${unit} ${unit}z`;
    return svg(
      "g",
      { class: holding ? "arm holding" : "arm" },
      limb(shoulder, elbow, 1.7),
      pivot(shoulder, 1.1),
      limb(elbow, wrist, 1.35),
      pivot(elbow, 0.95),
      limb(wrist, { x: tip.x, y: tip.y - unit }, 0.5),
      pivot(wrist, 0.75),
      svg("path", { class: "cup", d: bell }),
    );
  }

  /**
   * Shoulder, elbow and wrist, for two equal links with the elbow up.
   * @param {Place} tool @returns {Place[]}
   */
  #joints(tool) {
    const shoulder = this.#shoulder;
    const wrist = { ...tool, up: tool.up + this.#wristHeight };
    const [along, back] = [wrist.along - shoulder.along, wrist.back - shoulder.back];
    const [out, up] = [Math.hypot(along, back), wrist.up - shoulder.up];
    const half = Math.hypot(out, up) / 2;
    // The links shorten rather than fold up tall, which would leave the board little of the picture.
    const link = Math.hypot(half, 4.5 * this.#scene.unit);
    const pitch = Math.atan2(up, out) + Math.acos(half / link);
    const share = (link * Math.cos(pitch)) / out;
    const elbow = {
      along: shoulder.along + share * along,
      back: shoulder.back + share * back,
      up: shoulder.up + link * Math.sin(pitch),
    };
    return [shoulder, elbow, wrist];
  }
}
