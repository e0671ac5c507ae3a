// The values that go in and come out. Lengths are metres, headings degrees clockwise from north,
// and times seconds. +X is east or right, +Y north or forward, and +Z up.

import type { CommandName } from "./generated/commands.js";

export type { CommandName };
/** A command's name, or its value in hexadecimal if it has none. */
export type CommandLabel = CommandName | `0x${string}`;
/** A command by name or by its 32-bit value. */
export type Command = CommandLabel | number;

export type Bytes = Uint8Array | ArrayBuffer;

export interface Vec3 { x: number; y: number; z: number }
export interface Quat { w: number; x: number; y: number; z: number }
export interface Transform { origin: Vec3; rotation: Quat }

/** A point and a facing. The origin is from the corner of the cell's landblock. */
export interface Position extends Transform { cell: number }
/** A position whose cell may be left at 0, and whose facing at north. */
export interface Place { cell?: number; origin: Vec3; rotation?: Quat }

/** An object's footing. A creature on a `slope` too steep to walk on plays as if in the air. */
export type Contact = "ground" | "slope" | "air";
/** The run key: as the object has it, up, or down. */
export type HoldKey = "current" | "none" | "run";

export interface WorldOptions {
  /** Behave as the September 2013 client where the default differs. */
  strictRetail?: boolean;
  /** How far below the end of its range a reversed animation starts, in frames. */
  frameEpsilon?: number;
  /** The command numbers that tables and messages use; `final` by default. */
  numbering?: "final" | "september2013";
  /** False loads animations without their poses, for servers and bots. They play the same. */
  poses?: boolean;
  /** False leaves flight, footing and cells to the host. */
  flatGround?: boolean;
  /** False keeps objects moving when they are over 96 m from the player. */
  limitRange?: boolean;
  /** False makes animations' hooks mere events, which change no object's scale, translucency, state or spin. */
  hooksAct?: boolean;
  /** False keeps the server's objects however long they are out of sight. */
  forgets?: boolean;
  /** False leaves it to `reportArrival` to tell the server that the player is out of portal space. */
  reportsArrival?: boolean;
  /** The most objects that messages may bring the world to; 100,000 by default. */
  maxObjects?: number;
}

/** The ids of a motion table and a model. Without a table, the model's own is used. An id of 0 is none. */
export interface Body { table?: number | null; setup?: number | null }
/** What records are wanted for: a body, or a snapshot's bytes. */
export type Need = Body | Bytes;
/** Gives a record's bytes, or `undefined` if there is no such record. */
export type RecordSource = (id: number) => Bytes | undefined | PromiseLike<Bytes | undefined>;
/**
 * The ground's height, given the metres east and north of the map's south-west corner, which in cell 0
 * are a position's own x and y. Where it is not finite, and indoors, the ground is level.
 */
export type HeightFunction = (east: number, north: number) => number;

/** Three numbers for each vertex, and three indices for each triangle. */
export interface Mesh { positions: Float32Array; normals: Float32Array; indices: Uint32Array }

export interface Abilities {
  /** The multiplier of the run cycle's speed. If it is absent or 0, and there is no `runSkill`, the server's last is used. */
  runRate?: number;
  runSkill?: number;
  jumpSkill?: number;
  /** Burden as a fraction of capacity. */
  load?: number;
  /** Whether it is a player killer within 20 s of an attack. */
  pkTimer?: boolean;
}

/** The 16-bit numbers that an object's later messages are compared with; 0 by default. */
export type Sequences = Partial<
  Record<"position" | "movement" | "state" | "vector" | "teleport" | "control" | "force" | "instance", number>
>;

interface Arrival extends Body {
  position?: Place;
  scale?: number;
  /** Bits of `PhysicsState`; `GRAVITY` by default. */
  physics?: number;
  /** What it is doing already. */
  movement?: Movement;
  /** The setup's placement to show if nothing is playing. */
  placement?: number;
  sequences?: Sequences;
}

export interface Spawn extends Arrival {
  /** A remote `creature` by default. The `player` is this client's, and an `object` is such as a door. */
  kind?: "creature" | "player" | "object";
  /** An `absent` object is not in the world, as in a pack. */
  contact?: Contact | "absent";
  abilities?: Abilities;
}

