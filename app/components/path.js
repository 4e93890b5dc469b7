// A path in the plane of two channels.

import { boundsOf, Plane } from "./plane.js";
import { following } from "./playhead.js";
import { drawGeometry, drawPath } from "./scene.js";

export default function (root) {
  const plane = new Plane(root);
  root.role = "img";
  return following(root, ({ scene }) => {
    root.ariaLabel = `The path, ${scene.axes[1].name} against ${scene.axes[0].name}`;
    plane.clear();
    plane.fit(boundsOf(scene.whole ?? scene.points), { equal: scene.equal, padding: 36 });
    plane.grid(scene.axes);
    drawGeometry(plane, scene);
    drawPath(plane, scene);
  });
}
