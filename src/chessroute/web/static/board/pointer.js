// Mouse, pen and fingers: clicks, drags, panning, and zooming by wheel or pinch.

/** Pixels that a press may slide and still be a click. A finger rolls as it lands. */
const SLOP = { mouse: 6, other: 12 };

/**
 * `board.grab(point)` may return a gesture, with `move(point)` and `end(point)`. Without one, a drag pans.
 * A press that hardly moves is a click.
 */
export function watchPointer(stage, board) {
  const { camera } = board;
  const fingers = new Map();
  let press = null;

  function pointOf(event) {
    const { left, top } = stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  function spread() {
    const [[x1, y1], [x2, y2]] = fingers.values();
    return { distance: Math.hypot(x2 - x1, y2 - y1) || 1, middle: [(x1 + x2) / 2, (y1 + y2) / 2] };
  }

  function pinch(id, point) {
    const before = spread();
    fingers.set(id, point);
    const after = spread();
    camera.pan(after.middle[0] - before.middle[0], after.middle[1] - before.middle[1]);
    if (camera.canZoom) camera.zoom(after.distance / before.distance, after.middle);
    board.redraw();
  }

  function drag(id, point) {
    if (!press.isDrag && Math.hypot(point[0] - press.point[0], point[1] - press.point[1]) < press.slop)
      return;
    if (!press.isDrag) Object.assign(press, { isDrag: true, gesture: board.grab(press.point) });
    const [x, y] = fingers.get(id);
    fingers.set(id, point);
    if (press.gesture) return press.gesture.move(point);
    camera.pan(point[0] - x, point[1] - y);
    board.redraw();
  }

  function release(point) {
    const ended = press;
    press = null;
    if (ended?.isDrag) ended.gesture?.end(point);
    else if (ended && point) board.click(ended.point);
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // The board takes the arrow keys only from someone who has tabbed to it.
    event.preventDefault();
    document.activeElement?.blur();
    stage.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    if (fingers.size === 1) press = { point: pointOf(event), slop: SLOP[event.pointerType] ?? SLOP.other };
    else release(null);
  });
  stage.addEventListener("mousedown", (event) => event.preventDefault());
  // After a tap a browser sends a click of its own, to whatever the tap has just put under the finger.
  stage.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // Otherwise a quick drag ends in a fling, and the next tap only stops that.
  stage.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault());
  stage.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) board.hover(pointOf(event));
    else if (fingers.size > 1) pinch(event.pointerId, pointOf(event));
    else if (press) drag(event.pointerId, pointOf(event));
  });
  stage.addEventListener("pointerleave", () => board.hover(null));
  for (const type of ["pointerup", "pointercancel"]) {
    stage.addEventListener(type, (event) => {
      if (fingers.delete(event.pointerId)) release(type === "pointerup" ? pointOf(event) : null);
    });
  }
  stage.addEventListener(
    "wheel",
    (event) => {
      if (!camera.canZoom) return;
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0025)), pointOf(event));
      board.redraw();
    },
    { passive: false },
  );
}
