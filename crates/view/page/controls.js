// The buttons and the keyboard.

import { announce, byId, counted, find, make } from "#page/dom.js";
import { KINDS, gather, isRequest, isVerdict } from "#page/marks.js";
import { SPEEDS } from "#page/player.js";

/**
 * @import { Address } from "#page/address.js"
 * @import { Mark } from "#page/film.js"
 * @import { Player } from "#page/player.js"
 * @import { Timeline } from "#page/timeline.js"
 * @typedef {[keys: string[], button: string | null, act: () => void]} Action
 */

export class Controls {
  /**
   * @param {Player} player
   * @param {Timeline} timeline
   * @param {Address} address
   */
  constructor(player, timeline, address) {
    this.player = player;
    this.shownSpeed = 0;
    const { film } = player;
    this.speeds = find("speed", HTMLSelectElement);
    this.speeds.append(...SPEEDS.map((speed) => new Option(`${speed}×`)));
    this.speeds.addEventListener("change", () => player.setSpeed(SPEEDS[this.speeds.selectedIndex]));
    const used = new Set(film.story.marks.map((mark) => String(mark.kind)));
    for (const [kind, { name }] of Object.entries(KINDS)) if (used.has(kind)) byId("legend").append(make("li", "", make("i", kind), name));

    /** @type {Action[]} */
    const actions = [
      [[" "], "play", () => player.toggle("play")],
      [["f"], "follow", () => player.toggle("follow")],
      [["s"], "smooth", () => player.toggle("smooth")],
      [["p"], "paths", () => player.toggle("paths")],
      [["l"], "copy-link", () => address.copy()],
      [["arrowleft"], "back", () => player.stepFrame(-1)],
      [["arrowright"], "forward", () => player.stepFrame(1)],
      [["shift arrowleft"], null, () => player.seek(player.time - 1)],
      [["shift arrowright"], null, () => player.seek(player.time + 1)],
      [["home"], null, () => player.seek(film.start)],
      [["end"], null, () => player.seek(film.end)],
      [["["], null, () => player.setSpeed(SPEEDS[SPEEDS.indexOf(player.speed) - 1])],
      [["]"], null, () => player.setSpeed(SPEEDS[SPEEDS.indexOf(player.speed) + 1])],
      [["arrowup"], null, () => player.select(film.actors[player.actor.index - 1])],
      [["arrowdown"], null, () => player.select(film.actors[player.actor.index + 1])],
      [["/"], null, () => byId("actor").focus()],
      [[","], null, () => player.stepMark(isRequest, -1)],
      [["."], null, () => player.stepMark(isRequest, 1)],
      ...bothWays("m", null, (way) => player.stepMark(() => true, way)),
      ...bothWays("h", null, (way) => player.stepMark(({ kind }) => kind === "hook" || kind === "hit", way)),
      ...bothWays("v", null, (way) => player.tour(gather(film.actors, isVerdict), way)),
      ...this.tour("r", "refusal"),
      ...this.tour("a", "hit"),
      ...this.tour("d", "miss", "misses"),
      ...this.tour("u", "mismatch", "mismatches"),
      [["+", "="], "zoom-in", () => timeline.zoom(1 / 2)],
      [["-"], "zoom-out", () => timeline.zoom(2)],
      [["0"], "zoom-fit", () => timeline.fit()],
      [["?"], null, () => byId("help").togglePopover()],
    ];
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => announce(""));
    for (const [, button, act] of actions) if (button) byId(button).addEventListener("click", act);
    const byKey = new Map(actions.flatMap(([keys, , act]) => keys.map((key) => [key, act])));
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const act = (event.shiftKey && byKey.get(`shift ${key}`)) || byKey.get(key);
      if (!act || belongsToBrowser(event)) return;
      event.preventDefault();
      act();
    });
  }

  /**
   * A key and a button that go through every actor's marks of one kind.
   * @param {string} key
   * @param {Mark["kind"]} kind
   * @param {string} [plural]
   */
  tour(key, kind, plural) {
    const marks = gather(this.player.film.actors, (mark) => mark.kind === kind);
    const button = byId(`next-${kind}`);
    button.hidden = marks.length === 0;
    button.textContent = `${counted(marks.length, KINDS[kind].name, plural)} ›`;
    return bothWays(key, button.id, (way) => this.player.tour(marks, way));
  }

  update() {
    const { switches, speed, time, film } = this.player;
    for (const [id, on] of Object.entries(switches)) byId(id).ariaPressed = String(on);
    // An open list would lose its highlight if this were set while playing.
    if (this.shownSpeed !== speed) this.speeds.selectedIndex = SPEEDS.indexOf((this.shownSpeed = speed));
    byId("clock").replaceChildren(time.toFixed(3), make("span", "dim", film.epoch ? " s" : ` / ${film.end.toFixed(3)} s`));
  }
}

/**
 * A key that goes forward, and with Shift back.
 * @type {(key: string, button: string | null, go: (direction: 1 | -1) => void) => Action[]}
 */
const bothWays = (key, button, go) => [
  [[key], button, () => go(1)],
  [[`shift ${key}`], null, () => go(-1)],
];

/**
 * Shortcuts, typing, and the keys that work whatever has the focus are left alone. Some keyboards
 * need AltGr for a bracket.
 * @param {KeyboardEvent} event
 */
function belongsToBrowser(event) {
  const { target, key } = event;
  /** @param {string} selector */
  const isIn = (selector) => target instanceof Element && target.matches(selector);
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return isShortcut || isIn("input") || (key === " " && isIn("button, summary, select")) || (["ArrowUp", "ArrowDown"].includes(key) && isIn("select"));
}
