/** @import * as core from "./generated/core.js" */
/** @import { Command, CommandLabel } from "./types.js" */
import { json, u32 } from "./check.js";

/** The most that either table keeps. There are 412 commands, but a server may send any number. */
const MAX_REMEMBERED = 4096;

/** Remembers one world's answers about commands, because a crowd asks the same ones every frame. */
export class Commands {
  /** @type {Map<Command, number>} */
  #values = new Map();
  /** @type {Map<number, CommandLabel>} */
  #names = new Map();

  /**
   * @param {core.World} world
   * @param {Command} command
   */
  value(world, command) {
    if (typeof command === "number") return u32("command", command);
    return this.#values.get(command) ?? keep(this.#values, command, world.commandValue(json(command)));
  }

  /**
   * @param {core.World} world
   * @param {number} value
   */
  name(world, value) {
    return this.#names.get(value) ?? keep(this.#names, value, /** @type {CommandLabel} */ (world.commandName(value)));
  }
}

/**
 * @template K, V
 * @param {Map<K, V>} table
 * @param {K} key
 * @param {V} value
 */
function keep(table, key, value) {
  if (table.size < MAX_REMEMBERED) table.set(key, value);
  return value;
}
