// Keeps one report in flight. Sending every pointer move makes Streamlit restart its run for each,
// and then no run ever finishes.

const PATIENCE_MS = 700;

/** `onTimeout` is called when a report has gone unanswered. */
export function gate(send, onTimeout = () => {}) {
  let waiting, timeout;

  function open() {
    timeout = void clearTimeout(timeout);
    if (!waiting) return;
    send(waiting);
    waiting = undefined;
    timeout = setTimeout(() => {
      onTimeout();
      open();
    }, PATIENCE_MS);
  }

  return {
    /** Call when the last report has been answered. */
    open,
    close: () => clearTimeout(timeout),
    offer(value) {
      waiting = value;
      if (!timeout) open();
    },
  };
}
