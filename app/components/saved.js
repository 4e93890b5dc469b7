// The browser's copy of a value that saved.py also holds. It is sent until Python has it, so it
// outlasts a reload, a cut connection and a restart of the server.

const PATIENCE_MS = 700;

/** `onDelay` is told whether Python is overdue with its answer. */
export function savedValue(report, onDelay = (_overdue) => {}) {
  let key, copy, sent, timeout;

  // One report is in flight at a time. Streamlit restarts its run for each, so with a report for
  // every pointer move no run would ever finish.
  function send() {
    sent = copy.revision;
    report(copy);
    timeout = setTimeout(() => {
      onDelay(true);
      send();
    }, PATIENCE_MS);
  }

  function store(next) {
    copy = next;
    try {
      sessionStorage.setItem(key, JSON.stringify(copy));
    } catch {
      // Storage is full or switched off, so the value will not outlast a reload.
    }
  }

  return {
    get value() {
      return copy.value;
    },
    set(value) {
      store({ value, revision: copy.revision + 1 });
      if (!timeout) send();
    },
    /** Takes Python's copy if it is the later one, and otherwise sends ours. */
    receive({ name, value, revision, asking = false }) {
      key = `sigcore ${name}`;
      copy ??= JSON.parse(sessionStorage.getItem(key)) ?? { value, revision };
      if (revision > copy.revision) store({ value, revision });
      if (timeout && revision < sent) return;
      timeout = void clearTimeout(timeout);
      onDelay(false);
      if (asking || revision < copy.revision) send();
    },
    stop: () => clearTimeout(timeout),
  };
}

export default function (_root, report) {
  const saved = savedValue(report);
  return { update: saved.receive, destroy: saved.stop };
}
