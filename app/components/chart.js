// Draws a Plotly figure in the page's theme, and reports clicks on its points.

// @ts-expect-error: the server finds this in the installed Python package.
import "../plotly/plotly.min.js";
import { onRestyle, themeOf } from "./theme.js";

const Plotly = Reflect.get(window, "Plotly");

// On a touch screen the toolbar would stay open, over the title.
const CAN_HOVER = matchMedia("(hover: hover)").matches;

const CONFIG = {
  displaylogo: false,
  // Listing the buttons leaves out any that would send the figure to an outside service.
  modeBarButtons: [["toImage", "zoom2d", "pan2d", "resetViews"]],
  toImageButtonOptions: { filename: "sigcore", scale: 2 },
};

function template({ text, grid, background, font, scale }) {
  const lines = { gridcolor: grid, zerolinecolor: grid, linecolor: grid };
  const title = { standoff: 6, font: { size: 13.5 * scale } };
  const axis = { ...lines, automargin: true, zerolinewidth: 2, title };
  // WebGL ignores the transparency of grid lines.
  const solid = "#8a92a0";
  const wall = { gridcolor: solid, zerolinecolor: solid, showbackground: false, nticks: 5 };
  return {
    data: { heatmap: [{ textfont: { color: text } }] },
    layout: {
      font: { family: font, color: text, size: 13 * scale },
      paper_bgcolor: background,
      plot_bgcolor: background,
      hoverlabel: { bgcolor: background, font: { color: text } },
      modebar: { bgcolor: background, color: "gray", activecolor: text },
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
    },
  };
}

function enlarged(trace, scale) {
  if (scale === 1 || !(trace.type ?? "scatter").startsWith("scatter")) return trace;
  return { ...trace, line: { ...trace.line, width: (trace.line?.width ?? 2) * scale ** 2 } };
}

export default function (root, report) {
  let props, drawn, listening;

  async function draw() {
    const [width, height] = [root.clientWidth, root.clientHeight];
    const theme = themeOf(root);
    const wanted = JSON.stringify([props, theme, width, height]);
    if (!props || !width || wanted === drawn) return;
    drawn = wanted;
    // Plotly writes into what it is given, so it gets the copy.
    const { data, layout } = JSON.parse(wanted)[0].figure;
    const traces = data.map((trace) => enlarged(trace, theme.scale));
    root.ariaLabel = props.label;
    const sized = { uirevision: true, ...layout, template: template(theme), width, height };
    await Plotly.react(root, traces, sized, {
      ...CONFIG,
      displayModeBar: props.toolbar && CAN_HOVER && "hover",
    });
    if (props.saveable) root.append(save);
    if (listening) return;
    listening = true;
    root.on("plotly_click", ({ points: [point] }) => {
      if (props.clickable && point.customdata !== undefined) report(point.customdata);
    });
  }

  const save = Object.assign(document.createElement("button"), { textContent: "Save as PNG" });
  save.onclick = () =>
    Plotly.downloadImage(root, { ...CONFIG.toImageButtonOptions, width: 800, height: 560 });
  root.role = "figure";
  const stop = onRestyle(root, draw);
  return {
    update(next) {
      props = next;
      draw();
    },
    destroy() {
      stop();
      Plotly.purge(root);
    },
  };
}
