// Draws a path as far as the playhead, with the geometry of one term. Python supplies the numbers.

import { NEGATIVE, POSITIVE } from "./plane.js";
import { playhead } from "./playhead.js";

export const travelled = ({ points }) => points.slice(0, playhead ? playhead.frame + 1 : undefined);

const GEOMETRY = {
  region(plane, points, { corner, sign }) {
    const [start, end] = [points[0], points.at(-1)];
    const turn = corner === null ? [] : [[0, 1].map((axis) => (axis === corner ? start : end)[axis])];
    plane.shade([...points, ...turn], sign);
    plane.line([end, ...turn, start], { colour: plane.theme.muted, width: 1, dash: [4, 4] });
  },

  displacement(plane, points, { axis }) {
    const [start, end] = [points[0], points.at(-1)];
    const tip = start.with(axis, end[axis]);
    const colour = end[axis] >= start[axis] ? POSITIVE : NEGATIVE;
    plane.line([tip, end], { colour: plane.theme.muted, width: 1, dash: [4, 4] });
    plane.line([start, tip], { colour, width: 4 });
    plane.arrowhead([start, tip], { colour, size: 10 });
  },

  segments(plane, points, { shares }) {
    points.slice(1).forEach((point, step) => {
      const colour = shares[step] > 0 ? POSITIVE : NEGATIVE;
      const width = 4 + 9 * Math.abs(shares[step]);
      if (Math.abs(shares[step]) > 0.03) plane.line([points[step], point], { colour, width });
    });
  },
};

export function drawGeometry(plane, scene) {
  GEOMETRY[scene.geometry.kind](plane, travelled(scene), scene.geometry);
}

export function drawPath(plane, scene) {
  const points = travelled(scene);
  plane.line(scene.whole ?? scene.points, { width: 2, alpha: 0.22 });
  const width = scene.points.length > 400 ? 1.3 : 2.5;
  for (let first = 0, step = 1; step < points.length; step++) {
    if (step < points.length - 1 && scene.resets[step] === scene.resets[first]) continue;
    const leg = { colour: plane.theme.muted, dash: [2, 6] };
    plane.line(points.slice(first, step + 1), scene.resets[first] ? leg : { width });
    first = step;
  }
  for (const [frame, hollow] of scene.rows) {
    if (frame < points.length) plane.dot(points[frame], { hollow });
  }
  plane.ends(points);
}
