// The other half of src/events.rs.

/** @import * as core from "./generated/core.js" */
/** @import { Commands } from "./commands.js" */
/** @import { FiredHook, WorldEvent } from "./types.js" */

const [KNOWN_HOOK, NEW_HOOK, DONE, FLUSHED] = [0, 1, 2, 3];

/**
 * @param {core.World} world
 * @param {FiredHook[]} hooks Those that this world has sent, by number.
 * @param {Commands} commands
 */
export function drainEvents(world, hooks, commands) {
  const words = world.drainEvents();
  /** @type {WorldEvent[]} */
  const events = new Array(words.length / 3);
  /** @type {WorldEvent[] | undefined} */
  let details;
  for (let at = 0, taken = 0; at < events.length; at++) {
    const code = words[3 * at];
    const id = words[3 * at + 1];
    const word = words[3 * at + 2];
    if (code === KNOWN_HOOK) {
      const { animation, frame, hook } = hooks[word];
      events[at] = { type: "hook", id, animation, frame, hook };
    } else if (code === DONE || code === FLUSHED) {
      events[at] = { type: "done", id, command: commands.name(world, word), success: code === DONE };
    } else {
      details ??= /** @type {WorldEvent[]} */ (JSON.parse(world.drainDetails()));
      const detail = details[taken++];
      if (code === NEW_HOOK) hooks.push(frozen(/** @type {FiredHook} */ (detail)));
      events[at] = { ...detail, id };
    }
  }
  return events;
}

/**
 * Every firing of a hook shares its payload, so no listener may change it.
 * @template {object} T
 * @param {T} value
 * @returns {T}
 */
function frozen(value) {
  Object.values(value).filter((field) => Object(field) === field).forEach(frozen);
  return Object.freeze(value);
}
