// The one script that Streamlit is given. It loads a view from /components and keeps it alive.
// A view is `(root, report) => ({ update(props), destroy() })`.

export default function ({ parentElement: parent, data, setStateValue }) {
  const { view, props } = JSON.parse(new TextDecoder().decode(data));
  parent.send = setStateValue;
  const load = (name) => import(`${location.origin}/components/${name}.js`);
  parent.view ??= Promise.all([load(view), load("history")]).then(async ([module]) => {
    const root = parent.appendChild(document.createElement("div"));
    root.className = `sc-view sc-${view}`;
    // The stamp makes a repeated gesture count as a change.
    const report = (value) => parent.send("report", { value, stamp: performance.now() });
    return { root, ...(await module.default(root, report)) };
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
