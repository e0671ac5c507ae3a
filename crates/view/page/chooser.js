// The box that names the selected actor, and finds another by its name or id.

import { byId, find, make } from "#page/dom.js";

/**
 * @import { Actor } from "#page/film.js"
 * @import { Player } from "#page/player.js"
 */

const MOST_LISTED = 200;

export class Chooser {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.box = find("actor", HTMLInputElement);
    this.list = byId("matches");
    /** @type {Actor[]} */
    this.matches = [];
    this.highlighted = 0;
    this.box.addEventListener("focus", () => {
      this.box.value = "";
      this.search();
    });
    this.box.addEventListener("input", () => this.search());
    this.box.addEventListener("keydown", (event) => this.press(event));
    this.box.addEventListener("blur", () => {
      this.setOpen(false);
      player.onChange();
    });
    // The box keeps the focus, or the list would close before the click.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  update() {
    const { name, colour } = this.player.actor;
    byId("actor-colour").style.background = colour;
    if (this.list.hidden) this.box.value = name;
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.list.hidden = !open;
    this.box.ariaExpanded = String(open);
  }

  search() {
    const text = this.box.value.trim().toLowerCase();
    const found = this.player.film.actors.filter(({ name, id }) => `${name} ${id}`.toLowerCase().includes(text) || Number(id) === Number(text));
    this.matches = found.slice(0, MOST_LISTED);
    const rest = found.length - this.matches.length;
    const remark = found.length ? rest && `and ${rest} more` : "No actor has that name or id";
    this.list.replaceChildren(...this.matches.map((actor) => this.option(actor)), ...(remark ? [make("li", "dim", remark)] : []));
    this.setOpen(true);
    this.highlight(text ? 0 : this.player.actor.index);
  }

  /** @param {Actor} actor */
  option(actor) {
    const option = make("li", "", make("span", "", actor.name), make("span", "dim", actor.id));
    Object.assign(option, { id: `match-${actor.index}`, role: "option" }).style.borderColor = actor.colour;
    option.addEventListener("click", () => this.choose(actor));
    return option;
  }

  /** @param {number} place */
  highlight(place) {
    this.highlighted = Math.max(Math.min(place, this.matches.length - 1), 0);
    this.matches.forEach((_, at) => (this.list.children[at].ariaSelected = String(at === this.highlighted)));
    const option = this.list.children[this.highlighted];
    this.box.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "Enter") this.choose(this.matches[this.highlighted]);
    else if (event.key === "Escape") this.box.blur();
    else if (event.key === "ArrowDown") this.highlight(this.highlighted + 1);
    else if (event.key === "ArrowUp") this.highlight(this.highlighted - 1);
    else return;
    event.preventDefault();
  }

  /** @param {Actor | undefined} actor */
  choose(actor) {
    if (!actor) return;
    this.player.select(actor);
    this.box.blur();
  }
}
