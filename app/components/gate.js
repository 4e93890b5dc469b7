// Keeps one report in flight. Sending every pointer move makes Streamlit restart its run for each,
// and then no run ever finishes.

const PATIENCE_MS = 700;
const MOST_PATIENCE_MS = 8000;

/** `onTimeout` is called when a report has gone unanswered. */
export function gate(send, onTimeout = () => {}) {
  let waiting, timeout;

  function sendNext(patience) {
    timeout = void clearTimeout(timeout);
    if (!waiting) return;
    send(waiting);
    waiting = undefined;
    timeout = setTimeout(() => {
      onTimeout();
      // The server may only be slow, and then must be given the time to finish.
      sendNext(Math.min(2 * patience, MOST_PATIENCE_MS));
    }, patience);
  }

  return {
    /** Call when the last report has been answered. */
    open: () => sendNext(PATIENCE_MS),
    close: () => clearTimeout(timeout),
    offer(value) {
      waiting = value;
      if (!timeout) sendNext(PATIENCE_MS);
    },
  };
}
