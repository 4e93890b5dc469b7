// Terms as a list of bars that follow the playhead. Clicking one reports it.

import { format } from "./plane.js";
import { following, playhead } from "./playhead.js";

function row(term, report) {
  const button = document.createElement("button");
  button.innerHTML = "<b></b><span></span><i><u></u></i><data></data>";
  button.children[0].textContent = term.symbol;
  button.children[1].textContent = button.title = term.name;
  button.dataset.level = term.level;
  button.dataset[term.derived ? "area" : "word"] = term.word;
  button.disabled = !term.key;
  button.onclick = () => report(term.key);
  return button;
}

function valueAtPlayhead(term) {
  if (!playhead || !term.running) return term.value;
  term.values ??= new Float64Array(Uint8Array.from(atob(term.running), (byte) => byte.charCodeAt(0)).buffer);
  return term.values[playhead.stop] ?? term.value;
}

export default function (root, report) {
  let listed = [];
  let revealed;
  return following(root, ({ terms, chosen }) => {
    // The rows that stay are kept, since laying them out again is most of this view's work.
    const list = terms.map((term) => JSON.stringify([term.key, term.name]));
    const parting = list.findIndex((entry, n) => entry !== listed[n]);
    const kept = parting < 0 ? list.length : parting;
    while (root.children.length > kept) root.lastChild.remove();
    root.append(...terms.slice(kept).map((term) => row(term, report)));
    listed = list;
    terms.forEach((term, n) => {
      const button = root.children[n];
      const value = valueAtPlayhead(term);
      const share = value / term.reach || 0;
      button.dataset.value = value;
      button.ariaPressed = term.key === chosen;
      button.classList.toggle("level-start", n > 0 && term.level !== terms[n - 1].level);
      button.classList.toggle("negative", value < 0);
      button.children[2].firstChild.style.transform = `scaleX(${share})`;
      const text = format(Math.abs(value) < term.noise ? 0 : value);
      if (button.lastChild.textContent !== text) button.lastChild.textContent = text;
    });
    // Scrolls only the list, and only when the choice changes, so that it never fights the visitor.
    const pressed = root.querySelector("[aria-pressed=true]");
    if (pressed && pressed !== revealed) {
      const lowest = pressed.offsetTop + 1.5 * pressed.offsetHeight - root.clientHeight;
      root.scrollTop = Math.min(Math.max(root.scrollTop, lowest), pressed.offsetTop);
    }
    revealed = pressed;
  });
}
