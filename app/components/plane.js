// A canvas with data coordinates, y pointing up, and the few marks that the views draw on it.

import { themeOf } from "./theme.js";

export const POSITIVE = "#14a38b";
export const NEGATIVE = "#e4572e";

/** A number to four figures, with a real minus sign. */
export function format(value) {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-3 && size < 1e6);
  const text = plain ? String(+value.toPrecision(size < 1e4 ? 4 : 6)) : value.toExponential(2);
  return text.replaceAll("-", "−");
}

/** The [low, high] of x and of y over a list of points. */
export function boundsOf(points) {
  return [0, 1].map((axis) =>
    points.reduce(([a, b], p) => [Math.min(a, p[axis]), Math.max(b, p[axis])], [Infinity, -Infinity]),
  );
}

function ticks([low, high], count) {
  const rough = (high - low) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough * 0.999);
  const first = Math.ceil(low / step);
  const length = Math.min(Math.floor(high / step) - first + 1, 40) || 0;
  return Array.from({ length }, (_, n) => +((first + n) * step).toPrecision(12));
}

function tickLabel(value) {
  const text = String(value).length > 10 ? value.toExponential() : String(value);
  return text
    .replace(/(\d)000000$/, "$1M")
    .replace(/(\d\d)000$/, "$1k")
    .replace("-", "−");
}

export class Plane {
  width = 0;
  height = 0;

  constructor(root) {
    this.canvas = root.appendChild(document.createElement("canvas"));
    this.pen = this.canvas.getContext("2d");
  }

