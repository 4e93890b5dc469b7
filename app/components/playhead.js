// Where the scrubber stands. The views on a page share it, so playing needs no round trip.

import { onRestyle } from "./theme.js";

const followers = new Set();

/** Null at the end of the path; otherwise { stop, frame, time }. */
export let playhead = null;

export function movePlayhead(to) {
  if (to === playhead) return;
  playhead = to;
  for (const follow of followers) follow();
}

/** A view that draws its latest props whenever they, its size or the playhead change. */
export function following(root, draw) {
  let props, drawnSize;
  const size = () => `${root.clientWidth} ${root.clientHeight}`;
  function redraw() {
    drawnSize = size();
    if (props && root.clientWidth) draw(props);
  }
  const stop = onRestyle(root, () => size() === drawnSize || redraw());
  followers.add(redraw);
  return {
    redraw,
    update(next) {
      props = next;
      redraw();
    },
    destroy() {
      stop();
      followers.delete(redraw);
    },
  };
}
