import { Surface } from "../ui/surface.js";
import { colour } from "../ui/theme.js";

/** @import { Activity, Vec2 } from "#wasm" */

const MARGIN = 5;
/** How much of a silent unit still shows. */
const DIMMEST = 0.1;

/** The actor, with every unit lit by its output and the strongest signals between them. */
export class Network extends Surface {
  /**
   * A layer's units, in as few columns as leave them room.
   * @type {(count: number, x: number, room: number) => {places: Vec2[], radius: number}}
   */
  #pack(count, x, room) {
    const height = this.size.height - 2 * MARGIN;
    const columns = Math.ceil(Math.sqrt(count / 10));
    const rows = Math.ceil(count / columns);
    const [across, down] = [
      Math.min(height / rows, 10, (0.62 * room) / columns),
      Math.min(height / rows, 18),
    ];
    const top = (this.size.height - down * (rows - 1)) / 2;
    /** @type {Vec2[]} */
    const places = Array.from({ length: count }, (_, unit) => [
      x + across * (Math.floor(unit / rows) - (columns - 1) / 2),
      top + down * (unit % rows),
    ]);
    return { places, radius: Math.max(0.6, 0.4 * across) };
  }

  /**
   * @param {Activity} activity
   * @param {number[]} inputs The height at which each input comes in; NaN leaves it out.
   * @param {number[]} outputs The height at which each action goes out.
   */
  draw({ layers, signals }, inputs, outputs) {
    this.fit();
    const [{ context }, { width, height }] = [this, this.size];
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    const room = (width - 2 * MARGIN) / (layers.length - 1);
    const hidden = layers
      .slice(1, -1)
      .map((units, index) => ({ units, ...this.#pack(units.length, MARGIN + room * (index + 1), room) }));
    /** @type {(heights: number[], x: number) => Vec2[]} */
    const at = (heights, x) => heights.map((y) => [x, y]);
    const [first, last] = [at(inputs, MARGIN), at(outputs, width - MARGIN)];
    const places = [first, ...hidden.map(({ places }) => places), last];

    for (const [layer, passed] of signals.entries()) {
      const strongest = Math.max(1e-6, ...passed.map(({ value }) => Math.abs(value)));
      for (const { from, to, value } of passed) {
        const [start, end] = [places[layer]?.[from], places[layer + 1]?.[to]];
        if (start && end) this.#wire(start, end, value / strongest);
      }
    }
    context.fillStyle = colour("accent");
    for (const { units, places, radius } of hidden) {
      const brightest = Math.max(1e-6, ...units.map(Math.abs));
      for (const [unit, place] of places.entries())
        this.#disc(place, radius, DIMMEST + (1 - DIMMEST) * (Math.abs(units[unit] ?? 0) / brightest));
    }
    context.fillStyle = colour("ink");
    for (const place of [...first, ...last]) this.#disc(place, 3.5, 1);
  }

  /** @type {(start: Vec2, end: Vec2, strength: number) => void} */
  #wire([x, y], [endX, endY], strength) {
    const { context } = this;
    context.strokeStyle = colour(strength > 0 ? "accent" : "block");
    context.globalAlpha = 0.6 * Math.abs(strength);
    context.lineWidth = 0.5 + Math.abs(strength);
    context.beginPath();
    context.moveTo(x, y);
    context.bezierCurveTo((x + endX) / 2, y, (x + endX) / 2, endY, endX, endY);
    context.stroke();
  }

  /** @type {(place: Vec2, radius: number, alpha: number) => void} */
  #disc([x, y], radius, alpha) {
    this.context.globalAlpha = alpha;
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fill();
  }
}
