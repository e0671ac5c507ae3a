// Colours.

/** None is the red of a refusal. */
const ACTORS = ["#f2b04e", "#5fb3f5", "#e583b8", "#7fd1a4", "#b49af5", "#f08f62", "#63d3dd", "#c9d46a", "#8fa2ff", "#d9b99b"];

/** @type {Map<string, string>} */
const known = new Map();

/** @param {number} index */
export const actorColour = (index) => ACTORS[index % ACTORS.length];

/**
 * A value that the style sheet defines.
 * @param {string} name
 */
export function theme(name) {
  const value = known.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  known.set(name, value);
  return value;
}
