// A mark for each step of the class. Page Down and Page Up, which a clicker sends, move along them.

const MOVES = { PageDown: 1, PageUp: -1 };
// A change of page takes this view away for a moment, and a press may come in between.
const GAP_MS = 3000;

let shown, count, send, wanted;
let lastSeen = -Infinity;

function ask(step) {
  if (step < 1 || step > count || step === (wanted ?? shown)) return;
  wanted = step;
  send?.({ from: shown, to: step });
}

// It is heard first, because a slider with the focus would take these keys for itself.
addEventListener(
  "keydown",
  (event) => {
    const move = MOVES[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!send && performance.now() - lastSeen > GAP_MS) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) ask((wanted ?? shown) + move);
  },
  { capture: true },
);

export default function (root, report) {
  if (!send && performance.now() - lastSeen > GAP_MS) wanted = undefined;
  send = report;
  return {
    update({ step, points }) {
      [shown, count] = [step, points.length];
      if (wanted === step) wanted = undefined;
      if (wanted) report({ from: step, to: wanted });
      const marks = points.map((point, n) => {
        const mark = Object.assign(document.createElement("button"), {
          title: `${n + 1}. ${point}`,
          tabIndex: -1,
        });
        mark.classList.toggle("done", n < step);
        mark.ariaCurrent = n + 1 === step ? "step" : null;
        mark.onclick = () => ask(n + 1);
        return mark;
      });
      root.replaceChildren(...marks);
    },
    destroy() {
      if (send === report) [send, lastSeen] = [undefined, performance.now()];
    },
  };
}
