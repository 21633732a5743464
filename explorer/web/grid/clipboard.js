// Copying, cutting and pasting ranges of the grid, as tab-separated text. Python splits and reads what is pasted.

import { copyComing } from "../clipboard.js";
import { setText } from "../dom.js";

const quoted = (text) => (/[\t\n\r]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** A range as tab-separated text, or undefined if some of it has not been fetched. */
export function rangeText(table, { top, bottom, left, right }) {
  const lines = [];
  for (let row = top; row <= bottom; row++) {
    const texts = Array.from({ length: right - left + 1 }, (_, at) => table.cell(row, left + at).text);
    if (texts.includes(undefined)) return undefined;
    lines.push(texts.map(quoted).join("\t"));
  }
  return lines.join("\n");
}

export class GridClipboard {
  constructor(grid) {
    this.grid = grid;
    const { input } = grid.view;
    input.oncopy = input.oncut = (event) => {
      if (grid.mode) return;
      event.preventDefault();
      this.copied = rangeText(grid.table, grid.selection);
      if (this.copied === undefined) return this.copy(event.type === "cut");
      event.clipboardData.setData("text/plain", `${this.copied}\n`);
      if (event.type === "cut") grid.fill("");
    };
    input.onpaste = (event) => {
      const text = event.clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
      const cells = text.replace(/\n$/, "");
      const single = !/[\t\r\n]/.test(cells);
      if (single && grid.mode) return;
      event.preventDefault();
      // What was copied here has decimal points, so there is nothing to ask about it.
      if (!single) grid.paste(text, cells === this.copied ? "." : null);
      else if (text) grid.fill(cells.trim());
    };
  }

  /** Copies for the Copy button, or once a range has been fetched. A range that had to be fetched is not cut. */
  async copy(cut) {
    const [{ table, selection }, { status }] = [this.grid, this.grid.tools];
    const { top, bottom, left, right } = selection;
    const most = table.snapshot.most_cells;
    if ((bottom - Math.max(top, 0) + 1) * (right - left + 1) > most) {
      return setText(status, `Over ${most.toLocaleString("en")} cells: use Download.`);
    }
    const text = async () => {
      this.copied = rangeText(table, selection) ?? rangeText(await this.grid.fetch(selection), selection);
      if (this.copied === undefined || this.grid.table.tag !== table.tag) throw new Error("The table has changed.");
      return `${this.copied}\n`;
    };
    try {
      setText(status, "Copying…");
      await copyComing(text());
      setText(status, cut ? "Copied, but not cleared." : "Copied.");
    } catch {
      setText(status, "Not copied: use Download.");
    }
  }
}
