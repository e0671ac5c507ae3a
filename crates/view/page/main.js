// Opens the film, and redraws whenever something has changed.

import { Address } from "#page/address.js";
import { Chooser } from "#page/chooser.js";
import { Controls } from "#page/controls.js";
import { byId, make } from "#page/dom.js";
import { loadFilm } from "#page/film.js";
import { Panel } from "#page/panel.js";
import { Player } from "#page/player.js";
import { Scenery } from "#page/scenery.js";
import { Timeline } from "#page/timeline.js";

/** @import { Film } from "#page/film.js" */

/** The most real time that one picture plays, so that a hidden tab goes on where it left off. */
const LONGEST_FRAME = 0.25;

/** @param {Film} film */
function show(film) {
  performance.mark("unpacked");
  document.title = `${film.title} · acmotion`;
  byId("title").textContent = film.title;
  byId("caveats").append(...film.caveats.map((caveat) => make("li", "", caveat)));
  byId("report-key").hidden = !film.actors.some((actor) => actor.reports.length);
  byId("message").hidden = true;

  let requested = false;
  /** @type {number | null} When the last picture was drawn, if it was playing. */
  let previous = null;
  const player = new Player(film, () => {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  });
  player.switches.play = !matchMedia("(prefers-reduced-motion)").matches;
  const address = new Address(player);
  const timeline = new Timeline(player);
  /** @type {{ update(): void }[]} */
  const views = [timeline, new Controls(player, timeline, address), new Chooser(player), new Panel(player), address];
  try {
    views.push(new Scenery(player));
  } catch (error) {
    complain("The 3D view needs WebGL 2; the timeline works without it", error);
  }

  /** @param {number} now */
  function draw(now) {
    requested = false;
    if (player.switches.play) player.advance(Math.min((now - (previous ?? now)) / 1000, LONGEST_FRAME));
    previous = player.switches.play ? now : null;
    for (const view of views) view.update();
    if (document.body.ariaBusy === "true") performance.mark("drawn");
    document.body.ariaBusy = "false";
  }
}

/**
 * @param {string} summary
 * @param {unknown} error
 */
function complain(summary, error) {
  byId("message").hidden = false;
  byId("message").textContent = `${summary}. ${error}`;
  console.error(error);
}

loadFilm()
  .then(show)
  .catch((error) => complain("This page could not be opened", error));
