// Keeps the address bar showing Python's settings, without adding to the history.
// After Back or Forward, or when the server has forgotten us, the address bar is the one to believe.

const APP = new URL("..", import.meta.url);

const here = () => location.pathname + location.search;
let written, session;
let believed = false;
let asked = 0;

addEventListener("popstate", () => {
  believed ||= here() !== written;
});

export default function (_root, report) {
  return {
    update({ page, path, query, heard, session: current }) {
      if (session !== current) [believed, session, asked] = [session !== undefined, current, heard];
      const bare = (url) => url.pathname.replace(/\/$/, "");
      if (bare(new URL(path, APP)) !== bare(location)) return;
      const all = [...new URLSearchParams(location.search)];
      const ours = all.filter(([name]) => !name.startsWith("embed"));
      if (believed && `${new URLSearchParams(ours)}` !== `${new URLSearchParams(query)}`) {
        report({ page, settings: Object.fromEntries(ours), number: ++asked });
      }
      believed = false;
      if (heard < asked) return;
      const embedding = new URLSearchParams(all.filter((pair) => !ours.includes(pair)));
      const search = [query, `${embedding}`].filter(Boolean).join("&");
      written = location.pathname + (search && `?${search}`);
      if (written !== here()) history.replaceState(history.state, "", written);
    },
  };
}
