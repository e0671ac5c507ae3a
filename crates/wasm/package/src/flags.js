/** The bits of a request's flag word that have an effect. */
export const MoveFlags = Object.freeze({
  /** The word that is used when none is given. */
  DEFAULT: 0x1ee0f,
  CAN_WALK: 0x1,
  CAN_RUN: 0x2,
  /** Run at any distance. */
  CAN_CHARGE: 0x10,
  /** End with a turn to the desired heading. */
  USE_FINAL_HEADING: 0x40,
  /** Stick to the target on arrival. */
  STICKY: 0x80,
  MOVE_AWAY: 0x100,
  MOVE_TOWARDS: 0x200,
  /** Measure between bodies and not between origins. */
  USE_SPHERES: 0x400,
  SET_HOLD_KEY: 0x800,
  AUTONOMOUS: 0x1000,
  MODIFY_RAW_STATE: 0x2000,
  MODIFY_INTERPRETED_STATE: 0x4000,
  CANCEL_MOVE_TO: 0x8000,
  /** Stop everything before a turn. */
  STOP_COMPLETELY: 0x10000,
  DISABLE_JUMP_DURING_LINK: 0x20000,
});

/** The bits of an object's physics state word that bear on motion. */
export const PhysicsState = Object.freeze({
  /** It animates but never moves. */
  STATIC: 0x1,
  /** Things pass through it. */
  ETHEREAL: 0x4,
  REPORT_COLLISIONS: 0x8,
  IGNORE_COLLISIONS: 0x10,
  /** Its parts are hidden. */
  NO_DRAW: 0x20,
  /** It stops at its first hit, and never seeks the ground. */
  MISSILE: 0x40,
  /** It faces the way that it moves. */
  ALIGN_TO_PATH: 0x100,
  GRAVITY: 0x400,
  /** Its playback stands still. */
  HIDDEN: 0x4000,
  /** It stops dead where another would bounce. */
  INELASTIC: 0x20000,
  /** Its parts ignore changes of translucency. */
  CLOAKED: 0x100000,
  /** It is not stepped at all. */
  FROZEN: 0x1000000,
});
