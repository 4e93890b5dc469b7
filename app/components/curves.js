// A few lines, paths and dots in one plane, with a legend.

import { Plane, boundsOf } from "./plane.js";
import { following } from "./playhead.js";

const STYLES = {
  line: (plane, points, colour) => plane.line(points, { colour }),
  faint: (plane, points, colour) => plane.line(points, { colour, width: 1.5, alpha: 0.45 }),
  broad: (plane, points, colour) => plane.line(points, { colour, width: 7, alpha: 0.35 }),
  dots: (plane, points, colour) => points.forEach((point) => plane.dot(point, { colour, radius: 2.5 })),
  path(plane, points, colour) {
    plane.line(points, { colour });
    plane.ends(points, colour);
  },
};

export default function (root) {
  const plane = new Plane(root);
  root.role = "img";
  return following(root, ({ curves, axes, bounds, equal }) => {
    const named = curves.filter((curve) => curve.name);
    root.ariaLabel = `${named.map((curve) => curve.name).join(", ")}: ${axes[1].name} against ${axes[0].name}`;
    plane.clear();
    plane.fit(bounds ?? boundsOf(curves.flatMap((curve) => curve.points)), { equal, padding: 36 });
    plane.grid(axes);
    for (const { style, points, colour } of curves) STYLES[style](plane, points, colour);
    let right = plane.width - 10;
    for (const curve of named.toReversed()) {
      const entry = `${curve.style === "dots" ? "●" : "━"} ${curve.name}`;
      right -= plane.label({ ...curve, name: entry }, [right, 17 * plane.theme.scale], "right") + 14;
    }
  });
}
