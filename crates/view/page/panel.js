// The side panel: the selected actor's state and queue, and the explanation of a request.

import { Quaternion, Vector3 } from "#vendor/three.js";
import { byId, make } from "#page/dom.js";
import { isRequest } from "#page/player.js";
import { lastAtMost } from "#page/track.js";

/**
 * @import { Actor, Reason, State, Story } from "#page/film.js"
 * @import { Player } from "#page/player.js"
 */

const NOTES_SHOWN = 200;

/** @param {number} value */
const metres = (value) => (Math.round(value * 100) / 100 + 0).toFixed(2);

/** @type {(title: string, aside?: string) => HTMLElement} */
const heading = (title, aside = "") => make("h3", "", title, make("span", "", aside));

export class Panel {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.wasPicked = false;
    const { notes } = player.film;
    const more = notes.length > NOTES_SHOWN ? [`and ${notes.length - NOTES_SHOWN} more`] : [];
    byId("notes").hidden = notes.length === 0;
    byId("notes").append(...[...notes.slice(0, NOTES_SHOWN), ...more].map((note) => make("p", "dim", note)));
  }

  update() {
    const { actor, time, mark, picked, film } = this.player;
    const [sample, at] = [actor.track.sampleAt(time), lastAtMost(actor.stateTimes, time)];
    const state = sample >= 0 ? actor.states[at] : undefined;
    byId("actor-colour").style.background = actor.colour;
    show("state", [heading("State", `id ${actor.id}`), ...(state ? describe(actor, state, sample, time, film.story) : [make("p", "dim", "Not in the world")])]);
    show("queue", state ? [heading("Queue"), ...queue(state, actor.track.frame[sample], time - actor.stateTimes[at], film.story)] : []);
    const isNew = show("request", mark >= 0 ? explain(actor, mark, film.story) : []);
    if ((isNew || !this.wasPicked) && picked !== null) byId("request").scrollIntoView({ block: "nearest" });
    this.wasPicked = picked !== null;
  }
}

/**
 * Says whether the section changed. One that would read the same is left alone, so that its text
 * can be selected.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
function show(id, children) {
  const section = byId(id);
  const same = children.length === section.children.length && children.every((child, at) => child.isEqualNode(section.children[at]));
  if (!same) section.replaceChildren(...children);
  return !same;
}

/**
 * @param {Actor} actor
 * @param {State} state
 * @param {number} sample
 * @param {number} time
 * @param {Story} story
 */
function describe({ track, reports, reportTimes }, state, sample, time, { texts }) {
  const ahead = new Vector3(0, 1, 0).applyQuaternion(track.rotation(sample, new Quaternion()));
  const compass = (Math.round((Math.atan2(ahead.x, ahead.y) * 180) / Math.PI) + 360) % 360;
  const rows = [
    ["Stance", texts[state.stance]],
    ["Motion", texts[state.motion]],
    ["Position", [...track.origin(sample, new Vector3())].map(metres).join(", ")],
    ["Facing", `${compass}°, ${texts[state.footing]}`],
  ];
  const latest = lastAtMost(reportTimes, time);
  if (latest >= 0) {
    const { ours, theirs } = reports[latest];
    const gap = new Vector3().fromArray(ours).distanceTo(new Vector3().fromArray(theirs));
    rows.push(["Reported", `${metres(gap)} m from ours, at ${reportTimes[latest].toFixed(3)} s`]);
  }
  const cells = rows.filter(([, value]) => value).flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]);
  return [make("dl", "", ...cells), ...state.problems.map((problem) => make("p", "problem", texts[problem]))];
}

/**
 * @param {State} state
 * @param {number} frame The first node's.
 * @param {number} age The seconds since the state began.
 * @param {Story} story
 */
function queue(state, frame, age, { texts, nodes }) {
  const items = state.queue.map((index, place) => {
    const { role, animation, low, high, rate, reversed } = nodes[index];
    const range = reversed ? `${high}–${low}` : `${low}–${high}`;
    const where = `${place ? "" : `${frame} of `}${range}, ${reversed ? "−" : ""}${Number(rate)} fps`;
    return make("li", "", make("span", `chip ${role}${reversed ? " reversed" : ""}`, role), animation, make("span", "dim", where));
  });
  const waits = state.waiting.map(([command, milliseconds]) => {
    const when = milliseconds === null ? "never completes" : `completes in ${Math.max(milliseconds / 1000 - age, 0).toFixed(2)} s`;
    return make("p", "dim", `${texts[command]} ${when}`);
  });
  return items.length ? [make("ol", "", ...items), ...waits] : [make("p", "dim", "Nothing is playing")];
}

/**
 * @param {Actor} actor
 * @param {number} at
 * @param {Story} story
 */
function explain({ marks, markTimes }, at, { texts, reasons }) {
  const mark = marks[at];
  /** @param {Reason} why */
  const reason = (why) =>
    make(
      "div",
      "why",
      make("p", "", make("span", `chip ${texts[why.verdict]}`, texts[why.verdict]), texts[why.request], make("span", "dim", texts[why.rule] && `rule ${texts[why.rule]}`)),
      make("p", "", texts[why.reason]),
      make("ol", "", ...why.steps.map((step) => make("li", "", texts[step]))),
    );
  return [
    heading(isRequest(mark) ? "Request" : "Event", `at ${markTimes[at].toFixed(3)} s`),
    make("div", `card ${mark.kind}`, make("p", "headline", texts[mark.text]), ...mark.reasons.map((index) => reason(reasons[index]))),
  ];
}
