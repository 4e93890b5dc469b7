// What a pointer does to a drawing, in each of the sketchpad's modes.
// A drawing is a list of strokes, and a stroke is a list of [x, y, seconds].
// Each mode is `(strokes, point, nearby) => (point) => strokes`: a press gives the drag that follows.

const round = (value, perUnit) => Math.round(value * perUnit) / perUnit;
const SERIES_STEP = 0.25;

export const GESTURES = {
  freehand(strokes) {
    const stroke = [];
    return ([x, y, seconds]) => {
      stroke.push([round(x, 1000), round(y, 1000), round(seconds, 10000)]);
      return [...strokes, [...stroke]];
    };
  },

  // Time is the horizontal axis, so the pen only goes forwards. Drawing over a part replaces it.
  series(strokes, [from]) {
    const stroke = strokes.flat().filter(([x]) => x < from - SERIES_STEP);
    return ([x, y]) => {
      const time = round(x, 1 / SERIES_STEP);
      if (time >= 0 && !(time <= stroke.at(-1)?.[0])) stroke.push([time, round(y, 100), 0]);
      return [[...stroke]];
    };
  },

  points(strokes, _, nearby) {
    const vertices = strokes.flat();
    const held = nearby < 0 ? vertices.length : nearby;
    return ([x, y]) => [vertices.toSpliced(held, 1, [round(x, 10), round(y, 10), 0])];
  },
};
