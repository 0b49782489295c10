const STEP = 60; // pixels for an arrow key
const SLOP = 5; // that a click may wander

/** Turns the pointer, fingers and keys into pan(dx, dy), zoom(factor, x, y), hover(x, y) and pick(x, y, reach), in pixels from the middle. */
export function listenForGestures(canvas, { pan, zoom, hover, pick }) {
  const pointers = new Map();
  let travelled = 0;
  const placeOf = (event) => [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    travelled = pointers.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    const [x, y] = placeOf(event);
    if (!pointers.has(event.pointerId)) return hover(x, y);
    const [oldX, oldY] = pointers.get(event.pointerId);
    pointers.set(event.pointerId, [x, y]);
    travelled += Math.hypot(x - oldX, y - oldY);
    pan((x - oldX) / pointers.size, (y - oldY) / pointers.size);
    const [, [otherX, otherY] = []] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (pointers.size === 2) zoom((1 + Math.hypot(x - otherX, y - otherY)) / (1 + Math.hypot(oldX - otherX, oldY - otherY)), (x + otherX) / 2, (y + otherY) / 2);
  };
  canvas.onpointerup = (event) => pointers.delete(event.pointerId) && travelled < SLOP && pick(...placeOf(event));
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointerleave = () => hover(Infinity, Infinity);

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), ...placeOf(event)); // a pinch on a touchpad comes with Ctrl
  }, { passive: false });

  canvas.onkeydown = (event) => {
    const way = { ArrowLeft: [STEP, 0], ArrowRight: [-STEP, 0], ArrowUp: [0, STEP], ArrowDown: [0, -STEP] }[event.key];
    if (event.key === "Enter") pick(0, 0, Infinity);
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    pan(...way);
  };
}
