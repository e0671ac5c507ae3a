// Paints the timeline: the ruler, and each actor's lanes.

import { pen } from "#page/dom.js";
import { isNotable, isRequest, isVerdict, marksBetween, ranked } from "#page/marks.js";
import { theme } from "#page/palette.js";
import { RULER, clusters, layout, markLevel } from "#page/rows.js";
import { lastAtMost } from "#page/track.js";

/**
 * @import { Actor, Film, Mark, State } from "#page/film.js"
 * @import { Axis, Row } from "#page/rows.js"
 */

const UPWARDS = [[-4, 3], [4, 3], [0, -4]];
/** @type {Partial<Record<Mark["kind"], number[][]>>} The corners of each kind's symbol. */
const SYMBOLS = {
  input: [[-4, -3], [4, -3], [0, 4]],
  sent: UPWARDS,
  excused: UPWARDS,
  mismatch: [[-5.5, 4], [5.5, 4], [0, -6]],
  hit: [[0, -6], [5.5, 0], [0, 6], [-5.5, 0]],
  hook: [[-1, -4], [1, -4], [1, 4], [-1, 4]],
  event: [[-2, -2], [2, -2], [2, 2], [-2, 2]],
};

export class Lanes {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Film} film
   * @param {Axis} axis
   */
  constructor(canvas, film, axis) {
    this.canvas = canvas;
    this.pen = pen(canvas);
    this.film = film;
    this.story = film.story;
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
      this.paintVerdicts(row);
      this.paintMarks(row);
      if (row.open) this.nameRequests(row);
      pen.font = `10px ${theme("font")}`;
      this.paintStances(row);
    }
    this.box(theme("panel"), 0, 0, width, RULER);
    this.paintRuler(width);
    this.paintOverview();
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
    const { start, end, gutter, x } = this.axis;
    const { epoch } = this.film;
    const least = ((end - start) * 70) / Math.max(width - gutter, 1);
    const decade = 10 ** Math.floor(Math.log10(least));
    const gap = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
    const decimals = Math.max(-Math.floor(Math.log10(gap) + 1e-9), 0);
    this.pen.font = `11px ${theme("font")}`;
    if (epoch) this.write(theme("dim"), String(epoch), 8, RULER - 10, gutter - 10);
    for (let tick = Math.ceil((start - epoch) / gap); tick * gap <= end - epoch; tick++) {
      const left = x(epoch + tick * gap);
      this.box(theme("grid"), Math.round(left), RULER - 9, 1, 9);
      this.write(theme("dim"), `${epoch ? "+" : ""}${(tick * gap).toFixed(decimals)} s`, left + 5, RULER - 10, width - left - 5);
    }
  }

  /** A strip that shows which share of the whole is in sight, unless all is. */
  paintOverview() {
    const { axis, film } = this;
    const share = (axis.end - axis.start) / (film.end - film.start);
    if (share > 0.999) return;
    const width = axis.x(axis.end) - axis.gutter;
    this.box(theme("rule"), axis.gutter, 1, width, 4);
    this.box(theme("dim"), axis.gutter + (width * (axis.start - film.start)) / (film.end - film.start), 1, Math.max(width * share, 4), 4);
  }

  /** @param {Row} row */
  paintName(row) {
    const { height, nodes, messages, verdicts } = layout(row);
    this.box(row.actor.colour, 0, row.top + 1, 3, height - 1);
    this.pen.font = `600 12px ${theme("font")}`;
    this.write(row.actor.colour, row.actor.name, 12, row.top + nodes[0] + nodes[1] / 2, this.axis.gutter - 18);
    this.pen.font = `10px ${theme("font")}`;
    if (messages) this.write(theme("dim"), "messages", 12, row.top + messages, this.axis.gutter - 18);
    if (verdicts) this.write(theme("dim"), "verify", 12, row.top + verdicts, this.axis.gutter - 18);
  }

  /**
   * The spans in sight, in whole pixels. Of those that share a pixel, only one is given.
   * @param {{ times: number[], states: State[] }} spans
   */
  *inSight({ times, states }) {
    const { start, end, x } = this.axis;
    for (let at = Math.max(lastAtMost(times, start), 0); times[at] <= end; at++) {
      const left = Math.round(x(Math.max(times[at], start)));
      const width = Math.round(x(Math.min(times[at + 1] ?? this.film.end, end))) - left;
      if (width > 0) yield { state: states[at], left, width: width > 3 ? width - 1 : width };
    }
  }

  /** @param {Row} row */
  paintNodes(row) {
    const [top, height] = [row.top + layout(row).nodes[0], layout(row).nodes[1]];
    for (const { state, left, width } of this.inSight(row.actor.nodes)) {
      const node = this.story.nodes[state.queue[0]];
      // An actor that is not in the scene has no title.
      const title = this.story.texts[state.title] || node?.animation;
      if (!title) continue;
      this.box(theme(node?.role ?? "rule"), left, top, width, height);
      if (node?.reversed && width > 4) this.hatch(left, top, width, height);
      this.write(theme(node ? "text" : "dim"), title, left + 4, top + height / 2 + 0.5, width - 6);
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
    for (const { state, left, width } of this.inSight(row.actor.stances)) {
      const name = this.story.texts[state.stance];
      if (!name) continue;
      this.box(theme(name === "NonCombat" ? "rule" : "stance"), left, row.top + lane[0], width, lane[1]);
      this.write(theme("dim"), name, left + 4, row.top + lane[0] + lane[1] / 2 + 0.5, width - 6);
    }
  }

  /**
   * Each is a bar that ends at its mark. Misses go on top, and are never too thin to see.
   * @param {Row} row
   */
  paintVerdicts(row) {
    const [{ actor }, { start, end, x }, level] = [row, this.axis, layout(row).verdicts];
    if (level === null) return;
    for (const at of ranked(actor, marksBetween(actor, start, Infinity).filter((at) => isVerdict(actor.marks[at]))).reverse()) {
      const [{ kind, milliseconds }, time] = [actor.marks[at], actor.markTimes[at]];
      const [left, right] = [Math.max(time - milliseconds / 1000, start), Math.min(time, end)].map((time) => Math.round(x(time)));
      const width = Math.max(right - left - 1, kind === "miss" ? 3 : 1);
      if (left <= right) this.box(theme(kind), right - width, row.top + level - 4, width, 8);
    }
  }

  /**
   * Refusals are left to the timeline, which makes buttons of them.
   * @param {Row} row
   */
  paintMarks(row) {
    const { pen, axis } = this;
    const { marks, markTimes } = row.actor;
    const visible = marksBetween(row.actor, axis.start, axis.end);
    // In a closed row or a crowd of marks, each is a faint tick, so that their density shows.
    const isCrowded = !row.open || visible.filter((at) => isRequest(marks[at])).length > (axis.x(axis.end) - axis.gutter) / 8;
    /** @type {Record<string, number>} */
    const last = {};
    for (const at of ranked(row.actor, visible).reverse()) {
      const [{ kind }, x, y] = [marks[at], Math.round(axis.x(markTimes[at])), markLevel(row, marks[at])];
      if (y === null || kind === "refusal" || isVerdict(marks[at]) || last[kind] === x) continue;
      last[kind] = x;
      const [isTick, corners] = [isCrowded && !isNotable(marks[at]), SYMBOLS[kind]];
      pen.fillStyle = theme(kind);
      pen.globalAlpha = isTick ? 0.6 : 1;
      pen.beginPath();
      if (isTick) pen.rect(x, y - 3, 1, 5);
      else if (corners) for (const [right, down] of corners) pen.lineTo(x + right, y + down);
      else pen.arc(x, y, 2.5, 0, 2 * Math.PI);
      pen.fill();
    }
    pen.globalAlpha = 1;
  }

  /**
   * Names the leading request of each cluster, and counts the others.
   * @param {Row} row
   */
  nameRequests({ actor, top, open }) {
    const groups = clusters(actor, this.axis, isRequest, 8);
    groups.forEach(({ places, x }, place) => {
      const { kind, text } = actor.marks[places[0]];
      const room = (groups[place + 1]?.x ?? this.axis.x(this.axis.end)) - x - 18;
      const name = this.story.texts[text] + (places.length > 1 ? ` +${places.length - 1}` : "");
      if (room > 40) this.write(theme(kind === "refusal" ? kind : "dim"), name, x + 10, top + layout({ actor, open }).inputs, room);
    });
  }
}
