/* exported Board */

const CELL = 100;
const SYMBOLS = "123456789ABCDEFG";
/** With more arrows than this, they are drawn fainter so that the digits stay readable. */
const MANY_LINKS = 16;

const markKey = ({ row, column, digit }) => `${row},${column},${digit}`;

/** Draws positions into an SVG element. Rows, columns and digits count from 1. */
class Board {
  constructor(svg, size, clues) {
    this.svg = svg;
    this.side = size;
    this.boxHeight = Math.floor(Math.sqrt(this.side));
    this.boxWidth = this.side / this.boxHeight;
    this.clues = clues;
    this.pitch = (CELL * 0.9) / Math.max(this.boxWidth, 3);
    this.margin = Math.min(this.side * 4.6, 44);
    const extent = this.side * CELL + this.margin + 4;
    svg.setAttribute("viewBox", `${-this.margin} ${-this.margin} ${extent} ${extent}`);
  }

  /**
   * `tints` are [cell, class] pairs, `roles` maps the keys of marks to classes, and each of
   * `chains` is a list of claims to join with arrows. Neighbours of one sign are a group.
   */
  draw({ grid, candidates }, { tints, roles, chains }) {
    this.svg.replaceChildren();
    for (const [{ row, column }, name] of tints) {
      const [x, y] = [(column - 1) * CELL, (row - 1) * CELL];
      this.add("rect", { x, y, width: CELL, height: CELL, class: name });
    }
    this.drawRules();
    this.drawLinks(chains);
    this.cells().forEach((cell, index) => {
      if (grid[index] === ".") {
        for (const symbol of candidates[index]) this.drawCandidate(cell, symbol, roles);
      } else {
        const centre = [(cell.column - 0.5) * CELL, (cell.row - 0.5) * CELL];
        this.write(grid[index], centre, 60, this.clues[index] === "." ? "deduced" : "clue");
      }
    });
  }

  /** Where the board is larger than its frame, scrolls to what the step changes. */
  reveal() {
    const target = this.svg.querySelector(".placed, .gone, .fault")?.getBoundingClientRect();
    if (!target) return;
    const frame = this.svg.parentElement;
    const { x, y, width, height } = frame.getBoundingClientRect();
    frame.scrollBy(target.x - x - width / 2, target.y - y - height / 2);
  }

  /** Every cell in reading order, with the number of its house of each kind. */
  cells() {
    return Array.from({ length: this.side ** 2 }, (_, index) => {
      const [row, column] = [Math.floor(index / this.side), index % this.side];
      const box = row - (row % this.boxHeight) + Math.floor(column / this.boxWidth);
      return { row: row + 1, column: column + 1, box: box + 1 };
    });
  }

  drawRules() {
    const end = this.side * CELL;
    const paths = { thin: "", thick: "" };
    for (let index = 0; index <= this.side; index++) {
      paths[index % this.boxHeight ? "thin" : "thick"] += `M0 ${index * CELL}H${end}`;
      paths[index % this.boxWidth ? "thin" : "thick"] += `M${index * CELL} 0V${end}`;
    }
    for (const [name, d] of Object.entries(paths)) this.add("path", { d, class: name });
    for (let number = 1; number <= this.side; number++) {
      const centre = [(number - 0.5) * CELL, -this.margin * 0.55];
      this.write(number, centre, this.margin * 0.6, "label");
      this.write(number, centre.reverse(), this.margin * 0.6, "label");
    }
  }

  drawCandidate(cell, symbol, roles) {
    const mark = { ...cell, digit: SYMBOLS.indexOf(symbol) + 1 };
    const role = roles.get(markKey(mark));
    const [cx, cy] = this.centreOf(mark);
    if (role) this.add("circle", { cx, cy, r: this.pitch * 0.52, class: role });
    this.write(symbol, [cx, cy], this.pitch * 0.8, role ?? "candidate");
  }

  drawLinks(chains) {
    const shape = { viewBox: "0 0 10 10", refX: 7, refY: 5, markerWidth: 14, markerHeight: 14 };
    const head = this.add("marker", { id: "head", orient: "auto", markerUnits: "userSpaceOnUse", ...shape });
    this.add("path", { d: "M0 0.5L10 5L0 9.5Z" }, head);

    const links = new Map();
    const bands = new Set();
    for (const chain of chains) {
      chain.slice(1).forEach((to, index) => {
        const from = chain[index];
        if (from.on === to.on) bands.add(`M${this.centreOf(from)}L${this.centreOf(to)}`);
        else links.set(this.arc(from, to), to.on);
      });
    }
    for (const d of bands) this.add("path", { d, class: "group" });
    links.delete(null);
    const group = this.add("g", { class: links.size > MANY_LINKS ? "crowded" : "" });
    for (const [d, strong] of links) {
      this.add("path", { d, class: `link ${strong ? "strong" : "weak"}` }, group);
    }
  }

  /** A bowed path between the rims of two candidates, or null if the two touch. */
  arc(from, to) {
    const [start, end] = [this.centreOf(from), this.centreOf(to)];
    const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    const length = Math.hypot(dx, dy);
    if (length < this.pitch * 1.6) return null;
    const bow = Math.min(0.2, 42 / length);
    const control = [start[0] + dx / 2 + dy * bow, start[1] + dy / 2 - dx * bow];
    const rim = ([x, y], radius) => {
      const share = radius / Math.hypot(control[0] - x, control[1] - y);
      return [x + (control[0] - x) * share, y + (control[1] - y) * share];
    };
    return `M${rim(start, this.pitch * 0.52)}Q${control} ${rim(end, this.pitch * 0.52 + 4)}`;
  }

  centreOf({ row, column, digit }) {
    const across = ((digit - 1) % this.boxWidth) - (this.boxWidth - 1) / 2;
    const down = Math.floor((digit - 1) / this.boxWidth) - (this.boxHeight - 1) / 2;
    return [(column - 0.5) * CELL + across * this.pitch, (row - 0.5) * CELL + down * this.pitch];
  }

  write(text, [x, y], size, name) {
    this.add("text", { x, y: y + size * 0.35, "font-size": size, class: name }).textContent = text;
  }

  add(tag, attributes, parent = this.svg) {
    const element = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return parent.appendChild(element);
  }
}
