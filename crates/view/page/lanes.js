// Paints the timeline: the ruler, and each actor's lanes.

import { pen } from "#page/dom.js";
import { theme } from "#page/palette.js";
import { isRequest } from "#page/player.js";
import { lastAtMost } from "#page/track.js";

/**
 * @import { Actor, Mark, State, Story } from "#page/film.js"
 * @typedef {{ actor: Actor, top: number, open: boolean }} Row
 * @typedef {{ start: number, end: number, x: (time: number) => number, time: (x: number) => number }} Axis
 */

/** The width of the names, and the height of the ruler, in pixels. */
export const GUTTER = 150;
export const RULER = 22;

/** Where each lane of a row lies, in pixels from its top. A closed row has no room for stances or hooks. */
const OPEN = { height: 62, inputs: 10, nodes: [18, 18], stances: [37, 12], events: 55 };
const CLOSED = { height: 25, inputs: 5, nodes: [9, 15], stances: null, events: null };

/** @param {{ open: boolean }} row */
export const layout = ({ open }) => (open ? OPEN : CLOSED);

/**
 * The height of a mark's centre, or null if its row does not show it.
 * @param {Row} row
 * @param {Mark} mark
 */
export function markLevel(row, mark) {
  const level = isRequest(mark) ? layout(row).inputs : layout(row).events;
  return level === null ? null : row.top + level;
}

/**
 * The places of the marks from one time to another.
 * @param {Actor} actor
 * @param {number} start
 * @param {number} end
 */
export function* marksBetween({ markTimes }, start, end) {
  for (let at = lastAtMost(markTimes, start - 1e-6) + 1; markTimes[at] <= end; at++) yield at;
}

