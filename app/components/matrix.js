// A square matrix as cells, green where it is positive and red where it is negative.

import { NEGATIVE, POSITIVE, Plane } from "./plane.js";
import { following } from "./playhead.js";

export default function (root) {
  const plane = new Plane(root);
  root.role = "img";
  return following(root, ({ values, reach, name, note }) => {
    root.ariaLabel = `${name}, ${values.length} by ${values.length}`;
    plane.clear();
    plane.fit([[0, values.length], [-values.length, 0]], { equal: true });
    const { pen, theme, width, height } = plane;
    plane.label({ name }, [8, 17 * theme.scale], "left");
    plane.text(note, [width / 2, height - 9], "center");
    const side = plane.scales[0] * 0.94;
    values.forEach((row, down) =>
      row.forEach((value, across) => {
        pen.fillStyle = value > 0 ? POSITIVE : NEGATIVE;
        pen.globalAlpha = Math.min(Math.abs(value) / reach, 1);
        pen.fillRect(...plane.toScreen([across, -down]), side, side);
      }),
    );
    pen.globalAlpha = 1;
  });
}
