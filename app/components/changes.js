// Channels that step from 0 to 1, each with a handle that drags the row where it does.

import { gate } from "./gate.js";
import { Plane } from "./plane.js";
import { following } from "./playhead.js";

const TIE_PIXELS = 7;

export default function (root, report) {
  const plane = new Plane(root);
  const { canvas } = plane;
  canvas.dataset.testid = "changes";
  canvas.ariaHidden = true;
  // The keyboard and screen readers use these. The canvas shows which of them has the focus.
  root.insertAdjacentHTML("beforeend", '<input type="range" min="0">'.repeat(2));
  const sliders = [...root.querySelectorAll("input")];

  let props, changes, held, sent;
  let revision = 0;
  const reports = gate((moved) => {
    sent = moved.revision;
    report(moved);
  });
  const describe = (change) =>
    change === props.rows
      ? "never changes"
      : change
        ? `changes at row ${change.toLocaleString("en")}`
        : "starts at 1";

  function drawLane(lane, n) {
    const { rows } = props;
    const { colour } = lane;
    const [change, height] = [changes[n], (plane.height - 14) / 2];
    plane.fit(
      [
        [0, rows],
        [0, 1.2],
      ],
      { top: n * height, bottom: (n + 1) * height + 14 * n, padding: 28 },
    );
    // The grid would label a short stream's axis in fractions of a row.
    const short = rows <= 12;
    plane.grid([n && !short && { name: "row" }, { name: `${lane.name} ${describe(change)}`, colour }]);
    const low = change
      ? [
          [0, 0],
          [change - 1, 0],
        ]
      : [];
    const high =
      change < rows
        ? [
            [change, 1],
            [rows - 1, 1],
          ]
        : [];
    plane.line([...low, ...high], { colour, width: 3 });
    for (let row = 0; short && row < rows; row++) {
      plane.dot([row, +(row >= change)], { colour });
      if (n) plane.text(row || "row 0", [plane.toScreen([row, 0])[0], plane.height - 8], "center");
    }
    plane.line(
      [
        [change, 0],
        [change, 1],
      ],
      { colour, width: 1, dash: [3, 4] },
    );
    if (sliders[n].matches(":focus-visible")) plane.dot([change, 0.5], { radius: 16, hollow: true });
    plane.dot([change, 0.5], { colour, radius: 12 });
    for (const side of [-1, 1]) {
      const tip = [change + (side * 6 * plane.theme.scale) / plane.scales[0], 0.5];
      plane.arrowhead([[change, 0.5], tip], { colour: "white", size: 4 });
    }
    Object.assign(sliders[n], { max: rows, value: change, ariaValueText: describe(change) });
    sliders[n].ariaLabel = `When ${lane.name} changes`;
  }

  const view = following(root, ({ lanes }) => {
    plane.clear();
    lanes.forEach(drawLane);
  });

  function move(n, change) {
    if (change === changes[n]) return;
    changes = changes.with(n, change);
    reports.offer({ changes, revision: ++revision });
    view.redraw();
  }

  function follow({ offsetX }) {
    const row = Math.min(Math.max(Math.round(plane.toData([offsetX, 0])[0]), 0), props.rows);
    // With thousands of rows to a pixel, a tie could not be hit without this.
    const other = changes[1 - held];
    move(held, Math.abs(row - other) * plane.scales[0] < TIE_PIXELS ? other : row);
  }

  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    held = +(event.offsetY > plane.band[0]);
    follow(event);
  };
  canvas.onpointermove = (event) => held !== undefined && follow(event);
  canvas.onpointerup = canvas.onpointercancel = () => (held = undefined);
  sliders.forEach((slider, n) => {
    slider.oninput = () => move(n, +slider.value);
    slider.onfocus = slider.onblur = view.redraw;
  });

  return {
    update(next) {
      props = next;
      // Python's copy is taken only when it is not behind.
      if (!changes || (held === undefined && next.revision >= revision)) ({ changes, revision } = next);
      view.update(next);
      if (next.revision >= sent) reports.open();
    },
    destroy: view.destroy,
  };
}
