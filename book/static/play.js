// Draws the pictures of "Play with the space", from the data that playing.py puts in the page.
addEventListener("DOMContentLoaded", () => {
  const html = (name, properties, ...children) => {
    const node = Object.assign(document.createElement(name), properties);
    node.append(...children);
    return node;
  };
  const svg = (name, attributes, ...children) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    node.append(...children);
    return node;
  };
  const SCALE = 800;
  const RIM = Math.tanh(1 / 2); // where fonts lie on the disk
  const polar = (r, degrees) => [Math.cos, Math.sin].map((f) => r * f((degrees * Math.PI) / 180));
  const path = (points, kind) =>
    svg("path", {
      class: kind,
      d: `M${points.map(([x, y]) => [x * SCALE, -y * SCALE]).join("L")}`,
    });
  const arc = (to) => Array.from({ length: 41 }, (_, i) => polar(RIM, (to * i) / 40));
  const mark = (x, text, dy, kind = "") =>
    svg("g", { class: kind }, svg("circle", { cx: x, r: 4 }), svg("text", { x, y: dy }, text));

  function drawCone(item) {
    const tallest = Math.max(...item.counts);
    const bars = item.counts.map((count, degrees) => {
      const ends = [RIM, RIM + 0.16 * Math.sqrt(count / tallest)].map((r) =>
        polar(r, degrees + 0.5),
      );
      return path(ends, degrees + 0.5 < item.edge ? "bar inside" : "bar");
    });
    return [
      path([...item.wall, ...arc(item.edge).reverse()], "cone"),
      path([[0, 0], ...arc(40)], "guide"),
      ...bars,
      mark(0, "origin", 22),
      mark(item.wall[0][0] * SCALE, `${item.name}, half-aperture ${item.aperture}°`, 22, "inside"),
      svg("text", { x: RIM * SCALE, y: 22 }, "fonts"),
    ];
  }

  function drawWalk(item, along) {
    const ticks = item.stops.map((stop) =>
      svg("path", { class: "guide", d: `M${stop.along * 480},-8v16` }),
    );
    return [
      svg("path", { class: "guide", d: "M0,0H480" }),
      ...ticks,
      mark(0, "origin", 24),
      mark(480, "font", 24),
      mark(along * 480, "", 0, "inside"),
    ];
  }

  for (const root of document.querySelectorAll(".play")) {
    const { items, pictures } = JSON.parse(root.firstChild.textContent);
    const isCones = root.classList.contains("cones");
    const choice = html(
      "select",
      { ariaLabel: isCones ? "Tag" : "Font" },
      ...items.map((x) => new Option(x.name, x.name, x.first, x.first)),
    );
    const slider = html("input", {
      type: "range",
      max: isCones ? items.length - 1 : 100,
      value: 0,
    });
    slider.ariaLabel = isCones ? "From broad to specific" : "From the origin to the font";
    const picture = svg("svg", {
      viewBox: isCones ? "-30 -285 560 320" : "-30 -15 560 50",
      role: "img",
      "aria-label": "Position in the space",
    });
    const [target, caption, fonts] = ["target", "caption", "fonts"].map((className) =>
      html("div", { className }),
    );
    const specimen = (name) => html("div", {}, html("img", { src: pictures[name], alt: "" }), name);
    caption.ariaLive = "polite";

    const draw = () => {
      const item = items[choice.selectedIndex];
      const place = isCones
        ? item
        : item.stops.findLast((stop) => stop.along <= slider.value / 100);
      if (isCones) slider.value = choice.selectedIndex;
      else target.replaceChildren(specimen(item.name));
      picture.replaceChildren(...(isCones ? drawCone(item) : drawWalk(item, slider.value / 100)));
      caption.replaceChildren(html("b", {}, place.name), html("br", {}), place.about);
      fonts.replaceChildren(...place.fonts.map(specimen));
    };
    choice.oninput = draw;
    slider.oninput = () => {
      if (isCones) choice.selectedIndex = slider.value;
      draw();
    };
    root.append(
      html("div", { className: "controls" }, choice, slider),
      target,
      picture,
      caption,
      fonts,
    );
    draw();
  }
});
