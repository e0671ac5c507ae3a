// The other half of src/events.rs.

/** @import * as core from "./generated/core.js" */
/** @import { Commands } from "./commands.js" */
/** @import { FiredHook, WorldEvent } from "./types.js" */
import { heapWords } from "./module.js";

const [KNOWN_HOOK, NEW_HOOK, DONE, FLUSHED] = [0, 1, 2, 3];

/**
 * @param {core.World} world
 * @param {FiredHook[]} hooks Those that this world has sent, by number.
 * @param {Commands} commands
 */
export function drainEvents(world, hooks, commands) {
  const start = world.drainEvents() >>> 2;
  /** @type {WorldEvent[]} */
  const events = new Array(heapWords()[start]);
  /** @type {WorldEvent[]} */
  const details = heapWords()[start + 1] > 0 ? JSON.parse(world.drainDetails()) : [];
  for (let at = 0, taken = 0; at < events.length; at++) {
    // Asking for a command's name may have grown the memory.
    const words = heapWords();
    const row = start + 3 * (at + 1);
    const code = words[row];
    const id = words[row + 1];
    const word = words[row + 2];
    if (code === KNOWN_HOOK) {
      const { animation, frame, hook } = hooks[word];
      events[at] = { type: "hook", id, animation, frame, hook };
    } else if (code === DONE || code === FLUSHED) {
      events[at] = { type: "done", id, command: commands.name(world, word), success: code === DONE };
    } else {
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
