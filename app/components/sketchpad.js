// The drawing surface. Ink appears at once; Python's answer follows as a scene under it.

import { GESTURES } from "./gestures.js";
import { boundsOf, Plane } from "./plane.js";
import { following, movePlayhead, playhead } from "./playhead.js";
import { savedValue } from "./saved.js";
import { drawGeometry, drawPath } from "./scene.js";

const SHEET = [
  [0, 0],
  [10, 7],
];
const GRAB_PIXELS = 14;
const DOUBLE_CLICK_MS = 400;
const OVERDUE = "Waiting for the server. The numbers are those of an earlier drawing.";

// What Undo returns to, for each pad. It outlasts the view, which goes when the pad is out of sight.
const histories = {};

export default function (root, report) {
  const plane = new Plane(root);
  const { canvas } = plane;
  canvas.dataset.testid = "sketchpad";
  canvas.role = "img";
  canvas.ariaLabel = "Sketchpad. To enter a stream by keyboard, choose Type.";
  root.insertAdjacentHTML("beforeend", "<nav><button>Undo</button><button>Clear</button></nav><p></p>");
  const [undo, clear] = root.querySelectorAll("button");

  let props, history, drag, sheet, before, added;
  // The strokes are null until the first one replaces the example.
  const strokes = savedValue(report, (overdue) => {
    if (overdue === "overdue" in root.dataset) return;
    root.toggleAttribute("data-overdue", overdue);
    view.redraw();
  });
  const shown = () => strokes.value ?? props.example;

  const view = following(root, ({ mode, axes, scene, hint }) => {
    const points = shown().flat();
    // The sheet holds still under the pen, and widens afterwards if the drawing needs it to.
    if (!drag) sheet = boundsOf([...SHEET, ...points]);
    plane.clear();
    plane.fit(sheet, { equal: mode !== "series", padding: 36 });
    plane.grid(axes);
    root.lastChild.textContent = "overdue" in root.dataset ? OVERDUE : hint;
    undo.disabled = !history.length;
    if (!points.length) return;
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
      const cursor = [0, plane.height].map((y) => [playhead.time, plane.toData([0, y])[1]]);
      plane.line(cursor, { colour: plane.theme.text, width: 1 });
    }
  });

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

  function locate(event) {
    const box = canvas.getBoundingClientRect();
    const spot = [event.clientX - box.x, event.clientY - box.y];
    const distances = shown()
      .flat()
      .map((point) => {
        const [x, y] = plane.toScreen(point);
        return Math.hypot(x - spot[0], y - spot[1]);
      });
    const nearby = distances.findLastIndex((distance) => distance < GRAB_PIXELS);
    return [[...plane.toData(spot), (performance.timeOrigin + event.timeStamp) / 1000], nearby];
  }

  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    if (playhead) movePlayhead(null);
    const [point, nearby] = locate(event);
    const fresh = props.mode !== "points" && (strokes.value === null || props.single);
    if (fresh) props.scene = null;
    drag = GESTURES[props.mode](fresh ? [] : shown(), point, nearby);
    before = strokes.value;
    if (nearby < 0) added = event.timeStamp;
    // A press on a vertex only takes hold of it.
    if (props.mode !== "points" || nearby < 0) edit(drag(point));
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const [point, nearby] = locate(event);
    if (drag) edit(drag(point));
    else canvas.style.cursor = props.mode === "points" && nearby >= 0 ? "grab" : "";
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    drag = null;
    view.redraw();
  };
  canvas.ondblclick = canvas.oncontextmenu = (event) => {
    const [, nearby] = locate(event);
    if (props.mode !== "points" || nearby < 0) return;
    event.preventDefault();
    // A double click on an empty spot has only just put this vertex there.
    if (event.type === "dblclick" && event.timeStamp - added < DOUBLE_CLICK_MS) return;
    drag = null;
    edit([shown().flat().toSpliced(nearby, 1)].filter((stroke) => stroke.length));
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
      view.destroy();
    },
  };
}