/** What a create message says. Without a position, the object is not in the world. */
export interface Description extends Arrival {
  creature?: boolean;
  autonomous?: boolean;
  /** The object that holds it. */
  parent?: number;
  /** The holding location of that object's setup at which it hangs: 1, the default, is the right hand. */
  location?: number;
  /** The objects that it holds. */
  children?: readonly { id: number; location: number }[];
  velocity?: Vec3;
  spin?: Vec3;
  friction?: number;
  elasticity?: number;
  translucency?: number;
  appearance?: Appearance;
  soundTable?: number;
  scriptTable?: number;
  /** The type of its default script, and that script's intensity. */
  script?: number;
  intensity?: number;
}

/** The meshes to put in place of parts' own, in order. */
export interface Appearance { sequence?: number; partSwaps?: readonly { part: number; mesh: number }[] }

/** A stance and three axes; by default standing, out of combat. Backwards and left are negative speeds. */
export interface MotionState {
  style?: Command;
  forward?: Command;
  forwardSpeed?: number;
  sidestep?: Command | null;
  sidestepSpeed?: number;
  turn?: Command | null;
  turnSpeed?: number;
}

export interface ObjectState {
  table: number | null;
  setup: number | null;
  position: Position;
  /** Null if it is not in the world, as in a pack or a hand. */
  contact: Contact | null;
  local: boolean;
  scale: number;
  physics: number;
  /** The parts that it poses now. */
  partCount: number;
  holder: number | null;
  holdingLocation: number | null;
  /** The record in which to look up the types of its sounds. */
  soundTable: number | null;
  /** Whether it is in a cell that the player cannot see, and so is neither stepped nor drawn. */
  outOfSight: boolean;
  /** Whether it stands still for the records of an object that one of its messages names. */
  loading: boolean;
  /** Its body's, in world axes. Root motion is no part of it. */
  velocity: Vec3;
  spin: Vec3;
  state: Record<"style" | "forward", CommandLabel> &
    Record<"sidestep" | "turn", CommandLabel | null> &
    Record<"forwardSpeed" | "sidestepSpeed" | "turnSpeed", number>;
}

/** The parameters of a move-to or a turn-to, each with retail's default. */
export interface MoveParams {
  /** Bits of `MoveFlags`. */
  flags?: number;
  /** How near counts as arrived. */
  distanceToObject?: number;
  /** How far counts as having got away. */
  minDistance?: number;
  /** How far from the start the mover gives up. */
  failDistance?: number;
  speed?: number;
  /** The distance left beyond which the mover runs. */
  walkRunThreshold?: number;
  desiredHeading?: number;
}

/** A one-shot motion. It plays only if its 15-bit stamp is newer than the last. */
export interface Action { command: Command; stamp: number; speed?: number; autonomous?: boolean }

export interface ServerState extends MotionState {
  /** The state's own stance, if it is not the header's `style`. */
  stateStyle?: Command;
  actions?: readonly Action[];
  /** An object to stay at arm's length from. */
  sticky?: number;
  longJump?: boolean;
}

/** What a server tells an object to do. A fallback is used if the target is unknown. */
export type Movement = { style?: Command } & (
  | ({ type: "state" } & ServerState)
  | { type: "moveToObject"; target: number; fallback: Place; runRate: number; params?: MoveParams }
  | { type: "moveToPosition"; target: Place; runRate: number; params?: MoveParams }
  | { type: "turnToObject"; target: number; fallbackHeading: number; params?: MoveParams }
  | { type: "turnToHeading"; params?: MoveParams }
);

interface Sequenced { instance: number; sequence: number }
export interface MotionUpdate extends Sequenced { control: number; autonomous?: boolean; movement: Movement }
export interface PositionUpdate extends Sequenced {
  teleport: number;
  force: number;
  position: Place;
  contact: boolean;
  placement?: number;
}

