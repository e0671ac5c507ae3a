// The buttons and the keyboard.

import { byId, find, make } from "#page/dom.js";
import { SPEEDS } from "#page/player.js";

/**
 * @import { Player } from "#page/player.js"
 * @import { Timeline } from "#page/timeline.js"
 */

export class Controls {
  /**
   * @param {Player} player
   * @param {Timeline} timeline
   */
  constructor(player, timeline) {
    this.player = player;
    this.shown = "";
    const { film, refusals } = player;
    this.speeds = find("speed", HTMLSelectElement);
    this.speeds.append(...SPEEDS.map((speed) => new Option(`${speed}×`)));
    this.speeds.addEventListener("change", () => player.setSpeed(SPEEDS[this.speeds.selectedIndex]));
    this.actors = find("actor", HTMLSelectElement);
    this.actors.append(...film.actors.map((actor) => new Option(actor.name)));
    this.actors.addEventListener("change", () => player.select(film.actors[this.actors.selectedIndex]));
    byId("next-refusal").hidden = refusals.length === 0;
    byId("next-refusal").textContent = `${refusals.length} refusal${refusals.length === 1 ? "" : "s"} ›`;

    /** @type {[keys: string[], button: string | null, act: () => void][]} */
    const actions = [
      [[" "], "play", () => player.toggle("play")],
      [["f"], "follow", () => player.toggle("follow")],
      [["s"], "smooth", () => player.toggle("smooth")],
      [["p"], "paths", () => player.toggle("paths")],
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
      [[","], null, () => player.stepRequest(-1)],
      [["."], null, () => player.stepRequest(1)],
      [["r"], "next-refusal", () => player.stepRefusal(1)],
      [["shift r"], null, () => player.stepRefusal(-1)],
      [["+", "="], "zoom-in", () => timeline.zoom(1 / 2)],
      [["-"], "zoom-out", () => timeline.zoom(2)],
      [["0"], "zoom-fit", () => timeline.fit()],
      [["?"], null, () => byId("help").togglePopover()],
    ];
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

  update() {
    const { switches, speed, actor, time, film } = this.player;
    for (const [id, on] of Object.entries(switches)) byId(id).ariaPressed = String(on);
    // An open list would lose its highlight if this were set while playing.
    if (this.shown !== `${speed} ${actor.index}`) {
      this.speeds.selectedIndex = SPEEDS.indexOf(speed);
      this.actors.selectedIndex = actor.index;
      this.shown = `${speed} ${actor.index}`;
    }
    byId("clock").replaceChildren(time.toFixed(3), make("span", "dim", ` / ${film.end.toFixed(3)} s`));
  }
}

/**
 * Shortcuts, and a list's own up and down, are left alone. Some keyboards need AltGr for a bracket.
 * @param {KeyboardEvent} event
 */
function belongsToBrowser(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return isShortcut || (event.target instanceof HTMLSelectElement && ["ArrowUp", "ArrowDown"].includes(event.key));
}
