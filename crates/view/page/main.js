// Opens the film, and redraws whenever something has changed.

import { Vector3 } from "#vendor/three.js";
import { Controls } from "#page/controls.js";
import { byId } from "#page/dom.js";
import { Figures } from "#page/figures.js";
import { loadFilm } from "#page/film.js";
import { Panel } from "#page/panel.js";
import { Paths } from "#page/paths.js";
import { Player } from "#page/player.js";
import { Stage } from "#page/stage.js";
import { Tags } from "#page/tags.js";
import { Timeline } from "#page/timeline.js";

/** @import { Film } from "#page/film.js" */

/** The most real time that one picture plays, so that a hidden tab goes on where it left off. */
const LONGEST_FRAME = 0.25;

/**
 * The 3D view. Gives the function that draws it.
 * @param {Player} player
 */
function scenery(player) {
  const stage = new Stage(player.onChange);
  const [figures, paths, tags] = [new Figures(player.film, stage.scene), new Paths(player.film, stage.scene), new Tags(player)];
  const target = new Vector3();
  let framed = false;
  return () => {
    figures.update(player);
    paths.update(player);
    // Until the selected actor appears, the camera looks at one that has.
    const chosen = figures.placed[player.actor.index];
    const subject = chosen.sample >= 0 || framed ? player.actor.index : figures.placed.findIndex((root) => root.sample >= 0);
    const root = figures.placed[subject];
    if (root && root.sample >= 0) {
      const level = player.film.actors[subject].track.groundLevel(root.sample);
      stage.ground.position.z = level;
      const height = (level + root.origin.z + root.height) / 2;
      if (player.switches.follow || !framed) stage.lookAt(target.copy(root.origin).setZ(height));
      if (!framed) stage.frame(root.rotation, root.height);
      framed = true;
    }
    stage.render();
    tags.update(figures, stage);
  };
}

/**
 * An address that ends in `#t=12.5&actor=3` opens there, paused. A step's time may be rounded,
 * as the clock shows it.
 * @param {Player} player
 */
function obeyAddress(player) {
  const wanted = new URLSearchParams(location.hash.slice(1));
  player.select(player.film.actors.find((actor) => actor.id.toLowerCase() === wanted.get("actor")?.toLowerCase()));
  const time = parseFloat(wanted.get("t") ?? "");
  if (Number.isFinite(time)) player.pauseAt(player.film.steps.find((step) => step.toFixed(3) === time.toFixed(3)) ?? time);
}

/** @param {Film} film */
function show(film) {
  performance.mark("unpacked");
  document.title = `${film.title} · acmotion`;
  byId("title").textContent = film.title;
  byId("report-key").hidden = !film.actors.some((actor) => actor.reports.length);
  byId("message").hidden = true;

  let requested = false;
  /** @type {number | null} When the last picture was drawn, if it was playing. */
  let previous = null;
  const player = new Player(film, () => {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  });
  const timeline = new Timeline(player);
  /** @type {{ update(): void }[]} */
  const views = [timeline, new Controls(player, timeline), new Panel(player)];
  try {
    views.push({ update: scenery(player) });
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

  player.switches.play = !matchMedia("(prefers-reduced-motion)").matches;
  obeyAddress(player);
  addEventListener("hashchange", () => obeyAddress(player));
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
