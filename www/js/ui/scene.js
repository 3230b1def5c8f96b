import { Painter } from "#wasm";
import { Surface } from "./surface.js";
import { colour } from "./theme.js";

/** @import { Spec, Vec2 } from "#wasm" */

/** @typedef {"policy" | "practice" | "ghost"} Whose A ghost is practice that shares the policy's stage, and is all of one colour. */

/**
 * A Rust painter for a dark stage.
 * @param {CanvasRenderingContext2D} context
 * @param {Whose} whose
 */
export function painterOf(context, whose = "policy") {
  const painter = new Painter(context);
  /** @param {string} name */
  const shade = (name) => colour(`stage-${name}`);
  painter.set_palette({
    paper: shade("paper"),
    floor: shade("floor"),
    faint: shade("faint"),
    guide: shade("guide"),
    body: shade(whose === "policy" ? "body" : "practice"),
    accent: shade(whose === "policy" ? "accent" : "practice"),
    block: shade(whose === "ghost" ? "practice" : "block"),
    goal: shade(whose === "ghost" ? "practice" : "goal"),
    practice: shade("practice"),
    light: shade("light"),
  });
  return painter;
}

/** A canvas that shows a task's picture, as large as fits. */
export class Scene extends Surface {
  /** The picture's origin and the length of its unit, in CSS pixels. */
  #view = { x: 0, y: 0, unit: 1 };

  /**
   * @param {string} id
   * @param {Whose} [whose]
   */
  constructor(id, whose) {
    super(id);
    this.painter = painterOf(this.context, whose);
  }

  /** Fits this task's picture in, and says whether it needs drawing again. @param {Spec} spec */
  frame({ bounds: [[left, bottom], [right, top]] }) {
    const [stale, before] = [this.fit(), this.#view];
    const { width, height } = this.size;
    // The bounds have a margin to give up. A stage keeps room for its key, above all in a floor.
    const hasFloor = top > -bottom;
    const [sky, low] = hasFloor ? [0.94 * top, bottom] : [0.96 * top, 0.96 * bottom];
    const room = height > 330 ? (hasFloor ? 24 : 16) : 12;
    const foot = this.canvas.closest(".scene") ? room : 0;
    const unit = Math.min(width / (right - left), (height - foot) / (sky - low));
    const [x, y] = [(width - unit * (left + right)) / 2, (height - foot + unit * (low + sky)) / 2];
    this.#view = { x, y, unit };
    this.painter.set_view(x * devicePixelRatio, y * devicePixelRatio, unit * devicePixelRatio);
    return stale || before.x !== x || before.y !== y || before.unit !== unit;
  }

  /** In CSS pixels. */
  get unit() {
    return this.#view.unit;
  }

  /**
   * Where a pointer or a finger is in the picture.
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Vec2}
   */
  pointOf({ clientX, clientY }) {
    const [{ left, top }, { x, y, unit }] = [this.canvas.getBoundingClientRect(), this.#view];
    return [(clientX - left - x) / unit, (y - clientY + top) / unit];
  }
}
