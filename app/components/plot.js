// Draws a figure's lines and markers on a canvas, and reports clicks on the markers.

import { Plane, boundsOf } from "./plane.js";
import { following } from "./playhead.js";

const REACH_PIXELS = 12;

// Figures hold their text escaped, for Plotly.
const unescaped = (text) => new DOMParser().parseFromString(text, "text/html").body.textContent;
const pointsOf = (trace) => trace.x.map((x, n) => [x, trace.y[n]]);

export default function (root, report) {
  const plane = new Plane(root);
  const { canvas } = plane;
  let markers, hovered;
  root.role = "img";

  const view = following(root, ({ figure: { data, layout }, label }) => {
    const { xaxis, yaxis } = layout;
    root.ariaLabel = label;
    plane.clear();
    plane.fit(boundsOf(data.flatMap(pointsOf)), { padding: 40 });
    plane.grid([xaxis, yaxis].map(({ title }) => ({ name: unescaped(title.text), colour: plane.theme.text })));
    markers = data.find((trace) => trace.marker);
    for (const { line, marker, ...trace } of data) {
      if (marker) pointsOf(trace).forEach((at) => plane.dot(at, { colour: marker.color, radius: 2.6 }));
      else plane.line(pointsOf(trace), { colour: line.color, width: line.width, dash: line.dash && [6, 6] });
    }
    const named = data.filter((trace) => trace.name && trace.showlegend !== false).toReversed();
    named.forEach(({ name, line }, n) => {
      const place = [plane.width - 12, plane.height - (50 + 18 * n) * plane.theme.scale];
      plane.label({ name: `${unescaped(name)} ━`, colour: line.color }, place, "right");
    });
  });

  function hover({ offsetX, offsetY }) {
    if (!markers) return;
    const distances = pointsOf(markers).map((at) => {
      const [x, y] = plane.toScreen(at);
      return Math.hypot(x - offsetX, y - offsetY);
    });
    hovered = distances.indexOf(Math.min(...distances, REACH_PIXELS));
    canvas.style.cursor = hovered < 0 ? "" : "pointer";
    view.redraw();
    if (hovered < 0) return;
    plane.dot(pointsOf(markers)[hovered], { colour: plane.theme.text, radius: 4.5 });
    const name = unescaped(markers.hovertext[hovered]);
    plane.label({ name, colour: plane.theme.text }, [plane.width - 8, 17 * plane.theme.scale], "right");
  }

  canvas.onpointermove = hover;
  canvas.onpointerleave = view.redraw;
  canvas.onclick = (event) => {
    hover(event);
    if (hovered >= 0) report(markers.customdata[hovered]);
  };
  return view;
}
