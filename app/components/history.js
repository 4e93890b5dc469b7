// Streamlit adds a history entry for every change of a setting, which would make Back useless.
// Only a change of page earns one.

const { pushState, replaceState } = History.prototype;

history.pushState = (state, title, url) => {
  const samePage = new URL(url, location).pathname === location.pathname;
  (samePage ? replaceState : pushState).call(history, state, title, url);
};
