// The timeline's behaviour: its zoom, its rows, and what the pointer does in it.

import { byId, find, make } from "#page/dom.js";
import { GUTTER, Lanes, RULER, layout, markLevel, marksBetween } from "#page/lanes.js";
import { lastAtMost } from "#page/track.js";

/**
 * @import { Row } from "#page/lanes.js"
 * @import { Player } from "#page/player.js"
 */

/** With more actors than this, only the selected one's row is open. */
const UNCROWDED = 4;
/** In seconds: the closest zoom, and the most that is shown at first. */
const [LEAST_SPAN, FIRST_SPAN] = [0.25, 30];
/** In pixels: the right margin, and how near the pointer must be to a mark. */
const [MARGIN, REACH] = [14, 7];

export class Timeline {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.element = byId("timeline");
    this.canvas = find("lanes", HTMLCanvasElement);
    this.start = this.end = this.width = 0;
    /** @type {(time: number) => number} */
    this.x = (time) => GUTTER + ((time - this.start) / (this.end - this.start)) * this.width;
    /** @type {(x: number) => number} */
    this.time = (x) => this.start + ((x - GUTTER) / this.width) * (this.end - this.start);
    this.lanes = new Lanes(this.canvas, player.film.story, this);
    /** @type {Row[]} Those in sight, relative to the canvas. */
    this.rows = [];
    /** What was last painted and followed, so as to do neither again. */
    this.last = { view: "", time: NaN, actor: -1 };
    this.show(player.film.start, FIRST_SPAN);

