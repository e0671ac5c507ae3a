/** @import * as T from "./types.js" */
/** @import { Dat } from "./dat.js" */
import * as check from "./check.js";
import { json, u32 } from "./check.js";
import { Commands } from "./commands.js";
import { drainEvents } from "./events.js";
import { Figures } from "./figures.js";
import { fileOf } from "./files.js";
import { commitMoves, poser, readMoves } from "./frame.js";
import * as core from "./generated/core.js";
import { Heights } from "./heights.js";
import { heap } from "./module.js";

const DRAWING_FIELDS = new Set(["smooth", "lead"]);
const STATE_FIELDS = new Set(["style", "forward", "forwardSpeed", "sidestep", "sidestepSpeed", "turn", "turnSpeed"]);

/**
 * Actors and their positions by object id, and the records that they play. Give it messages, keys
 * and each frame's time; take messages, events and figures. It reads no clock and does no I/O.
 *
 * ```js
 * const world = new World();
 * const body = { table: 0x09000001, setup: 0x02000001 };
 * world.load(new Dat(bytes), body);
 * world.spawn(1, { ...body, kind: "player" });
 * world.playerInput({ type: "press", command: "WalkForward" });
 * world.update(1 / 30);
 * for (const { parts, matrices } of world.figures(0)) draw(parts, matrices);
 * ```
 */
export class World {
  /** @type {core.World | undefined} */
  #handle;
  #commands = new Commands();
  /** @type {T.FiredHook[]} */
  #hooks = [];
  /** @type {Map<number, Promise<boolean>>} */
  #fetching = new Map();
  #figures = new Figures();
  /** @type {Heights | undefined} */
  #heights;

  /** @param {T.WorldOptions} [options] */
  constructor(options = {}) {
    heap();
    this.#handle = new core.World(json(options));
  }