  /** Matches the canvas to its place on the page, and wipes it. */
  clear() {
    const { canvas, pen } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    const pixels = [this.width, this.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    this.theme = themeOf(canvas);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.lineJoin = pen.lineCap = "round";
  }

  /** Shows `bounds` in a horizontal band of the canvas, to one scale if `equal`. */
  fit(bounds, { equal = false, top = 0, bottom = this.height, padding = 30 } = {}) {
    const margin = padding * this.theme.scale;
    const room = [this.width - 2 * 34 * this.theme.scale, bottom - top - 2 * margin];
    const spans = bounds.map(([low, high]) => high - low || Math.abs(high) || 1);
    const scales = spans.map((span, axis) => Math.max(room[axis], 1) / span);
    this.scales = equal ? scales.map(() => Math.min(...scales)) : scales;
    this.middle = bounds.map(([low, high]) => (low + high) / 2);
    this.centre = [this.width / 2 + 6, (top + bottom) / 2];
    this.band = [top, bottom];
  }

  toScreen([x, y]) {
    const { centre, middle, scales } = this;
    return [centre[0] + (x - middle[0]) * scales[0], centre[1] - (y - middle[1]) * scales[1]];
  }

  toData(spot) {
    const [x, y] = spot;
    const { centre, middle, scales } = this;
    return [middle[0] + (x - centre[0]) / scales[0], middle[1] - (y - centre[1]) / scales[1]];
  }

  /** Grid lines with their values, and the axes' names: [{ name, colour }, { name, colour }]. */
  grid(axes) {
    const [across, up] = axes;
    const { pen, theme, width } = this;
    const [top, bottom] = this.band;
    const [low, high] = [this.toData([0, bottom]), this.toData([width, top])];
    const rule = (value, ...ends) => {
      pen.globalAlpha = value ? 0.6 : 1;
      pen.fillStyle = theme.grid;
      pen.fillRect(...ends.map(Math.round));
      if (!value) pen.fillRect(...ends.map(Math.round));
      pen.globalAlpha = 1;
    };
    const nameRoom = across ? this.label(across, [width - 8, bottom - 8], "right") + 26 : 0;
    if (top) rule(0, 0, top, width, 1);
    if (up) this.nameUp(up);
    for (const x of ticks([low[0], high[0]], width / 55 / theme.scale)) {
      const [at] = this.toScreen([x, 0]);
      rule(x, at, top, 1, bottom - top);
      if (across && at > 26 && at < width - nameRoom) this.text(tickLabel(x), [at, bottom - 8], "center");
    }
    for (const y of ticks(
      [low[1], high[1]],
      Math.max((bottom - top) / 50 / theme.scale, bottom - top > 110 ? 6 : 4),
    )) {
      const [, at] = this.toScreen([0, y]);
      rule(y, 0, at, width, 1);
      if (at > top + 28 * theme.scale && at < bottom - (across ? 22 : 6))
        this.text(tickLabel(y), [6, at + 4], "left");
    }
  }

  nameUp(axis) {
    this.label(axis, [8, this.band[0] + 17 * this.theme.scale], "left");
  }

  label({ name, colour = undefined }, at, align) {
    return this.text(name, at, align, { colour, font: "600 14" });
  }

  /** Writes at a screen position, and returns the width. */
  text(text, [x, y], align, { colour = this.theme.muted, font = "400 11.5" } = {}) {
    const { pen, theme } = this;
    const [weight, size] = font.split(" ");
    Object.assign(pen, { font: `${weight} ${Number(size) * theme.scale}px ${theme.font}`, textAlign: align });
    // A halo keeps it readable where a line passes under it.
    Object.assign(pen, { fillStyle: colour, strokeStyle: theme.background, lineWidth: 4 });
    pen.setLineDash([]);
    if (weight !== "400") pen.strokeText(text, x, y, this.width * 0.7);
    pen.fillText(text, x, y, this.width * 0.7);
    return Math.min(pen.measureText(text).width, this.width * 0.7);
  }

  line(points, { colour = this.theme.primary, width = 2.5, dash = [], alpha = 1 } = {}) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour, globalAlpha: alpha });
    pen.lineWidth = width * this.theme.scale ** 2;
    pen.setLineDash(dash.map((length) => length * this.theme.scale ** 2));
    pen.beginPath();
    for (const point of points) pen.lineTo(...this.toScreen(point));
    pen.stroke();
    pen.globalAlpha = 1;
  }

  dot(point, { colour = this.theme.primary, radius = 3.5, hollow = false } = {}) {
    const { pen, theme } = this;
    const disc = (fill, margin) => {
      pen.fillStyle = fill;
      pen.beginPath();
      pen.arc(...this.toScreen(point), radius * theme.scale + margin, 0, 2 * Math.PI);
      pen.fill();
    };
    disc(colour, 0.75);
    if (hollow) disc(theme.background, -0.75);
  }

  /** An arrowhead at the last point, pointing the way that the points were going. */
  arrowhead(points, { colour = this.theme.primary, size = 8 } = {}) {
    const [x, y] = this.toScreen(points.at(-1));
    const away = (point) => this.toScreen(point).map((at, axis) => [x, y][axis] - at);
    const from = points.findLast((point) => Math.hypot(...away(point)) > 5);
    if (!from) return;
    const [across, down] = away(from);
    const heading = Math.atan2(down, across);
    const { pen } = this;
    const reach = size * this.theme.scale;
    pen.fillStyle = colour;
    pen.beginPath();
    for (const turn of [0, 2.3, -2.3]) {
      pen.lineTo(x + reach * Math.cos(heading + turn), y + reach * Math.sin(heading + turn));
    }
    pen.fill();
  }

  /** Marks where a path starts and ends. */
  ends(points, colour = this.theme.text) {
    this.dot(points[0], { colour, radius: 4.5 });
    this.arrowhead(points, { colour, size: 9 });
  }

  /** Fills a loop, coloured by which way it winds round each place and darker for each turn. */
  shade(loop, sign) {
    const { pen } = this;
    const ratio = devicePixelRatio;
    const corners = loop.map((point) => this.toScreen(point).map((at) => at * ratio));
    const rows = Array.from({ length: this.canvas.height }, () => []);
    corners.forEach(([x0, y0], n) => {
      const [x1, y1] = corners[(n + 1) % corners.length];
      const last = Math.min(Math.max(y0, y1), rows.length);
      for (let row = Math.max(Math.ceil(Math.min(y0, y1)), 0); row < last; row++) {
        rows[row].push([Math.round(x0 + ((row - y0) / (y1 - y0)) * (x1 - x0)), Math.sign(y1 - y0)]);
      }
    });
    pen.save();
    pen.resetTransform();
    rows.forEach((crossings, row) => {
      let turns = 0;
      crossings
        .sort(([a], [b]) => a - b)
        .forEach(([x, change], n) => {
          turns += change * sign;
          if (!turns) return;
          pen.fillStyle = turns > 0 ? POSITIVE : NEGATIVE;
          pen.globalAlpha = 1 - 0.72 ** Math.abs(turns);
          pen.fillRect(x, row, crossings[n + 1][0] - x, 1);
        });
    });
    pen.restore();
  }
}
