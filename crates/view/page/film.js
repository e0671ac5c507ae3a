// Unpacks what src/page.rs embedded. Numbers in the story are indices into its lists.

import { byId } from "#page/dom.js";
import { KINDS } from "#page/marks.js";
import { actorColour } from "#page/palette.js";
import { Track, columnReader } from "#page/track.js";

/**
 * @typedef {{ role: string, animation: string, low: number, high: number, rate: string, reversed: boolean }} QueuedNode
 * @typedef {{ hasControl: boolean, down: [name: number, acts: boolean][] }} Keys
 * @typedef {{ stance: number, motion: number, footing: number, title: number, queue: number[],
 *   waiting: [number, number | null][], problems: number[], keys: Keys | null }} State
 * @typedef {{ request: number, verdict: number, rule: number, reason: number, steps: number[] }} Reason
 * @typedef {{ kind: keyof typeof KINDS, text: number, milliseconds: number, facts: number[][], reasons: number[] }} Mark
 * @typedef {{ texts: string[], nodes: QueuedNode[], states: State[], reasons: Reason[], marks: Mark[] }} Story
 * @typedef {{ stateMoments: number[], states: number[], entries: number[], markMoments: number[], marks: number[] }} Chapter
 * @typedef {{ theirs: number[], ours: number[] | null }} Report
 * @typedef {{ index: number, shape: number | null, size: number[], opacity: number, fixed: number[] | null, isSwapped: boolean }} Part
 * @typedef {{ scale: number, height: number, parts: Part[], isHidden: boolean, bones: [number, number][], lack: string | null }} Model
 * @typedef {{ positions: number[][], normals: number[][], triangles: number[][] }} Shape
 * @typedef {{ origin: number[], side: number, corners: number[][], middles: number[][] }} Patch
 * @typedef {{ id: string, name: string, chapter: Chapter, reports: Report[] }} StoredActor
 * @typedef {{ title: string, caveats: string[], notes: string[], times: number[], steps: number[], units: import("#page/track.js").Units,
 *   actors: StoredActor[], reels: [number, number][], models: Model[], shapes: Shape[], terrain: Patch[], story: Story }} Stored
 * @typedef {{ partCount: number, numbers: Float32Array }} Reel
 * @typedef {ReturnType<typeof unpackActor>} Actor
 * @typedef {Awaited<ReturnType<typeof loadFilm>>} Film
 */

/** An origin and a rotation. */
export const NUMBERS_PER_PART = 7;
/** A ruler has no room for times beyond this many seconds, such as Unix times. */
const LONGEST_PLAIN_TIME = 1e5;

/** @param {string} name */
function inflate(name) {
  // Fetching it as a `data:` address takes several times as long.
  const text = atob(byId(`data-${name}`).textContent);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip")));
}

export async function loadFilm() {
  const [stored, frames, tracks] = await Promise.all([
    /** @type {Promise<Stored>} */ (inflate("story").json()),
    inflate("frames").arrayBuffer(),
    inflate("tracks").arrayBuffer(),
  ]);
  const { title, caveats, notes, times, models, shapes, terrain, story } = stored;
  let offset = 0;
  const reels = stored.reels.map(([partCount, length]) => {
    const numbers = new Float32Array(frames, offset, length * NUMBERS_PER_PART);
    offset += numbers.byteLength;
    return { partCount, numbers };
  });
  const column = columnReader(new Uint8Array(tracks));
  const actors = stored.actors.map((actor, index) => unpackActor(actor, index, stored, column));
  const steps = stored.steps.map((moment) => times[moment]);
  const [start, end] = [times[0], times[times.length - 1]];
  /** What the ruler counts from. */
  const epoch = Math.abs(start) < LONGEST_PLAIN_TIME ? 0 : Math.floor(start);
  return { title, caveats, notes, times, start, end, epoch, steps, actors, reels, models, shapes, terrain, story };
}

/**
 * @param {StoredActor} actor
 * @param {number} index
 * @param {Stored} stored
 * @param {() => Int32Array} column
 */
function unpackActor({ id, name, chapter, reports }, index, { times, units, story }, column) {
  const stateTimes = chapter.stateMoments.map((moment) => times[moment]);
  const states = chapter.states.map((state) => story.states[state]);
  /** @param {number[]} starts */
  const spans = (starts) => ({ times: starts.map((at) => stateTimes[at]), states: starts.map((at) => states[at]) });
  const marks = chapter.marks.map((mark) => story.marks[mark]);
  const track = new Track(column, times, units);
  return {
    index,
    id,
    name,
    colour: actorColour(index),
    track,
    /** When it is first in the scene. */
    entrance: track.times[track.model.findIndex((model) => model >= 0)],
    /** The lanes that it has marks for. */
    lanes: new Set(marks.map(({ kind }) => KINDS[kind].lane)),
    stateTimes,
    states,
    nodes: spans(chapter.entries),
    stances: spans([...states.keys()].filter((at) => states[at].stance !== states[at - 1]?.stance)),
    markTimes: chapter.markMoments.map((moment) => times[moment]),
    marks,
    reports,
  };
}