    this.canvas.addEventListener("pointerdown", (event) => this.press(event));
    this.canvas.addEventListener("pointermove", (event) => this.move(event));
    this.canvas.addEventListener("pointerleave", () => (byId("tip").hidden = true));
    this.element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.element.addEventListener("scroll", player.onChange);
    new ResizeObserver(player.onChange).observe(this.canvas);
  }

  /**
   * @param {number} start
   * @param {number} span
   */
  show(start, span) {
    const { film } = this.player;
    const seconds = Math.max(Math.min(span, film.end - film.start), LEAST_SPAN);
    this.start = Math.max(Math.min(start, film.end - seconds), film.start);
    this.end = this.start + seconds;
    this.player.onChange();
  }

  /**
   * @param {number} factor Above 1 shows more time.
   * @param {number} about The time that stays where it is.
   */
  zoom(factor, about = this.player.time) {
    const span = this.end - this.start;
    const wanted = Math.max(span * factor, LEAST_SPAN);
    this.show(about - ((about - this.start) * wanted) / span, wanted);
  }

  fit() {
    this.show(this.player.film.start, Infinity);
  }

  update() {
    const { time, actor, picked } = this.player;
    const span = this.end - this.start;
    if (time !== this.last.time && (time < this.start || time > this.end)) this.show(time - span * (this.player.switches.play ? 0.05 : 0.5), span);
    this.arrange(actor.index !== this.last.actor);
    const view = [this.start, this.end, this.width, this.canvas.clientHeight, this.element.scrollTop, actor.index, devicePixelRatio].join();
    if (view !== this.last.view) {
      this.lanes.paint(this.rows, actor);
      byId("refusals").replaceChildren(...this.rows.flatMap((row) => this.refusalButtons(row)));
    }
    this.last = { view, time, actor: actor.index };

    const row = this.rows.find((row) => row.actor === actor);
    this.place(byId("playhead"), time, 0);
    this.place(byId("chosen"), time, row && picked !== null ? markLevel(row, actor.marks[picked]) : null);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} time
   * @param {number | null} y
   */
  place(element, time, y) {
    element.hidden = y === null || time < this.start || time > this.end;
    element.style.translate = `${Math.round(this.x(time))}px ${y ?? 0}px`;
  }

  /** @param {boolean} reveal Whether to scroll to the selected actor. */
  arrange(reveal) {
    const { element, player } = this;
    let bottom = RULER;
    const rows = player.film.actors.map((actor) => {
      const row = { actor, top: bottom, open: actor === player.actor || player.film.actors.length <= UNCROWDED };
      bottom += layout(row).height;
      return row;
    });
    element.style.setProperty("--content", `${bottom}px`);
    const height = element.clientHeight;
    byId("rows").style.height = `${bottom - height}px`;
    if (reveal) {
      const row = rows[player.actor.index];
      element.scrollTop = Math.min(Math.max(element.scrollTop, row.top + layout(row).height - height), row.top - RULER);
    }
    const scrolled = Math.round(element.scrollTop);
    for (const row of rows) row.top -= scrolled;
    this.rows = rows.filter((row) => row.top < height && row.top + layout(row).height > RULER);
    this.width = Math.max(this.canvas.clientWidth - GUTTER - MARGIN, 1);
  }

  /** @param {Row} row */
  refusalButtons(row) {
    const { actor } = row;
    const buttons = [];
    let free = 0;
    for (const at of marksBetween(actor, this.start, this.end)) {
      const [mark, x] = [actor.marks[at], this.x(actor.markTimes[at])];
      const y = markLevel(row, mark) ?? 0;
      if (mark.kind !== "refusal" || x < free || y < RULER) continue;
      free = x + (row.open ? 2 : 1) * REACH;
      const button = row.open ? make("button", "", "!") : make("button", "small");
      button.title = button.ariaLabel = `Refused: ${this.player.film.story.texts[mark.text]}`;
      Object.assign(button.style, { left: `${Math.round(x)}px`, top: `${y}px` });
      button.addEventListener("click", () => this.player.pick(actor, at));
      buttons.push(button);
    }
    return buttons;
  }

  /**
   * The row under the pointer, and its nearest mark within reach, or -1.
   * @param {PointerEvent} event
   */
  under({ offsetX: x, offsetY: y }) {
    const row = y < RULER ? undefined : this.rows.findLast((row) => row.top <= y);
    let [mark, nearest] = [-1, REACH];
    if (!row) return { row, mark };
    for (const at of marksBetween(row.actor, Math.max(this.time(x - REACH), this.start), this.time(x + REACH))) {
      const distance = Math.hypot(this.x(row.actor.markTimes[at]) - x, (markLevel(row, row.actor.marks[at]) ?? Infinity) - y);
      if (distance <= nearest) [mark, nearest] = [at, distance];
    }
    return { row, mark };
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0) return;
    const { row, mark } = this.under(event);
    if (row && mark >= 0) return this.player.pick(row.actor, mark);
    this.player.select(row?.actor);
    if (event.offsetX < GUTTER) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.player.pauseAt(this.time(event.offsetX));
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [tip, scrubbing] = [byId("tip"), this.canvas.hasPointerCapture(event.pointerId)];
    if (scrubbing) this.player.pauseAt(Math.min(Math.max(this.time(event.offsetX), this.start), this.end));
    const { row, mark } = this.under(event);
    this.canvas.style.cursor = mark >= 0 || event.offsetX < GUTTER ? "pointer" : "col-resize";
    tip.textContent = row && !scrubbing ? this.describe(row, mark, event.offsetX) : "";
    tip.hidden = !tip.textContent;
    tip.style.left = `${Math.min(event.clientX + 10, innerWidth - 430)}px`;
    tip.style.bottom = `${innerHeight - event.clientY + 12}px`;
  }

  /**
   * @param {Row} row
   * @param {number} mark
   * @param {number} x
   */
  describe({ actor }, mark, x) {
    const { texts, nodes } = this.player.film.story;
    if (mark >= 0) return `${actor.markTimes[mark].toFixed(3)} s: ${texts[actor.marks[mark].text]}`;
    if (x < GUTTER) return `${actor.name}, id ${actor.id}`;
    const state = actor.nodes.states[lastAtMost(actor.nodes.times, this.time(x))];
    const node = nodes[state?.queue[0]];
    if (!node || this.time(x) > actor.exit) return "";
    return `${texts[state.title]} · ${node.role} ${node.animation}${node.reversed ? ", reversed" : ""}`;
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    const x = event.clientX - this.canvas.getBoundingClientRect().left;
    if (x < GUTTER) return;
    event.preventDefault();
    const span = this.end - this.start;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      this.show(this.start + ((event.deltaX || event.deltaY) * span) / this.width, span);
    } else {
      this.zoom(Math.exp(event.deltaY / 400), this.time(x));
    }
  }
}
