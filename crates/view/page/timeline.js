// The timeline's behaviour: its zoom, its rows, and what the pointer does in it.

import { byId, find, make } from "#page/dom.js";
import { Lanes } from "#page/lanes.js";
import { isVerdict, marksBetween, ranked } from "#page/marks.js";
import { RULER, clusters, layout, markLevel } from "#page/rows.js";
import { lastAtMost } from "#page/track.js";

/**
 * @import { Actor } from "#page/film.js"
 * @import { Player } from "#page/player.js"
 * @import { Row } from "#page/rows.js"
 */

/** With more actors than this, only the selected one's row is open. */
const UNCROWDED = 3;
/** In seconds: the closest zoom, and how much is shown around a moment that a link names. */
const [LEAST_SPAN, LINKED_SPAN] = [0.25, 60];
/** In pixels: the right margin, how near the pointer must be to a mark, and how far a click may stray. */
const [MARGIN, REACH, SLIP] = [14, 7, 3];
const MOST_IN_TIP = 6;

export class Timeline {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.element = byId("timeline");
    this.canvas = find("lanes", HTMLCanvasElement);
    this.start = this.end = this.width = this.gutter = 0;
    /** @type {(time: number) => number} */
    this.x = (time) => this.gutter + ((time - this.start) / (this.end - this.start)) * this.width;
    /** @type {(x: number) => number} */
    this.time = (x) => this.start + ((x - this.gutter) / this.width) * (this.end - this.start);
    this.lanes = new Lanes(this.canvas, player.film, this);
    /** @type {Row[]} Those in sight, relative to the canvas. */
    this.rows = [];
    /** What was last painted and followed, so as to do neither again. */
    this.last = { view: "", time: NaN, actor: -1, height: 0 };
    /** @type {{ x: number, isDrag: boolean } | null} Where the pointer went down, while it is. */
    this.held = null;
    if (location.hash) this.show(player.time - LINKED_SPAN / 2, LINKED_SPAN);
    else this.fit();

