// Keeps one report in flight. Sending every pointer move makes Streamlit restart its run for each,
// and then no run ever finishes.

const PATIENCE_MS = 700;

export function gate(send) {
  let waiting, timeout;

  function open() {
    timeout = void clearTimeout(timeout);
    if (!waiting) return;
    send(waiting);
    waiting = undefined;
    timeout = setTimeout(open, PATIENCE_MS);
  }

  return {
    /** Call when the last report has been answered. */
    open,
    offer(value) {
      waiting = value;
      if (!timeout) open();
    },
  };
}
