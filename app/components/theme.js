// The page's colours and type size, for views that cannot use CSS.

const BASE_FONT_SIZE = 15;

export function themeOf(element) {
  const style = getComputedStyle(element);
  const read = (name) => style.getPropertyValue(`--st-${name}`).trim();
  return {
    text: read("text-color"),
    primary: read("primary-color"),
    background: read("background-color"),
    grid: "rgba(128, 136, 152, 0.2)",
    muted: "rgb(128, 136, 152)",
    font: read("font"),
    // Above 1 with the projector setting.
    scale: parseFloat(getComputedStyle(document.documentElement).fontSize) / BASE_FONT_SIZE,
  };
}

/** Calls `redraw` when the element's size changes, as it also does with the type size. */
export function onRestyle(element, redraw) {
  const observer = new ResizeObserver(() => redraw());
  observer.observe(element);
  return () => observer.disconnect();
}