  get #core() {
    if (this.#heights?.isBusy) throw new TypeError("a height function cannot use its own World");
    return check.live(this.#handle, "World");
  }

  /** Releases its memory now, and not when it is collected. */
  free() {
    if (this.#handle) this.#core.free();
    this.#handle = undefined;
  }

  // Records

  /**
   * Adds a table, an animation, a setup or a script. Objects that waited for it appear at the next step.
   * @param {T.Bytes} bytes
   * @returns {number} Its id.
   */
  addRecord(bytes) {
    return this.#core.addRecord(check.bytes("bytes", bytes));
  }

  /**
   * The same for a record that can be fetched again. It is given back once no object has used it for
   * two to three minutes, and asked for again when one needs it.
   * @param {T.Bytes} bytes
   * @returns {number} Its id.
   */
  cacheRecord(bytes) {
    return this.#core.cacheRecord(check.bytes("bytes", bytes));
  }

  /**
   * Says that a record will not come, so that bodies do without it as retail's do.
   * @param {number} id
   */
  markUnavailable(id) {
    this.#core.markUnavailable(u32("id", id));
  }

  /**
   * The records that objects are waiting for. Adding them can bring more to light.
   * @returns {number[]}
   */
  neededRecords() {
    return [...this.#core.neededRecords()];
  }

  /**
   * The records that a body or a snapshot still needs. Adding them can bring more to light.
   * @param {T.Need} need
   * @returns {number[]}
   */
  missing(need) {
    if (isBytes(need)) return [...this.#core.missingForSnapshot(check.bytes("snapshot", need))];
    return [...this.#core.missingForBody(json(need))];
  }

  /**
   * Reads from a file what a body or a snapshot needs. A body that is left incomplete is an error.
   * @param {Dat} dat
   * @param {T.Need} need
   */
  load(dat, need) {
    if (isBytes(need)) this.#core.loadSnapshot(fileOf(dat), check.bytes("snapshot", need));
    else this.#core.loadBody(fileOf(dat), json(need));
  }

  /**
   * Reads from a file what objects are waiting for, and creates them. It reads their landblocks too,
   * from a bundle that has a map. Call it each frame.
   * @param {Dat} dat
   * @returns {number[]} The records that the file lacks, which they do without.
   */
  loadWaiting(dat) {
    return [...this.#core.loadWaiting(fileOf(dat))];
  }

  /**
   * Fetches records until none is {@link missing}. The world can be used meanwhile, and calls that
   * overlap fetch each record once. If `source` fails, what has come is kept for the next call.
   * @param {T.RecordSource} source
   * @param {T.Need} [need] Without one, what objects are waiting for; they are then created, and the
   *   records {@link cacheRecord | cached}.
   * @returns {Promise<number[]>} The records that `source` lacks, which bodies do without.
   */
  async fetchMissing(source, need) {
    /** @type {number[]} */
    const absent = [];
    const wanted = () => (need === undefined ? this.neededRecords() : this.missing(need));
    for (let ids = wanted(); ids.length > 0; ids = wanted()) {
      const found = await Promise.all(ids.map((id) => this.#fetchOnce(source, id, need !== undefined)));
      absent.push(...ids.filter((_, at) => !found[at]));
    }
    if (need === undefined) this.#core.createWaiting();
    return absent;
  }

  /**
   * @param {T.RecordSource} source
   * @param {number} id
   * @param {boolean} forGood
   */
  #fetchOnce(source, id, forGood) {
    const fetching = this.#fetching.get(id) ?? this.#fetch(source, id, forGood).finally(() => this.#fetching.delete(id));
    this.#fetching.set(id, fetching);
    return fetching;
  }

  /**
   * @param {T.RecordSource} source
   * @param {number} id
   * @param {boolean} forGood
   */
  async #fetch(source, id, forGood) {
    const bytes = await source(id);
    return this.#core.supply(id, bytes === undefined ? undefined : check.bytes("record", bytes), forGood);
  }

  // Ground

  /**
   * Has objects walk on the host's own ground, in place of any landblocks. The function must not use
   * this world. If it throws, the ground there is level, and the next step throws that when it is over.
   * @param {T.HeightFunction} height
   */
  setHeights(height) {
    if (typeof height !== "function") throw check.expected("height", "a function", height);
    const world = this.#core;
    this.#heights = new Heights(height);
    world.setHeights(this.#heights);
  }

  /**
   * Says that there is a map. A body then waits until its landblock is added or given up.
   * {@link loadWaiting} does all this by itself.
   * @param {T.Bytes} region The record 0x13000000, which has the map's heights.
   */
  offerMap(region) {
    this.#core.offerMap(check.bytes("region", region));
  }

  /**
   * The landblocks to fetch, each as 0xXXYYFFFF.
   * @returns {number[]}
   */
  neededLandblocks() {
    return [...this.#core.neededLandblocks()];
  }

  /**
   * Adds a landblock from its bytes in the cell file. It is dropped once nothing is near it.
   * @param {T.Bytes} bytes
   */
  addLandblock(bytes) {
    this.#core.addLandblock(check.bytes("bytes", bytes));
  }

  /**
   * Says that a landblock will not come, so that the ground there is level.
   * @param {number} landblock
   */
  markLandblockUnavailable(landblock) {
    this.#core.markLandblockUnavailable(u32("landblock", landblock));
  }

  /**
   * The terrain's height under a point, if it is within a landblock that is loaded.
   * @param {T.Place} point
   * @returns {number | undefined}
   */
  terrainHeight(point) {
    return this.#core.terrainHeight(json(point));
  }

  /**
   * The message that goes with a `noGround` event. It names the file and the fault.
   * @param {number | null} landblock
   * @returns {string | undefined}
   */
  whyNoGround(landblock) {
    return this.#core.whyNoGround(landblock === null ? undefined : u32("landblock", landblock));
  }

  // Objects

  /** The number of objects. */
  get size() {
    return this.#core.size();
  }

  /** The object that this client controls, if there is exactly one. It need not exist yet. */
  get player() {
    return this.#core.player();
  }

  /**
   * Every object, in an order that changes only when one is removed.
   * @returns {number[]}
   */
  ids() {
    return [...this.#core.ids()];
  }

  /**
   * Whether an object exists. One that is waiting for its records does not.
   * @param {number} id
   */
  has(id) {
    return this.#core.has(u32("id", id));
  }

  /**
   * A copy of what an object is, where it is and what it is trying to do.
   * @param {number} id
   * @returns {T.ObjectState}
   */
  object(id) {
    return JSON.parse(this.#core.object(u32("id", id)));
  }

  /**
   * Adds an object of the host's own, in place of any with its id. Its records must be loaded.
   * @param {number} id
   * @param {T.Spawn} spawn
   */
  spawn(id, spawn) {
    this.#core.spawn(u32("id", id), json(spawn));
  }

  /**
   * Removes an object, and says whether there was one.
   * @param {number} id
   */
  remove(id) {
    return this.#core.remove(u32("id", id));
  }

  /**
   * Puts an object somewhere and does nothing else to it.
   * @param {number} id
   * @param {T.Place} position
   */
  place(id, position) {
    this.#core.place(u32("id", id), json(position));
  }

  /**
   * Gives an object another body. With another table, what it was doing is forgotten.
   * @param {number} id
   * @param {T.Body} body
   */
  setBody(id, body) {
    this.#core.setBody(u32("id", id), json(body));
  }

  /**
   * Gives an object's body a velocity and a spin, in world axes, as a server's VectorUpdate does.
   * @param {number} id
   * @param {T.Vec3} velocity
   * @param {T.Vec3} [spin]
   */
  throw(id, velocity, spin = { x: 0, y: 0, z: 0 }) {
    this.#core.throwObject(u32("id", id), json(velocity), json(spin));
  }

  /**
   * Says whether an object overlaps another. While it does, a hook cannot make it solid.
   * @param {number} id
   * @param {boolean} overlaps
   */
  setOverlapping(id, overlaps) {
    this.#core.setOverlapping(u32("id", id), check.boolean("overlaps", overlaps));
  }

  /**
   * Deletes every object and forgets who the player is, as the server's log-off message does. Call it
   * when the connection is lost. Records, the map, settings, keys, abilities and the time stay.
   */
  reset() {
    this.#core.reset();
  }

  // Messages and inputs

  /**
   * Takes one whole message from the server, opcode first. A malformed one changes nothing.
   * @param {T.Bytes} message
   * @returns {T.Receipt | null} Null if it has nothing to do with motion.
   */
  receiveBytes(message) {
    return JSON.parse(this.#core.receiveBytes(check.bytes("message", message)));
  }

  /**
   * Takes a message that the host has decoded.
   * @param {number} id
   * @param {T.Update} update
   * @returns {T.Receipt}
   */
  receive(id, update) {
    return JSON.parse(this.#core.receive(u32("id", id), json(update)));
  }

  /**
   * Has an object obey a movement, with no sequence check.
   * @param {number} id
   * @param {T.Movement} movement
   */
  obey(id, movement) {
    this.#core.obey(u32("id", id), json(movement));
  }

  /**
   * The same for a state with no actions, and cheap enough for a crowd.
   * @param {number} id
   * @param {T.MotionState} state
   */
  obeyState(id, state) {
    check.fields("state", state, STATE_FIELDS);
    const world = this.#core;
    const commands = this.#commands;
    world.obeyState(
      u32("id", id),
      commands.value(world, state.style ?? "NonCombat"),
      commands.value(world, state.forward ?? "Ready"),
      check.finite("state.forwardSpeed", state.forwardSpeed ?? 1),
      commands.value(world, state.sidestep ?? 0),
      check.finite("state.sidestepSpeed", state.sidestepSpeed ?? 1),
      commands.value(world, state.turn ?? 0),
      check.finite("state.turnSpeed", state.turnSpeed ?? 1),
    );
  }

  /**
   * Gives an object a request, a key or a piece of news.
   * @param {number} id
   * @param {T.Input} input
   * @returns {T.Refusal | null} Why the retail client would refuse it, which is part of play.
   */
  apply(id, input) {
    return JSON.parse(this.#core.apply(u32("id", id), json(input)));
  }

  // The local player

  /**
   * Gives the local player a key or any other input. Movement keys, the run key and abilities can
   * come before the player does, and outlast it.
   * @param {T.Input} input
   * @returns {T.Refusal | null}
   */
  playerInput(input) {
    return JSON.parse(this.#core.playerInput(json(input)));
  }

  /**
   * Walks the local player in a straight line, by pressing its own keys, until a `walkEnded` event.
   * @param {T.Place | number} destination A point, or an object.
   * @param {number} within Metres.
   * @returns {T.Refusal | null}
   */
  walkTo(destination, within) {
    return JSON.parse(this.#core.walkTo(json(destination), check.notNegative("within", "a distance", within)));
  }

  /**
   * Takes out the messages for the server, oldest first, each as it was when it arose.
   * @param {T.Counter} counter
   * @returns {Uint8Array[]}
   */
  drainOutgoing(counter) {
    const all = this.#core.drainOutgoing(u32("counter.actions", counter?.actions));
    if (!all) return [];
    const messages = [];
    const words = new DataView(all.buffer);
    for (let at = 0; at < all.length; ) {
      counter.actions = words.getUint32(at + 4, true);
      const end = at + 8 + words.getUint32(at, true);
      messages.push(all.slice(at + 8, end));
      at = end;
    }
    return messages;
  }

  /** Whether the player is waiting for the server to put it somewhere. */
  get inPortalSpace() {
    return this.#core.inPortalSpace();
  }

  /** Tells the server that the player is out of portal space, for a world with `reportsArrival` off. */
  reportArrival() {
    this.#core.reportArrival();
  }

  /**
   * Says which cells are visible from the indoor cell that the player is in, that one included, and
   * whether the outdoors is. Call it again when the player's cell changes.
   * @param {readonly number[]} cells
   * @param {boolean} seesOutside
   */
  setVisibleCells(cells, seesOutside) {
    this.#core.setVisibleCells(json(cells), check.boolean("seesOutside", seesOutside));
  }

  /**
   * The bytes of a message about the local player as it is now. {@link drainOutgoing} has each one ready.
   * @param {number} id
   * @param {T.Report} report
   * @returns {Uint8Array}
   */
  encodeReport(id, report) {
    return this.#core.encodeReport(u32("id", id), json(report));
  }

  // Time and poses

  /** The seconds that have been stepped. */
  get now() {
    return this.#core.now();
  }

  /** The seconds that {@link update} has not stepped yet. */
  get lead() {
    return this.#core.lead();
  }

  /**
   * Lets a frame's time pass, and takes the steps that the retail client would.
   * @param {number} seconds
   * @param {T.Frame} [frame] Then filled as by {@link poseAll}.
   */
  update(seconds, frame) {
    const pose = frame === undefined ? undefined : poser(this.#core, frame);
    this.#core.update(check.duration("seconds", seconds));
    this.#heights?.rethrow();
    pose?.();
  }

  /**
   * Takes one step of exactly this length.
   * @param {number} seconds
   * @param {T.Frame} [frame] Then filled as by {@link poseAll}.
   */
  step(seconds, frame) {
    const pose = frame === undefined ? undefined : poser(this.#core, frame);
    this.#core.step(check.duration("seconds", seconds));
    this.#heights?.rethrow();
    pose?.();
  }

  /**
   * Plays one step and says where each object wants to go. Collide them, and call {@link endStep}.
   * @param {number} seconds
   * @returns {T.Moves}
   */
  beginStep(seconds) {
    return readMoves(this.#core.beginStep(check.duration("seconds", seconds)));
  }

  /**
   * Commits the corrected moves, and finishes the step. After an error, the step is still open.
   * @param {T.Moves} moves
   */
  endStep(moves) {
    commitMoves(this.#core, moves);
    this.#heights?.rethrow();
  }

  /**
   * Every object that can be seen, held ones included, with its meshes and matrices. The list and its
   * figures are used again by the next call, and the matrices last until the world is next changed.
   * @param {number} around A cell or a landblock, such as the camera's, whose corner is the origin.
   * @param {T.Drawing} [drawing]
   * @returns {readonly T.Figure[]}
   */
  figures(around, drawing = {}) {
    check.fields("drawing", drawing, DRAWING_FIELDS);
    const smooth = check.boolean("drawing.smooth", drawing.smooth ?? false);
    const lead = drawing.lead === undefined ? undefined : check.duration("drawing.lead", drawing.lead);
    return this.#figures.amend(this.#core.figures(u32("around", around), smooth, lead));
  }

  /**
   * Fills a frame's arrays for every object, in the order of {@link ids}. If one is too short, none
   * is written, and a `RangeError` gives the length that it needs.
   * @param {T.Frame} frame
   * @returns {number} The number of parts in all.
   */
  poseAll(frame) {
    return poser(this.#core, frame)();
  }

  /**
   * The same for one object.
   * @param {number} id
   * @param {T.Frame} frame
   * @returns {number} The number of parts.
   */
  pose(id, frame) {
    return poser(this.#core, frame, u32("id", id))();
  }

  /**
   * Where to draw an object this long after its last step, as an offset in its own axes.
   * @param {number} id
   * @param {number} seconds
   * @returns {T.Transform}
   */
  offsetAhead(id, seconds) {
    return JSON.parse(this.#core.offsetAhead(u32("id", id), check.duration("seconds", seconds)));
  }

  /**
   * Takes out the events so far, in order. They pile up until this is called.
   * @returns {T.WorldEvent[]}
   */
  drainEvents() {
    return drainEvents(this.#core, this.#hooks, this.#commands);
  }

  // Questions

  /** Whether each request is explained. Playback is the same either way. */
  get explaining() {
    return this.#core.explaining;
  }

  set explaining(on) {
    this.#core.explaining = check.boolean("explaining", on);
  }

  /**
   * Takes out what became of each request made while {@link explaining}, and why.
   * @returns {T.Explanation[]}
   */
  drainExplanations() {
    return JSON.parse(this.#core.drainExplanations());
  }

  /**
   * What an object is playing, what it is waiting on, and what is in its way.
   * @param {number} id
   * @returns {T.Status}
   */
  status(id) {
    return JSON.parse(this.#core.status(u32("id", id)));
  }

  /**
   * Times a request without any object. The body's records must be loaded.
   * @param {T.Body} body
   * @param {T.TimingQuery} route
   * @returns {T.Timing}
   */
  time(body, route) {
    return JSON.parse(this.#core.time(json(body), json(route)));
  }

  /**
   * Measures a route as the ACE server does, for a server that must keep ACE's game timing.
   * @param {T.Body} body
   * @param {T.TimingQuery} route
   * @returns {T.AceTiming}
   */
  aceTiming(body, route) {
    const [animationLength, cycleLength, ...attackFrames] = this.#core.aceTiming(json(body), json(route));
    return { animationLength, cycleLength, attackFrames };
  }

  /**
   * Every request that a body's table has an entry for.
   * @param {T.Body} body
   * @returns {T.Route[]}
   */
  routes(body) {
    return JSON.parse(this.#core.routes(json(body)));
  }

  /**
   * A command's 32 bits, in this world's numbering.
   * @param {T.Command} command
   * @returns {number}
   */
  commandValue(command) {
    return this.#commands.value(this.#core, command);
  }

  /**
   * A command's name, or its value in hexadecimal if it has none.
   * @param {T.Command} command
   * @returns {T.CommandLabel}
   */
  commandName(command) {
    return this.#commands.name(this.#core, this.commandValue(command));
  }

  /**
   * Saves everything but the records. Every binding can restore it.
   * @returns {Uint8Array}
   */
  snapshot() {
    return this.#core.snapshot();
  }

  /**
   * Becomes the world that was saved. Its records must be loaded; an error changes nothing.
   * @param {T.Bytes} snapshot
   */
  restore(snapshot) {
    this.#core.restore(check.bytes("snapshot", snapshot));
  }
}

/**
 * @param {T.Need} need
 * @returns {need is T.Bytes}
 */
function isBytes(need) {
  return need instanceof Uint8Array || need instanceof ArrayBuffer;
}