export class Lanes {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Story} story
   * @param {Axis} axis
   */
  constructor(canvas, story, axis) {
    this.canvas = canvas;
    this.pen = pen(canvas);
    this.story = story;
    this.axis = axis;
  }

  /**
   * @param {Row[]} rows Those in sight.
   * @param {Actor} selected
   */
  paint(rows, selected) {
    const { canvas, pen } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textBaseline = "middle";
    for (const row of rows) {
      if (row.actor === selected) this.box(theme("raised"), 0, row.top, width, layout(row).height);
      this.box(theme("rule"), 0, row.top, width, 1);
      this.paintName(row);
      pen.font = `11px ${theme("font")}`;
      this.paintNodes(row);
      this.paintMarks(row);
      pen.font = `10px ${theme("font")}`;
      this.paintStances(row);
    }
    this.box(theme("panel"), 0, 0, width, RULER);
    this.paintRuler(width);
  }

  /** @type {(colour: string, x: number, y: number, width: number, height: number) => void} */
  box(colour, x, y, width, height) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, height);
  }

  /**
   * Writes as much of `text` as there is room for.
   * @type {(colour: string, text: string, x: number, y: number, room: number) => void}
   */
  write(colour, text, x, y, room) {
    if (room < 12) return;
    const width = this.pen.measureText(text).width;
    const letters = Math.floor((text.length * (room - 8)) / width);
    if (width > room && letters < 4) return;
    this.pen.fillStyle = colour;
    this.pen.fillText(width <= room ? text : `${text.slice(0, letters)}…`, x, y, room);
  }

  /** @param {number} width */
  paintRuler(width) {
    const { start, end, x } = this.axis;
    const least = ((end - start) * 70) / Math.max(width - GUTTER, 1);
    const decade = 10 ** Math.floor(Math.log10(least));
    const gap = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
    const decimals = Math.max(-Math.floor(Math.log10(gap) + 1e-9), 0);
    this.pen.font = `11px ${theme("font")}`;
    for (let count = 0, first = Math.ceil(start / gap); count <= (end - start) / gap; count++) {
      const time = (first + count) * gap;
      this.box(theme("grid"), Math.round(x(time)), RULER - 9, 1, 9);
      this.write(theme("dim"), `${time.toFixed(decimals)} s`, x(time) + 5, 11, width - x(time) - 5);
    }
  }

  /** @param {Row} row */
  paintName(row) {
    const { height, nodes } = layout(row);
    this.box(row.actor.colour, 0, row.top + 1, 3, height - 1);
    this.pen.font = `600 12px ${theme("font")}`;
    this.write(row.actor.colour, row.actor.name, 12, row.top + nodes[0] + nodes[1] / 2, GUTTER - 24);
  }

  /**
   * The spans in sight, in whole pixels. Of those that share a pixel, only one is given.
   * @param {Actor} actor
   * @param {{ times: number[], states: State[] }} spans
   */
  *inSight(actor, { times, states }) {
    const { start, end, x } = this.axis;
    for (let at = Math.max(lastAtMost(times, start), 0); times[at] <= end; at++) {
      const left = Math.round(x(Math.max(times[at], start)));
      const width = Math.round(x(Math.min(times[at + 1] ?? actor.exit, end))) - left;
      if (width > 0) yield { state: states[at], left, width: width > 3 ? width - 1 : width };
    }
  }

  /** @param {Row} row */
  paintNodes(row) {
    const [top, height] = [row.top + layout(row).nodes[0], layout(row).nodes[1]];
    for (const { state, left, width } of this.inSight(row.actor, row.actor.nodes)) {
      const node = this.story.nodes[state.queue[0]];
      if (!node) continue;
      this.box(theme(node.role), left, top, width, height);
      if (node.reversed && width > 4) this.hatch(left, top, width, height);
      const title = this.story.texts[state.title] || node.animation;
      this.write(theme("text"), title, left + 4, top + height / 2 + 0.5, width - 6);
    }
  }

  /** @type {(left: number, top: number, width: number, height: number) => void} */
  hatch(left, top, width, height) {
    const { pen } = this;
    pen.save();
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
    pen.beginPath();
    for (let x = left - height; x < left + width; x += 6) {
      pen.moveTo(x, top);
      pen.lineTo(x + height, top + height);
    }
    Object.assign(pen, { strokeStyle: "#fff4", lineWidth: 1.5 }).stroke();
    pen.restore();
  }

  /** @param {Row} row */
  paintStances(row) {
    const lane = layout(row).stances;
    if (!lane) return;
    for (const { state, left, width } of this.inSight(row.actor, row.actor.stances)) {
      const name = this.story.texts[state.stance];
      if (!name) continue;
      this.box(theme(name === "NonCombat" ? "rule" : "stance"), left, row.top + lane[0], width, lane[1]);
      this.write(theme("dim"), name, left + 4, row.top + lane[0] + lane[1] / 2 + 0.5, width - 6);
    }
  }

  /**
   * Refusals are left to the timeline, which makes buttons of them.
   * @param {Row} row
   */
  paintMarks(row) {
    const { pen, axis } = this;
    const { marks, markTimes } = row.actor;
    const visible = [...marksBetween(row.actor, axis.start, axis.end)];
    const requests = visible.filter((at) => isRequest(marks[at]));
    // In a closed row or a crowd of marks, each is a faint tick, so that their density shows.
    const dense = !row.open || requests.length > (axis.x(axis.end) - GUTTER) / 8;
    /** @type {Record<string, number>} */
    const last = {};
    // Hooks go on top, since each is only a line.
    for (const at of visible.sort((a, b) => Number(marks[a].kind === "hook") - Number(marks[b].kind === "hook"))) {
      const [{ kind }, x, y] = [marks[at], Math.round(axis.x(markTimes[at])), markLevel(row, marks[at])];
      if (y === null || kind === "refusal" || last[kind] === x) continue;
      last[kind] = x;
      pen.fillStyle = theme(kind);
      pen.globalAlpha = dense ? 0.6 : 1;
      pen.beginPath();
      if (dense) pen.rect(x, y - 3, 1, 5);
      else if (kind === "hook") pen.rect(x - 1, y - 4, 2, 8);
      else if (kind === "event") pen.rect(x - 2, y - 2, 4, 4);
      else if (kind === "done") pen.arc(x, y, 2.5, 0, 2 * Math.PI);
      else for (const [right, down] of [[-4, -3], [4, -3], [0, 4]]) pen.lineTo(x + right, y + down);
      pen.fill();
    }
    pen.globalAlpha = 1;
    if (!row.open) return;
    requests.forEach((at, place) => {
      const [x, next] = [axis.x(markTimes[at]), axis.x(markTimes[requests[place + 1]] ?? axis.end)];
      const colour = theme(marks[at].kind === "refusal" ? "refusal" : "dim");
      if (next - x > 56) this.write(colour, this.story.texts[marks[at].text], x + 9, row.top + OPEN.inputs, next - x - 16);
    });
  }
}
