// The one script that Streamlit is given. It loads a view from this folder and keeps it alive.
// A view is `(root, report) => ({ update(props), destroy() })`.

// Every page's address is one step below the app's, whatever a proxy has put before that.
const APP = new URL(".", location.href);
const RETRY_MS = 1000;

/** Asks until the script comes, since the connection may be cut just as a view is first shown. */
const load = (view) =>
  import(`${APP}components/${view}.js`).catch((error) => {
    console.warn(error);
    return new Promise((again) => setTimeout(again, RETRY_MS)).then(() => load(view));
  });

export default function ({ parentElement: parent, data, setStateValue }) {
  const { view, props } = JSON.parse(new TextDecoder().decode(data));
  parent.send = setStateValue;
  parent.view ??= load(view).then((module) => {
    const root = parent.appendChild(document.createElement("div"));
    root.className = `sc-view sc-${view}`;
    // The stamp makes a repeated gesture count as a change.
    const report = (value) => parent.send("report", { value, stamp: performance.now() });
    return { root, ...module.default(root, report) };
  });
  parent.view.then((mounted) => mounted.update(props));

  return () => {
    parent.view?.then((mounted) => {
      mounted.destroy?.();
      mounted.root.remove();
    });
    delete parent.view;
  };
}
