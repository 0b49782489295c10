import { h } from "../common/dom.js";
import { Camera } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { paint } from "./paint.js";

const REACH = 12; // pixels beyond a mark within which it can be picked

/** The map's canvas. It tells onPick the id of a frame that the user chooses. */
export function plot(onPick) {
  const canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": "Map of the frames. Arrow keys pan, plus and minus zoom, and Enter opens the frame in the middle." });
  const camera = new Camera(canvas);
  const emphasis = { selected: null, hovered: null, found: null };
  let [frames, marks, isPending] = [[], [], false];

  /** Those on the canvas, the largest first, in pixels from its middle. */
  function placeMarks() {
    const { x, y, zoom, scale, width, height } = camera.view;
    const size = Math.min(Math.sqrt(Math.sqrt((width * height) / frames.length) * zoom) / 3, 3); // grows with the room for each
    return frames
      .map((frame) => ({ frame, x: (frame.x - x) * scale, y: (frame.y - y) * scale, r: size * (1.3 + 6 * Math.sqrt(frame.size / frames[0].size)) }))
      .filter((mark) => Math.abs(mark.x) < width / 2 + mark.r && Math.abs(mark.y) < height / 2 + mark.r);
  }

  function redraw() {
    if (isPending) return;
    isPending = true;
    requestAnimationFrame(() => {
      isPending = false;
      marks = placeMarks();
      paint(canvas, marks, emphasis);
    });
  }
  const redrawing = (change) => (...values) => {
    change(...values);
    redraw();
  };

  function frameAt(x, y, reach = REACH) {
    const distance = (mark) => Math.hypot(mark.x - x, mark.y - y);
    return marks.filter((mark) => distance(mark) < mark.r + reach).reduce((best, mark) => (best && distance(best) <= distance(mark) ? best : mark), null)?.frame.id;
  }

  const zoom = redrawing((...values) => camera.zoom(...values));
  listenForGestures(canvas, {
    zoom,
    pan: redrawing((dx, dy) => camera.pan(dx, dy)),
    hover: redrawing((x, y) => canvas.classList.toggle("on-mark", Boolean((emphasis.hovered = frameAt(x, y))))),
    pick: (...place) => frameAt(...place) && onPick(frameAt(...place)),
  });
  new ResizeObserver(redraw).observe(canvas);
  canvas.ontransitionend = redraw; // its colour changes with the scheme

  return {
    element: canvas,
    zoom,
    fit: redrawing(() => camera.moveTo(null)),
    show: redrawing((all) => camera.enclose((frames = all))),
    select: redrawing((id) => (emphasis.selected = id)),
    /** Takes a set of ids, or nothing for all. */
    mark: redrawing((ids) => (emphasis.found = ids)),
    approach: redrawing((id) => {
      const frame = frames.find((f) => f.id === id);
      if (frame) camera.moveTo({ x: frame.x, y: frame.y, zoom: Math.max(camera.view.zoom, Math.sqrt(frames.length / 150)) });
    }),
  };
}
