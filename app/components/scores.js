// Scores with their intervals, on one scale. The first is the one on trial.

export default function (root) {
  const table = root.appendChild(document.createElement("table"));
  const caption = table.createCaption();
  return {
    update({ rows, about }) {
      caption.textContent = about;
      const least = Math.min(...rows.map((row) => row.low));
      const span = Math.max(...rows.map((row) => row.high)) - least || 1;
      const place = (value) => `${(100 * (value - least)) / span}%`;
      while (table.rows.length > rows.length) table.deleteRow(-1);
      rows.forEach(({ name, text, title, low, value, high }, n) => {
        const row = table.rows[n] ?? table.insertRow();
        row.innerHTML ||= "<th scope=row></th><td></td><td><span><i></i><b></b></span></td>";
        [row.title, row.cells[0].textContent, row.cells[1].textContent] = [title, name, text];
        const [interval, dot] = row.querySelectorAll("i, b");
        Object.assign(interval.style, { left: place(low), width: place(least + high - low) });
        dot.style.left = place(value);
      });
    },
  };
}
