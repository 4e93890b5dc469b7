// Play and scrub: moves the playhead through the stops that Python has computed.

import { format } from "./plane.js";
import { movePlayhead } from "./playhead.js";

const SECONDS_TO_PLAY = 5;

export default function (root) {
  root.innerHTML = `<button type="button">Play</button>
    <input type="range" min="0" aria-label="Position along the path" data-testid="scrubber">
    <span></span>`;
  const [button, slider, clock] = root.children;
  let props, animation;

  function show(stop) {
    slider.value = stop;
    const time = props.times[stop];
    const [count, { name }] = [format(time / props.unit.size), props.unit];
    clock.textContent = name === "time" ? `time ${count}` : `${count} ${name}`;
    movePlayhead(stop < slider.max ? { stop, frame: props.frames[stop], time } : null);
  }

  function pause() {
    animation = void cancelAnimationFrame(animation);
    button.textContent = "Play";
  }

  function play() {
    const [from, began] = [slider.value % slider.max || 0, performance.now()];
    button.textContent = "Pause";
    (function advance() {
      const stop = from + ((performance.now() - began) / 1000 / SECONDS_TO_PLAY) * slider.max;
      show(Math.min(Math.floor(stop), slider.max));
      if (stop < slider.max) animation = requestAnimationFrame(advance);
      else pause();
    })();
  }

  button.onclick = () => (animation ? pause() : play());
  slider.oninput = () => {
    pause();
    show(+slider.value);
  };

  return {
    update(next) {
      if (next.digest === props?.digest) return;
      props = next;
      pause();
      slider.max = props.frames.length - 1;
      show(+slider.max);
    },
    destroy() {
      pause();
      movePlayhead(null);
    },
  };
}
