const [LINE, LONGEST_NAME, MOST_TRIED] = [16, 32, 600];

/** Draws marks {frame, x, y, r}, with as many of their names as have room. A new frame is a diamond. */
export function paint(canvas, marks, { selected, hovered, found }) {
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(width / 2, height / 2);
  const style = getComputedStyle(canvas);
  const [known, novel, ink, muted, paper] = ["--accent", "--new", "--ink", "--muted", "--card"].map((name) => style.getPropertyValue(name));

  const isFound = (mark) => !found || found.has(mark.frame.id);
  for (const mark of marks) {
    pen.globalAlpha = isFound(mark) ? (found ? 0.9 : 0.6) : 0.25;
    pen.fillStyle = mark.frame.new ? novel : known;
    outline(pen, mark, found && isFound(mark) ? 2 : 0);
    pen.fill();
  }

  const singled = marks.filter(({ frame }) => frame.id === selected || frame.id === hovered);
  Object.assign(pen, { globalAlpha: 1, strokeStyle: ink, lineWidth: 2 });
  for (const mark of singled) {
    outline(pen, mark, 3);
    pen.stroke();
  }

  Object.assign(pen, { strokeStyle: paper, lineWidth: 3.5, lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  const taken = singled.map((mark) => ({ mark, x: mark.x, y: mark.y, half: mark.r })); // no name may hide them
  for (const mark of [...singled, ...marks.toSorted((a, b) => isFound(b) - isFound(a)).slice(0, MOST_TRIED)]) {
    const isStressed = singled.includes(mark) || (found && isFound(mark));
    pen.font = `${isStressed ? "700 " : ""}12px ${style.fontFamily}`;
    pen.fillStyle = isStressed || !found ? ink : muted;
    const name = shorten(mark.frame.name);
    const box = { x: mark.x, y: mark.y - mark.r - LINE / 2 - (isStressed ? 7 : 2), half: pen.measureText(name).width / 2 + 7 };
    if (Math.abs(box.x) + box.half > width / 2 + 7 && !singled.includes(mark)) continue;
    if (taken.some((other) => other.mark !== mark && Math.abs(other.x - box.x) < other.half + box.half && Math.abs(other.y - box.y) < 1.5 * LINE)) continue;
    taken.push(box);
    pen.strokeText(name, box.x, box.y);
    pen.fillText(name, box.x, box.y);
  }
}

function outline(pen, { frame, x, y, r }, margin) {
  pen.beginPath();
  if (!frame.new) return pen.arc(x, y, r + margin, 0, 2 * Math.PI);
  const reach = 1.3 * (r + margin);
  for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + reach * dx, y + reach * dy);
  pen.closePath();
}

function shorten(name) {
  const points = Array.from(name);
  return points.length > LONGEST_NAME ? `${points.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}
