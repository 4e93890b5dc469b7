// Draws each figure of the report, as a still picture.

for (const place of document.querySelectorAll("[data-figure]")) {
  const { data, layout } = JSON.parse(place.dataset.figure);
  const { fontFamily, color } = getComputedStyle(place);
  const font = { family: fontFamily, color, size: 12 };
  Plotly.newPlot(place, data, { ...layout, font }, { staticPlot: true });
}
