export { StepClock } from "./clock.js";
export { Dat } from "./dat.js";
export { DataError, MotionError } from "./errors.js";
export { MoveFlags, PhysicsState } from "./flags.js";
export { init } from "./init.js";
export { World } from "./world.js";
