import { amend, state } from "../common/state.js";

const [MIN_ZOOM, MAX_ZOOM, MARGIN] = [0.5, 200, 52];

/** The part of the map that a canvas shows. At a zoom of 1 the whole map fits. The state keeps it as "x,y,zoom". */
export class Camera {
  #canvas;
  #timer;
  #bounds = { x: 0, y: 0, width: 1, height: 1 };
  #at = null; // until the user moves it

  constructor(canvas) {
    this.#canvas = canvas;
    const [x, y, zoom] = (state().at ?? "").split(",").map(Number);
    if (Number.isFinite(x + y) && zoom >= MIN_ZOOM && zoom <= MAX_ZOOM) this.#at = { x, y, zoom };
  }

  enclose(points) {
    const range = (axis) => points.reduce(([low, high], p) => [Math.min(low, p[axis]), Math.max(high, p[axis])], [Infinity, -Infinity]);
    const [[left, right], [top, bottom]] = [range("x"), range("y")];
    if (points.length > 0) this.#bounds = { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left || 1, height: bottom - top || 1 };
  }

  /** The middle and the zoom, with the pixels for a unit of the map and the canvas's size. */
  get view() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const { x, y, zoom } = this.#at ?? { ...this.#bounds, zoom: 1 };
    const scale = zoom * Math.max(Math.min((width - 2 * MARGIN) / this.#bounds.width, (height - 2 * MARGIN) / this.#bounds.height), 1e-3);
    return { x, y, zoom, scale, width, height };
  }

  /** Takes null for the whole map. */
  moveTo(at) {
    this.#at = at;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#canvas.isConnected && amend({ at: at && [at.x, at.y, at.zoom].map((n) => n.toFixed(2)).join() }), 300);
  }

  pan(dx, dy) {
    const { x, y, zoom, scale } = this.view;
    this.moveTo({ x: x - dx / scale, y: y - dy / scale, zoom });
  }

  /** The point at these pixels from the middle stays where it is. */
  zoom(factor, dx = 0, dy = 0) {
    const { x, y, zoom, scale } = this.view;
    const next = Math.min(Math.max(zoom * factor, MIN_ZOOM), MAX_ZOOM);
    const shift = (1 - zoom / next) / scale;
    this.moveTo({ x: x + dx * shift, y: y + dy * shift, zoom: next });
  }
}
