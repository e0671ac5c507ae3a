// The page's address, which says what is being looked at: `#t=12.5&actor=3&mark=2`.

import { announce } from "#page/dom.js";
import { marksBetween } from "#page/marks.js";
import { timeNamed } from "#page/player.js";

/** @import { Player } from "#page/player.js" */

/** Browsers refuse to change the address at every picture, so it waits for this many milliseconds of rest. */
const REST = 120;
const MOST_DECIMALS = 20;

export class Address {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    /** @type {{ hash: string, timer?: ReturnType<typeof setTimeout> }} What was last asked for. */
    this.wanted = { hash: "" };
    this.obey(location.hash);
    // A write that was due may have replaced what was typed before this hears of it.
    addEventListener("hashchange", ({ newURL }) => this.obey(new URL(newURL).hash));
  }

  /** A mark is counted among the actor's at that time, so a link also fits a page of another range. */
  get hash() {
    const { film, time, actor, picked, switches } = this.player;
    if (switches.play) return "";
    let decimals = 3;
    while (decimals < MOST_DECIMALS && timeNamed(film, time.toFixed(decimals)) !== time) decimals++;
    const mark = picked === null ? "" : `&mark=${marksBetween(actor, time, time).indexOf(picked) + 1}`;
    return `#t=${time.toFixed(decimals)}&actor=${actor.id}${mark}`;
  }

  update() {
    const { hash } = this;
    if (hash === this.wanted.hash) return;
    clearTimeout(this.wanted.timer);
    this.wanted = { hash, timer: setTimeout(() => this.write(), REST) };
  }

  write() {
    history.replaceState(null, "", location.href.split("#")[0] + this.hash);
  }

  async copy() {
    if (this.player.switches.play) this.player.toggle("play");
    this.write();
    try {
      await navigator.clipboard.writeText(location.href);
      announce("The link to this moment is copied.");
    } catch {
      announce("The browser keeps this page from the clipboard. The link is in the address bar.");
    }
  }

  /**
   * Goes where an address says, and says what it could not find.
   * @param {string} hash
   */
  obey(hash) {
    clearTimeout(this.wanted.timer);
    this.wanted = { hash: "" };
    const fields = new URLSearchParams(hash.slice(1).toLowerCase());
    const [actor, time, mark] = ["actor", "t", "mark"].map((name) => fields.get(name)?.trim());
    const complaints = [actor && this.goToActor(actor), time && this.goToTime(time)].filter(Boolean);
    announce(complaints.join(" ") || (mark && this.goToMark(mark)) || "");
  }

  /** @param {string} text An id, in decimal or in hex, or a name. */
  goToActor(text) {
    const { actors } = this.player.film;
    const actor = actors.find(({ id }) => Number(id) === Number(text)) ?? actors.find(({ name }) => name.toLowerCase() === text);
    this.player.select(actor);
    return actor ? "" : `This page has no actor ${text}, so it shows ${this.player.actor.name}.`;
  }

  /** @param {string} text */
  goToTime(text) {
    const { film } = this.player;
    const time = timeNamed(film, text);
    if (Number.isNaN(time)) return `The address has t=${text}, which is no number of seconds.`;
    this.player.pauseAt(time);
    return this.player.time === time ? "" : `This page runs from ${film.start.toFixed(3)} s to ${film.end.toFixed(3)} s, so it has no ${text} s.`;
  }

  /** @param {string} text */
  goToMark(text) {
    const { actor, time } = this.player;
    const mark = marksBetween(actor, time, time)[Number(text) - 1];
    if (mark === undefined) return `${actor.name} has no mark ${text} at that time.`;
    this.player.pick(actor, mark);
    return "";
  }
}
