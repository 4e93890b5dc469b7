// The drawing surface. Ink appears at once; Python's answer follows as a scene under it.

import { gate } from "./gate.js";
import { GESTURES } from "./gestures.js";
import { Plane, boundsOf } from "./plane.js";
import { following, movePlayhead, playhead } from "./playhead.js";
import { drawGeometry, drawPath } from "./scene.js";

const SHEET = [[0, 0], [10, 7]];
const GRAB_PIXELS = 14;

export default function (root, report) {
  const plane = new Plane(root);
  const { canvas } = plane;
  canvas.dataset.testid = "sketchpad";
  canvas.role = "img";
  canvas.ariaLabel = "Sketchpad. To enter a stream by keyboard, choose Type.";
  root.insertAdjacentHTML("beforeend", "<nav><button>Undo</button><button>Clear</button></nav><p></p>");
  const [undo, clear] = root.querySelectorAll("button");

  // `strokes` is null until the first stroke replaces the example.
  let props, strokes, drag, sheet, sent;
  let revision = 0;
  const history = [];
  const reports = gate((drawing) => {
    sent = drawing.revision;
    report(drawing);
  });
  const shown = () => strokes ?? props.example;

  const view = following(root, ({ mode, axes, scene, hint }) => {
    const points = shown().flat();
    // The sheet holds still under the pen, and widens afterwards if the drawing needs it to.
    if (!drag) sheet = boundsOf([...SHEET, ...points]);
    plane.clear();
    plane.fit(sheet, { equal: mode !== "series", padding: 36 });
    plane.grid(axes);
    root.lastChild.textContent = hint;
    undo.disabled = !history.length;
    if (!points.length) return;
    if (scene) drawGeometry(plane, scene);
    if (scene && (playhead || scene.whole)) return drawPath(plane, scene);
    shown().forEach((stroke, n) => {
      plane.line(stroke, { width: 3 });
      const lift = { colour: plane.theme.muted, width: 1.5, dash: [2, 6] };
      if (n) plane.line([shown()[n - 1].at(-1), stroke[0]], lift);
    });
    if (mode !== "freehand") points.forEach((at) => plane.dot(at, { radius: mode === "points" ? 6 : 2 }));
    plane.ends(points);
    if (playhead && mode === "series") {
      const cursor = [0, plane.height].map((y) => [playhead.time, plane.toData([0, y])[1]]);
      plane.line(cursor, { colour: plane.theme.text, width: 1 });
    }
  });

  function change(next) {
    strokes = next;
    reports.offer({ strokes, revision: ++revision });
    view.redraw();
  }

  function edit(next) {
    history.push(strokes);
    change(next);
  }

  function locate(event) {
    const box = canvas.getBoundingClientRect();
    const spot = [event.clientX - box.x, event.clientY - box.y];
    const distances = shown().flat().map((point) => {
      const [x, y] = plane.toScreen(point);
      return Math.hypot(x - spot[0], y - spot[1]);
    });
    const nearby = distances.findLastIndex((distance) => distance < GRAB_PIXELS);
    return [[...plane.toData(spot), event.timeStamp / 1000], nearby];
  }

  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    if (playhead) movePlayhead(null);
    const [point, nearby] = locate(event);
    const fresh = props.mode !== "points" && (strokes === null || props.single);
    if (fresh) props.scene = null;
    drag = GESTURES[props.mode](fresh ? [] : shown(), point, nearby);
    edit(drag(point));
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const [point, nearby] = locate(event);
    if (drag) change(drag(point));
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
    edit([shown().flat().toSpliced(nearby, 1)]);
  };
  undo.onclick = () => change(history.pop());
  clear.onclick = () => edit([]);

  return {
    update(next) {
      props = next;
      // Python's copy is taken only when it is not behind: on arrival, or after a reset.
      if (!drag && next.revision >= revision) ({ strokes, revision } = next);
      view.update(next);
      if (next.revision >= sent) reports.open();
    },
    destroy: view.destroy,
  };
}