/** A server's message about one object. `player` names the one that this client controls. */
export type Update =
  | ({ type: "motion" } & MotionUpdate)
  | ({ type: "position" } & PositionUpdate)
  | { type: "positionAndMotion"; position: PositionUpdate; motion: MotionUpdate }
  | ({ type: "vector"; velocity: Vec3; spin: Vec3 } & Sequenced)
  | ({ type: "state"; physics: number } & Sequenced)
  | ({ type: "create" | "recreate" } & Description)
  | { type: "delete"; instance: number }
  | { type: "player" }
  // The instance number is that of the `parent`, which takes hold of the object.
  | ({ type: "parent"; parent: number; location: number; placement?: number } & Sequenced)
  | ({ type: "pickup" } & Sequenced)
  | { type: "appearance"; instance: number; appearance: Appearance }
  | { type: "playScript"; script: number }
  | { type: "playScriptType"; script: number; intensity: number }
  | { type: "sound"; sound: number; volume: number }
  // These two name no object.
  | { type: "playerTeleport"; sequence: number }
  | { type: "logOff" };

/** What became of a message. An `echo` repeats the player's own input; a `deferred` one is kept for its object. */
export type Receipt =
  | { outcome: "applied" | "echo" | "deferred" }
  | {
      outcome: "dropped";
      reason: "notFinite" | "oldInstance" | "stale" | "oldControl" | "oldTeleport" | "localPlayer" | "noCell" | "lapsed" | "noPlayer" | "overflow" | "other";
      message: string;
    };

export interface Motion { command: Command; speed?: number; hold?: HoldKey; flags?: number; stamp?: number }

export type Input =
  // Requests. `start` and `stop` adjust the command as a key would; the others take it as it is.
  | ({ type: "start" | "stop" | "startInterpreted" | "stopInterpreted" } & Motion)
  | { type: "stopCompletely" }
  | { type: "moveToObject" | "turnToObject"; target: number; params?: MoveParams }
  | { type: "moveToPosition"; target: Place; params?: MoveParams }
  | { type: "turnToHeading"; params?: MoveParams }
  | { type: "stickTo"; target: number }
  // Keys. A stance, a posture or an action needs no release.
  | { type: "press"; command: Command; hold?: HoldKey }
  | { type: "release"; command: Command }
  | { type: "holdRun" | "mouseWalk"; held: boolean }
  | { type: "runByDefault" | "mouseLook"; on: boolean }
  // How far the mouse moved to the right in this frame of mouse look; 0.75 is a full turn.
  | { type: "mouseTurn"; extent: number }
  | { type: "autoRun" | "takeControl" | "escape" | "cast" | "attack" | "loseFocus" | "logOff" }
  | { type: "chargeJump" | "finishJump" | "cancelJump" }
  | { type: "releaseJump"; seconds: number }
  | { type: "jump"; extent: number }
  // News.
  | { type: "contact" | "enterWorld"; contact: Contact }
  | { type: "leaveWorld" | "takeOut" | "teleport" | "exhaustion" }
  | { type: "setScale"; scale: number }
  | { type: "setPhysics"; physics: number }
  | { type: "setLocal"; local: boolean }
  | { type: "setAbilities"; abilities: Abilities };

/** The host's count of its game actions of every kind, which starts at 0. Each game action adds one, and takes that number. */
export interface Counter { actions: number }

/** A message for the server. `sequence` is the client's count of its game actions. */
export type Report = { sequence: number } & ({ type: "state" | "position" } | { type: "jump"; extent: number; velocity: Vec3 });

export interface Drawing {
  /** Show everything as it was 1/30 s ago, between the last two steps. Retail moves nothing between steps. */
  smooth?: boolean;
  /** For a host that times the steps itself, the seconds since the last one. */
  lead?: number;
}

/** One mesh to draw. Its matrix starts at `16 * index` in its figure's. A translucency of 0 is solid, and 1 invisible. */
export interface Part { readonly index: number; readonly mesh: number; readonly translucency: number }

