// The drawing surface. Ink appears at once; Python's answer follows as a scene under it.

import { GESTURES } from "./gestures.js";
import { KEYS_HINT, penKeys } from "./pen_keys.js";
import { boundsOf, Plane } from "./plane.js";
import { following, movePlayhead, playhead } from "./playhead.js";
import { savedValue } from "./saved.js";
import { drawGeometry, drawPath } from "./scene.js";

const SHEET = [
  [0, 0],
  [10, 7],
];
const GRAB_PIXELS = 14;
// On a hidden pad, the ink lasts just long enough to steer by.
const TRAIL_SECONDS = 0.3;
const OVERDUE = "Waiting for the server. The numbers are those of an earlier drawing.";
const isOverdue = () => "overdue" in document.body.dataset;

// What Undo returns to, for each pad. It outlasts the view, which goes when the pad is out of sight.
const histories = {};

export default function (root, report) {
  const plane = new Plane(root);
  const { canvas } = plane;
  canvas.dataset.testid = "sketchpad";
  canvas.role = "application";
  canvas.tabIndex = 0;
  canvas.ariaLabel = `Sketchpad. ${KEYS_HINT}.`;
  root.insertAdjacentHTML("beforeend", "<nav><button>Undo</button><button>Clear</button></nav><p></p>");
  const [undo, clear] = root.querySelectorAll("button");

  let props, history, drag, sheet, before, cursor;
  // How many presses in a row have been on a vertex.
  let held = 0;
  // The strokes are null until the first one replaces the example.
  const strokes = savedValue(report, (overdue) => {
    if (overdue === isOverdue()) return;
    document.body.toggleAttribute("data-overdue", overdue);
    view.redraw();
  });
  const shown = () => strokes.value ?? props.example;

  const view = following(root, ({ mode, axes, hint, hidden }) => {
    // The sheet holds still under the pen, and widens afterwards if the drawing needs it to.
    if (!drag) sheet = boundsOf([...SHEET, ...shown().flat()]);
    plane.clear();
    plane.fit(sheet, { equal: mode !== "series", padding: 36 });
    plane.grid(axes);
    root.lastChild.textContent = isOverdue() ? OVERDUE : cursor ? KEYS_HINT : hint;
    undo.disabled = !history.length;
    if (shown().flat().length) (hidden ? drawTrail : drawInk)(props);
    if (cursor) plane.dot(cursor, { colour: plane.theme.text, radius: 6, hollow: !drag });
  });

  function drawTrail() {
    const stroke = shown().at(-1);
    const recent = stroke.filter(([, , seconds]) => seconds > stroke.at(-1)[2] - TRAIL_SECONDS);
    if (drag) plane.line(recent, { width: 3 });
    else plane.text("?", [plane.width / 2, plane.height * 0.6], "center", { font: "600 72" });
  }

  function drawInk({ mode, scene }) {
    const points = shown().flat();
    if (scene) drawGeometry(plane, scene);
    if (scene && (playhead || scene.whole)) return drawPath(plane, scene);
    shown().forEach((stroke, n) => {
      plane.line(stroke, { width: 3 });
      const lift = { colour: plane.theme.muted, width: 1.5, dash: [2, 6] };
      if (n) plane.line([shown()[n - 1].at(-1), stroke[0]], lift);
    });
    if (mode !== "freehand") for (const at of points) plane.dot(at, { radius: mode === "points" ? 6 : 2 });
    plane.ends(points);
    if (playhead && mode === "series") {
      const upright = [0, plane.height].map((y) => [playhead.time, plane.toData([0, y])[1]]);
      plane.line(upright, { colour: plane.theme.text, width: 1 });
    }
  }

  function change(next) {
    strokes.set(next);
    view.redraw();
  }

  /** Makes a change that Undo takes back, with all others since the pen went down. */
  function edit(next) {
    if (JSON.stringify(next) === JSON.stringify(shown())) return;
    if (!drag || strokes.value === before) history.push(strokes.value);
    change(next);
  }

  /** The position of the vertex within reach of this place, or -1. */
  function vertexNear(at) {
    const [x, y] = plane.toScreen(at);
    const places = shown().flatMap((stroke) => stroke.map((point) => plane.toScreen(point)));
    return places.findLastIndex(([across, down]) => Math.hypot(across - x, down - y) < GRAB_PIXELS);
  }

  const timed = (at, event) => [...at, (performance.timeOrigin + event.timeStamp) / 1000];

  function startsAfresh(seconds, event) {
    if (props.mode === "points") return false;
    if (strokes.value === null || props.joinsWithin === 0) return true;
    // Keys move the pen too slowly for a pause to mean anything.
    if (props.joinsWithin === null || event instanceof KeyboardEvent) return false;
    return seconds - shown().flat().at(-1)?.[2] > props.joinsWithin;
  }

  const pen = {
    get sheet() {
      return sheet;
    },
    get isDown() {
      return Boolean(drag);
    },
    press(at, event) {
      if (playhead) movePlayhead(null);
      const [point, nearby] = [timed(at, event), vertexNear(at)];
      const fresh = startsAfresh(point[2], event);
      if (fresh) props.scene = null;
      drag = GESTURES[props.mode](fresh ? [] : shown(), point, nearby);
      before = strokes.value;
      held = nearby < 0 ? 0 : held + 1;
      // A press on a vertex only takes hold of it.
      if (props.mode !== "points" || nearby < 0) edit(drag(point));
    },
    move(at, event) {
      if (drag) edit(drag(timed(at, event)));
    },
    lift() {
      drag = null;
      view.redraw();
    },
    remove(at) {
      const nearby = vertexNear(at);
      if (props.mode !== "points" || nearby < 0) return;
      drag = null;
      edit([shown().flat().toSpliced(nearby, 1)].filter((stroke) => stroke.length));
    },
    show(at) {
      cursor = at;
      view.redraw();
    },
  };

  function under({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return plane.toData([clientX - box.x, clientY - box.y]);
  }

  penKeys(canvas, pen);
  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    cursor = null;
    pen.press(under(event), event);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary || cursor) return;
    pen.move(under(event), event);
    if (props.mode === "points") canvas.style.cursor = vertexNear(under(event)) < 0 ? "" : "grab";
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => event.isPrimary && pen.lift();
  canvas.ondblclick = canvas.oncontextmenu = (event) => {
    if (props.mode !== "points" || vertexNear(under(event)) < 0) return;
    event.preventDefault();
    // A double click on an empty spot has only just put this vertex there.
    if (event.type !== "dblclick" || held >= 2) pen.remove(under(event));
  };
  undo.onclick = () => change(history.pop());
  clear.onclick = () => edit([]);

  return {
    update(next) {
      props = next;
      history = histories[next.drawing.name] ??= [];
      strokes.receive(next.drawing);
      view.update(next);
    },
    destroy() {
      strokes.stop();
      delete document.body.dataset.overdue;
      view.destroy();
    },
  };
}
