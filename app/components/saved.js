// The browser's copy of a value that saved.py also holds. It is sent until Python has it, so it
// outlasts a reload, a cut connection and a restart of the server.

import { gate } from "./gate.js";

/** `onDelay` is told whether Python is overdue with its answer. */
export function savedValue(report, onDelay = (_overdue) => {}) {
  let key, copy, sent, inFlight, server;
  const reports = gate(
    () => {
      [sent, inFlight] = [copy.revision, true];
      report(copy);
    },
    () => {
      onDelay(true);
      reports.offer(copy);
    },
  );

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
      reports.offer(copy);
    },
    /** Takes Python's copy if it is the later one, and otherwise sends ours. */
    receive({ name, value, revision, session, asking = false }) {
      key = `sigcore ${name}`;
      copy ??= JSON.parse(sessionStorage.getItem(key)) ?? { value, revision };
      if (revision > copy.revision) store({ value, revision });
      // An answer to an earlier report means nothing while a later one is in flight.
      if (inFlight && revision < sent && session === server) return;
      server = session;
      inFlight = false;
      onDelay(false);
      reports.open();
      if (!inFlight && (asking || revision < copy.revision)) reports.offer(copy);
    },
    stop: reports.close,
  };
}

export default function (_root, report) {
  const saved = savedValue(report);
  return { update: saved.receive, destroy: saved.stop };
}
