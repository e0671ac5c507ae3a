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
 * Turns the keyboard into inputs. The library keeps track of what is held, and times the jump's charge.
 * @param {() => CommandLabel} stance
 * @param {(input: Input) => void} send
 * @param {() => void} shoot
 */
export function listen(stance, send, shoot) {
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

  addEventListener("keydown", (event) => {
    const input = pressing(event.code);
    if (event.ctrlKey || event.metaKey || event.altKey || !(input || event.code === "KeyX")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (input) send(input);
    else shoot();
  });
  addEventListener("keyup", ({ code }) => {
    const command = HELD[code];
    if (command !== undefined) send({ type: "release", command });
    if (code.startsWith("Shift")) send({ type: "holdRun", held: false });
    if (code === "Space") send({ type: "finishJump" });
  });
  // A page that loses the focus never hears its keys come up.
  addEventListener("blur", () => send({ type: "loseFocus" }));
}
