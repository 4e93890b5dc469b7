// A pen that the keyboard moves over the sketchpad.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const STEP = 0.5;
const FINE_STEP = 0.1;

export const KEYS_HINT = "Arrows move the pen. Space puts it down, and lifts it";

/** `pen` has `press`, `move`, `lift` and `remove`, as the pointer uses, and knows its `sheet`. */
export function penKeys(canvas, pen) {
  let at = [1, 1];
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const step = event.shiftKey ? FINE_STEP : STEP;
      at = pen.sheet.map(([low, high], axis) => Math.min(Math.max(at[axis] + step * arrow[axis], low), high));
      pen.move(at, event);
    } else if (event.key === " " || event.key === "Enter") {
      if (!event.repeat) (pen.isDown ? pen.lift : pen.press)(at, event);
    } else if (event.key === "Delete" || event.key === "Backspace") pen.remove(at);
    else return;
    event.preventDefault();
    pen.show(at);
  };
  // A click gives the focus too, and the pointer is then the pen.
  canvas.onfocus = () => canvas.matches(":focus-visible") && pen.show(at);
  canvas.onblur = () => {
    pen.lift();
    pen.show(null);
  };
}