/** One object as it is to be drawn in this frame. */
export interface Figure {
  readonly id: number;
  /** The cell that it, or its holder, is in. */
  readonly cell: number;
  /** The parts to draw, which leaves out the hidden ones. */
  readonly parts: readonly Part[];
  /** A column-major matrix for every part, with its mesh's scale. It is a view of the module's memory: do not keep it, or write to it. */
  readonly matrices: Float32Array;
  /** Whether either may differ from the last call's, or it was not in that call. If not, what you have uploaded still holds. */
  readonly hasChanged: boolean;
  /** The same for `parts` alone, which seldom change. */
  readonly hasNewParts: boolean;
}

/** The caller's arrays, each optional, and how to pose. A transform is x, y, z, qw, qx, qy, qz. */
export interface Frame {
  /** A column-major matrix for each part, with its mesh's scale, object after object. */
  matrices?: Float32Array;
  /** In place of `matrices`, a transform for each part. */
  transforms?: Float32Array;
  /** For each object, its id. */
  ids?: Uint32Array;
  /** For each object, its cell. */
  cells?: Uint32Array;
  /** For each object, the parts written. */
  partCounts?: Uint32Array;
  /** For each object, its own transform. */
  roots?: Float32Array;
  /** Blend between frames, which retail does not. */
  smooth?: boolean;
  /** Place parts in their object's own axes, and not in its landblock's. */
  ownAxes?: boolean;
  /** The seconds to look ahead, for drawing between steps; `"lead"` is the world's, after this call. */
  ahead?: number | "lead";
  /** Move each object that far ahead too, so that it glides evenly. It shows in `roots`, and in parts unless `ownAxes`. */
  moveAhead?: boolean;
}

/** Where objects want to go, as a transform of seven numbers each. Correct `to`, `toCells` and `contacts`. */
export interface Moves {
  readonly ids: Uint32Array;
  readonly fromCells: Uint32Array;
  readonly from: Float32Array;
  readonly toCells: Uint32Array;
  readonly to: Float32Array;
  readonly contacts: Contact[];
}

/** A value that changes evenly over time. */
export interface Ramp { start: number; end: number; seconds: number }
export interface Emitter { definition: number; part: number; offset: Transform; handle: number }

/** An effect of an animation's frame. Direction 0 fires either way, 1 only forwards and -1 only backwards. */
export type Hook = Readonly<
  { direction: number } & (
    | { type: "NoOp" | "AnimationDone" | "DefaultScript" }
    | { type: "Sound"; wave: number }
    | { type: "SoundTable"; sound: number }
    | { type: "SoundTweaked"; wave: number; probability: number; priority: number; volume: number }
    | { type: "Attack"; part: number; left: [number, number]; right: [number, number]; radius: number; height: number }
    | { type: "ReplaceObject"; part: number; mesh: number }
    | { type: "Ethereal" | "NoDraw" | "SetLight"; on: number }
    | { type: "Transparent" | "Luminous" | "Diffuse"; ramp: Ramp }
    | { type: "TransparentPart" | "LuminousPart" | "DiffusePart"; part: number; ramp: Ramp }
    | { type: "Scale"; end: number; seconds: number }
    | { type: "CreateParticle" | "CreateBlockingParticle"; emitter: Emitter }
    | { type: "DestroyParticle" | "StopParticle"; handle: number }
    | { type: "DefaultScriptPart"; part: number }
    | { type: "CallPES"; script: number; pause: number }
    | { type: "SetOmega"; omega: Vec3 }
    | { type: "TextureVelocity"; u: number; v: number }
    | { type: "TextureVelocityPart"; part: number; u: number; v: number }
  )
>;

export interface FiredHook { animation: number; frame: number; hook: Hook }
/** Why a request was refused: the retail client's code, and the name that servers use for it. */
export interface Refusal { code: number; reason: string; message: string }

