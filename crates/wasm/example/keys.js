/** @import { Command, CommandLabel, Input } from "acmotion" */

/** @type {Partial<Record<string, Command>>} */
const HELD = {
  KeyW: "WalkForward",
  KeyS: "WalkBackwards",
  KeyA: "TurnLeft",
  KeyD: "TurnRight",
  KeyQ: "SideStepLeft",
  KeyE: "SideStepRight",
  ArrowUp: "WalkForward",
  ArrowDown: "WalkBackwards",
  ArrowLeft: "TurnLeft",
  ArrowRight: "TurnRight",
};
/** @type {Partial<Record<string, Command>>} */
const TAPPED = { KeyG: "Wave", KeyF: "AttackHigh1", KeyR: "AttackMed1" };

/**
 * Turns the keyboard into inputs.
 * @param {() => CommandLabel} stance
 * @param {(input: Input) => void} send
 */
export function listen(stance, send) {
  /**
   * The keys that are down, and when each went down.
   * @type {Map<string, number>}
   */
  const down = new Map();

  /**
   * @param {string} code
   * @returns {Input | undefined}
   */
  function pressing(code) {
    if (code.startsWith("Shift")) return { type: "holdRun", held: true };
    if (code === "Space") return { type: "chargeJump" };
    if (code === "KeyC") return { type: "press", command: stance() === "NonCombat" ? "HandCombat" : "NonCombat" };
    const command = HELD[code] ?? TAPPED[code];
    return command === undefined ? undefined : { type: "press", command };
  }

  /**
   * @param {string} code
   * @param {number} now
   */
  function release(code, now) {
    const since = down.get(code);
    if (since === undefined) return;
    down.delete(code);
    const command = HELD[code];
    if (command !== undefined) send({ type: "release", command });
    if (code.startsWith("Shift")) send({ type: "holdRun", held: false });
    if (code === "Space") send({ type: "releaseJump", seconds: (now - since) / 1000 });
  }

  addEventListener("keydown", (event) => {
    const input = pressing(event.code);
    if (!input || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (down.has(event.code)) return;
    down.set(event.code, event.timeStamp);
    send(input);
  });
  addEventListener("keyup", (event) => release(event.code, event.timeStamp));
  // A page that loses the focus never hears its keys come up.
  addEventListener("blur", (event) => down.forEach((_, code) => release(code, event.timeStamp)));
}
