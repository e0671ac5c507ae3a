// The side panel. The selected actor's state and queue stay put, and its marks scroll beneath them.

import { Quaternion, Vector3 } from "#vendor/three.js";
import { card, facts } from "#page/card.js";
import { byId, counted, make } from "#page/dom.js";
import { KINDS, ranked } from "#page/marks.js";
import { lastAtMost } from "#page/track.js";

/**
 * @import { Actor, Film, Keys, Model, State, Story } from "#page/film.js"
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
    /** The marks that are shown, so that a card is left as the user unfolded it. */
    this.shown = { card: "", list: "" };
    const { notes } = player.film;
    const more = notes.length > NOTES_SHOWN ? [`and ${notes.length - NOTES_SHOWN} more`] : [];
    byId("notes").hidden = notes.length === 0;
    byId("notes").append(...[...notes.slice(0, NOTES_SHOWN), ...more].map((note) => make("p", "dim", note)));
  }

  update() {
    const { actor, time, film } = this.player;
    const [sample, at] = [actor.track.sampleAt(time), lastAtMost(actor.stateTimes, time)];
    const state = actor.states[at];
    const absence = make("p", "dim", `Not in the scene: ${state ? film.story.texts[state.footing] : "it has not appeared yet"}`);
    show("state", [heading("State", `id ${actor.id}`), ...(sample >= 0 ? describe(actor, state, sample, film) : [absence])]);
    show("queue", sample >= 0 ? [heading("Queue"), ...queue(state, actor.track.frame[sample] + actor.track.queueFrame[sample], time - actor.stateTimes[at], film.story)] : []);
    this.showMarks();
  }

  showMarks() {
    const { actor, mark, marksNow, film, switches } = this.player;
    const listed = switches.play || marksNow.every((at) => at === mark) ? [] : ranked(actor, marksNow);
    const shown = { card: `${actor.index} ${mark}`, list: `${actor.index} ${listed}` };
    if (shown.card !== this.shown.card) {
      const { marks, markTimes } = actor;
      const parts = mark < 0 ? [] : [heading(KINDS[marks[mark].kind].title, `at ${markTimes[mark].toFixed(3)} s`), card(marks[mark], film.story)];
      byId("request").replaceChildren(...parts);
      byId("marks").scrollTop = 0;
    }
    if (shown.list !== this.shown.list) byId("now").replaceChildren(...listed.map((at) => this.markButton(actor, at)));
    listed.forEach((at, place) => (byId("now").children[place].ariaPressed = String(at === mark)));
    this.shown = shown;
    document.body.classList.toggle("picked", this.player.picked !== null);
  }

  /**
   * @param {Actor} actor
   * @param {number} at
   */
  markButton(actor, at) {
    const { kind, text } = actor.marks[at];
    const title = this.player.film.story.texts[text];
    const button = Object.assign(make("button", "", make("i", kind), make("span", "", title)), { title });
    button.addEventListener("click", () => this.player.pick(actor, at));
    return button;
  }
}

/**
 * A section that would read the same is left alone, so that its text can be selected.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
function show(id, children) {
  const section = byId(id);
  const same = children.length === section.children.length && children.every((child, at) => child.isEqualNode(section.children[at]));
  if (!same) section.replaceChildren(...children);
}

/**
 * @param {Actor} actor
 * @param {State} state
 * @param {number} sample
 * @param {Film} film
 */
function describe({ track }, state, sample, { models, story: { texts } }) {
  const ahead = new Vector3(0, 1, 0).applyQuaternion(track.root.rotation(sample, new Quaternion()));
  const compass = (Math.round((Math.atan2(ahead.x, ahead.y) * 180) / Math.PI) + 360) % 360;
  const rows = [
    ["Stance", texts[state.stance]],
    ["Motion", texts[state.motion]],
    ["Position", [...track.root.origin(sample, new Vector3())].map(metres).join(", ")],
    ["Facing", `${compass}°, ${texts[state.footing]}`],
    ...(state.keys ? controls(state.keys, texts) : []),
    ["Model", appearance(models[track.model[sample]])],
  ];
  return [facts(rows), ...state.problems.map((problem) => make("p", "problem", texts[problem]))];
}

/**
 * Whatever is unusual in how it is drawn.
 * @param {Model} model
 */
function appearance({ scale, parts, isHidden, lack }) {
  const swapped = parts.filter((part) => part.isSwapped).length;
  const opacity = Math.min(...parts.map((part) => part.opacity), 1);
  const remarks = [
    isHidden && "hidden",
    scale !== 1 && `scale ${Number(scale.toFixed(3))}`,
    swapped && counted(swapped, "swapped part"),
    opacity < 1 && `${Math.round(100 * (1 - opacity))}% translucent`,
    lack,
  ];
  return remarks.filter(Boolean).join("; ");
}

/**
 * @param {Keys} keys
 * @param {string[]} texts
 */
function controls({ hasControl, down }, texts) {
  const caps = down.map(([name, acts]) => make("kbd", acts ? "" : "idle", texts[name]));
  return [
    ["Control", hasControl ? "the player" : make("span", "server", "the server")],
    ["Keys", caps.length ? make("span", "keys", ...caps) : "none"],
  ];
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
    return `${texts[command]} ${when}`;
  });
  // A server's state leaves several requests for Ready, which end together.
  const lines = [...new Set(waits)].map((wait) => make("p", "dim", wait));
  return items.length ? [make("ol", "", ...items), ...lines] : [make("p", "dim", "Nothing is playing")];
}