/** Something that happened to the object `id`. Later releases may add types. */
export type WorldEvent = { id: number } & (
  | ({ type: "hook" } & FiredHook)
  | { type: "scriptHook"; script: number; hook: Hook }
  // Its body struck an object, or the ground (null), as it does with every landing.
  | { type: "struck"; object: number | null; missile: boolean }
  // It is the first to stand where a landblock, or the whole map (null), is missing or damaged.
  | { type: "noGround"; landblock: number | null }
  | { type: "sound"; sound: number; volume: number }
  | { type: "portalSpace"; waiting: boolean }
  | { type: "reset" }
  // A request finished playing, or was flushed.
  | { type: "done"; command: CommandLabel; success: boolean }
  // A motion from a message or a remembered state did not play.
  | { type: "refused"; command: CommandLabel; error: Refusal }
  | { type: "moveEnded"; error: Refusal | null }
  // The world has carried these two out.
  | { type: "setHeading"; degrees: number }
  | { type: "place"; position: Position }
  // For a host's own physics: the first is in the object's axes, the second in the world's.
  | { type: "launch"; velocity: Vec3 }
  | { type: "setVelocity"; velocity: Vec3; spin: Vec3 | null }
  // `drainOutgoing` has the message for each of these two.
  | { type: "jumped"; extent: number; velocity: Vec3; stamina: number }
  | { type: "sendState" }
  | { type: "packet"; receipt: Receipt }
  | { type: "needsRecord"; record: number }
  | { type: "created" | "deleted" | "teleported" | "serverControl" | "playerControl" | "other" }
  | { type: "walkEnded"; outcome: "arrived" | "cancelled" | "stuck" }
  | {
      type: "hazard";
      hazard: "timeDiscarded" | "hooksDropped" | "motionOverflow" | "backlog" | "modifierLoop" | "stopLoop" | "effectsDropped";
      message: string;
    }
);

/** A request, made in a stance while `from` is looping. */
export interface Route { style: CommandLabel; from: CommandLabel; motion: CommandLabel }
/** By default the request is made at rest, at speed 1. */
export interface TimingQuery { style: Command; motion: Command; from?: Command; speed?: number }
export interface TimedHook extends FiredHook { seconds: number }

export interface Timing {
  route: Route;
  /** Until the request completes; null if it never does, and then `holds` says why. */
  seconds: number | null;
  holds: string | null;
  /** Whether it changes the stance or the substate with no link to play, so that `seconds` is no measure of an animation. */
  missingLink: boolean;
  hooks: TimedHook[];
  /** The root motion until then, in the axes that the object started with. */
  displacement: Transform;
  /** One lap of what then loops; null after an action. `turnRate` is in radians a second, to the left. */
  cycle: { period: number | null; velocity: Vec3; turnRate: number; hooks: TimedHook[] } | null;
}

/** ACE's lengths in seconds, each 0 if the table has no entry, and its attacks as fractions of the link's frames. */
export interface AceTiming { animationLength: number; cycleLength: number; attackFrames: number[] }

/** A range of an animation's frames in an object's queue. */
export interface QueueNode {
  role: "link" | "action" | "modifier" | "cycle";
  animation: `0x${string}`;
  low: number;
  high: number;
  rate: number;
}

export interface Explanation {
  id: number;
  /** All of it but the steps, in one line. */
  text: string;
  /** What gave rise to the request, such as "a key". */
  cause: string;
  request: "start" | "stop" | "stop all" | "reset" | "jump" | "move" | "message" | "input";
  command: CommandLabel | null;
  speed: number | null;
  verdict: "accepted" | "unchanged" | "deferred" | "refused" | "ignored" | "cancelled";
  /** The deciding rule's number in the specification. */
  rule: string;
  /** The `reason` of a refusal. */
  error: string | null;
  reason: string;
  /** The table walk. */
  steps: {
    kind: "request" | "state" | "lookup" | "rule" | "queued" | "skipped" | "trimmed" | "outcome";
    text: string;
    found?: boolean;
    node?: QueueNode;
  }[];
}

export interface Status {
  id: number;
  /** All of it, in a few lines. */
  text: string;
  style: CommandLabel;
  substate: CommandLabel;
  speed: number;
  modifiers: { command: CommandLabel; speed: number }[];
  /** The first is playing, at `frame`, and the last loops. */
  nodes: QueueNode[];
  frame: number;
  /** The requests that have not completed, and how long each needs or why it never will. */
  waiting: { command: CommandLabel; seconds: number | null; holds: string | null }[];
  problems: {
    kind: "no table" | "not stepped" | "never completes" | "waits for the ground" | "stance refused" | "motion refused" | "frozen cycle";
    reason: string;
  }[];
}