    this.window = byId("window");
    this.window.addEventListener("pointerdown", (event) => (this.held = event.button === 0 ? { x: this.pointer(event).x, isDrag: false } : null));
    this.window.addEventListener("pointermove", (event) => this.move(event));
    this.window.addEventListener("pointerup", (event) => this.release(event));
    this.window.addEventListener("pointerleave", () => {
      byId("tip").hidden = true;
      this.held = null;
    });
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
    const height = this.element.clientHeight;
    this.arrange(actor.index !== this.last.actor || height !== this.last.height);
    const view = [this.start, this.end, this.width, this.canvas.clientHeight, this.element.scrollTop, actor.index, devicePixelRatio].join();
    if (view !== this.last.view) {
      this.lanes.paint(this.rows, actor);
      byId("refusals").replaceChildren(...this.rows.flatMap((row) => this.refusalButtons(row)));
    }
    this.last = { view, time, actor: actor.index, height };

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
    this.gutter = Math.min(Math.round(this.canvas.clientWidth / 5), 130);
    this.width = Math.max(this.canvas.clientWidth - this.gutter - MARGIN, 1);
  }

  /**
   * One for each cluster of refusals, which says how many they are.
   * @param {Row} row
   */
  refusalButtons(row) {
    const { actor, open } = row;
    const y = row.top + layout(row).inputs;
    if (y < RULER) return [];
    return clusters(actor, this, ({ kind }) => kind === "refusal", (open ? 2 : 1) * REACH).map(({ places, x }) => {
      const button = open ? make("button", "", places.length > 1 ? String(places.length) : "!") : make("button", "small");
      const names = new Set(places.map((at) => this.player.film.story.texts[actor.marks[at].text]));
      button.ariaLabel = `Refused: ${[...names].join("; ")}`;
      Object.assign(button.style, { left: `${Math.round(x)}px`, top: `${y}px` });
      button.addEventListener("click", () => this.pickAmong(actor, places));
      return button;
    });
  }

  /**
   * Each click on marks that coincide picks the next of them.
   * @param {Actor} actor
   * @param {number[]} places
   */
  pickAmong(actor, places) {
    const current = actor === this.player.actor ? places.indexOf(this.player.picked ?? -1) : -1;
    this.player.pick(actor, places[(current + 1) % places.length]);
  }

  /** @param {MouseEvent} event */
  pointer({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /**
   * The row at a point, and its nearest marks within reach, the leading one first.
   * @param {{ x: number, y: number }} point
   */
  under({ x, y }) {
    const row = y < RULER ? undefined : this.rows.findLast((row) => row.top <= y);
    if (!row) return { row, places: [] };
    const { marks, markTimes } = row.actor;
    if (Math.abs(row.top + (layout(row).verdicts ?? Infinity) - y) < REACH) {
      const time = this.time(x);
      const next = marksBetween(row.actor, time, Infinity).find((at) => isVerdict(marks[at]));
      if (next !== undefined && markTimes[next] - marks[next].milliseconds / 1000 <= time) return { row, places: [next] };
    }
    /** @param {number} at */
    const distance = (at) => Math.hypot(this.x(markTimes[at]) - x, (markLevel(row, marks[at]) ?? Infinity) - y);
    const near = marksBetween(row.actor, Math.max(this.time(x - REACH), this.start), this.time(x + REACH));
    const least = near.reduce((least, at) => Math.min(least, distance(at)), REACH);
    return { row, places: ranked(row.actor, near.filter((at) => distance(at) <= least + 1)) };
  }

  /** @param {number} x */
  scrub(x) {
    this.player.pauseNear(Math.min(Math.max(this.time(x), this.start), this.end));
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [tip, point, { held }] = [byId("tip"), this.pointer(event), this];
    if (held && !held.isDrag && held.x >= this.gutter - REACH && Math.abs(point.x - held.x) > SLIP) {
      held.isDrag = true;
      this.window.setPointerCapture(event.pointerId);
    }
    if (held?.isDrag) this.scrub(point.x);
    const { row, places } = this.under(point);
    this.canvas.style.cursor = places.length || point.x < this.gutter ? "pointer" : "col-resize";
    tip.textContent = row && !held ? this.describe(row, places, point.x) : "";
    tip.hidden = !tip.textContent;
    tip.style.left = `${Math.max(Math.min(event.clientX + 10, innerWidth - 430), 0)}px`;
    tip.style.bottom = `${innerHeight - event.clientY + 12}px`;
  }

  /**
   * Only a click chooses an actor or a mark. A drag has already scrubbed.
   * @param {PointerEvent} event
   */
  release(event) {
    const isClick = this.held && !this.held.isDrag && event.target === this.canvas;
    this.held = null;
    if (!isClick) return;
    const point = this.pointer(event);
    const { row, places } = this.under(point);
    if (row && places.length) return this.pickAmong(row.actor, places);
    this.player.select(row?.actor);
    if (point.x >= this.gutter) this.scrub(point.x);
  }

  /**
   * @param {Row} row
   * @param {number[]} places
   * @param {number} x
   */
  describe({ actor }, places, x) {
    const { texts, nodes } = this.player.film.story;
    if (places.length) {
      const lines = places.slice(0, MOST_IN_TIP).map((at) => `${actor.markTimes[at].toFixed(3)} s: ${texts[actor.marks[at].text]}`);
      return lines.join("\n") + (places.length > MOST_IN_TIP ? `\nand ${places.length - MOST_IN_TIP} more` : "");
    }
    if (x < this.gutter) return `${actor.name}, id ${actor.id}`;
    const state = actor.nodes.states[lastAtMost(actor.nodes.times, this.time(x))];
    if (!state) return "";
    const node = nodes[state.queue[0]];
    return node ? `${texts[state.title]} · ${node.role} ${node.animation}${node.reversed ? ", reversed" : ""}` : texts[state.footing];
  }

  /**
   * The wheel scrolls the lanes, as the browser does by itself. A pinch comes as the wheel with Ctrl.
   * @param {WheelEvent} event
   */
  wheel(event) {
    const [{ x, y }, span] = [this.pointer(event), this.end - this.start];
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.show(this.start + ((event.deltaX || event.deltaY) * span) / this.width, span);
    else if (event.ctrlKey || event.metaKey || y < RULER) this.zoom(Math.exp(event.deltaY / 400), this.time(Math.max(x, this.gutter)));
    else return;
    event.preventDefault();
  }
}
