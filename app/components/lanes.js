// Series against time, one lane for each, with a cursor at the playhead.

import { boundsOf, Plane } from "./plane.js";
import { following, playhead } from "./playhead.js";

export default function (root) {
  const plane = new Plane(root);
  root.role = "img";
  return following(root, ({ times, lanes, unit }) => {
    root.ariaLabel = `${lanes.map((lane) => lane.name).join(", ")} against ${unit.name}`;
    plane.clear();
    const height = (plane.height - 14) / lanes.length;
    lanes.forEach((lane, n) => {
      const last = n === lanes.length - 1;
      const points = lane.values.map((value, row) => [times[row] / unit.size, value]);
      const bounds = boundsOf(points);
      const band = { top: n * height, bottom: (n + 1) * height + (last ? 14 : 0) };
      plane.fit(bounds, { ...band, padding: Math.min(36, height / 3.6 + (last ? 7 : 0)) });
      plane.grid([last && { name: unit.name }]);
      const { colour } = lane;
      plane.line(points, { colour, width: points.length > 400 ? 1.2 : 2 });
      lane.carried?.forEach((hollow, row) => {
        plane.dot(points[row], { colour, hollow, radius: 3 });
      });
      plane.nameUp(lane);
      if (!playhead) return;
      const now = playhead.time / unit.size;
      const cursor = [band.top, band.bottom].map((y) => [now, plane.toData([0, y])[1]]);
      plane.line(cursor, { colour: plane.theme.text, width: 1 });
    });
  });
}
