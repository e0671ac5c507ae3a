// Unpacks what src/page.rs embedded. Numbers in the story are indices into its lists.

import { byId } from "#page/dom.js";
import { actorColour } from "#page/palette.js";
import { Track, columnReader } from "#page/track.js";

/**
 * @typedef {{ role: string, animation: string, low: number, high: number, rate: string, reversed: boolean }} QueuedNode
 * @typedef {{ stance: number, motion: number, footing: number, title: number, queue: number[],
 *   waiting: [number, number | null][], problems: number[] }} State
 * @typedef {{ request: number, verdict: number, rule: number, reason: number, steps: number[] }} Reason
 * @typedef {{ kind: "input" | "refusal" | "hook" | "done" | "event", text: number, reasons: number[] }} Mark
 * @typedef {{ texts: string[], nodes: QueuedNode[], states: State[], reasons: Reason[], marks: Mark[] }} Story
 * @typedef {{ stateMoments: number[], states: number[], entries: number[], markMoments: number[], marks: number[] }} Chapter
 * @typedef {{ moment: number, theirs: number[], ours: number[] }} Report
 * @typedef {{ shape: number | null, scale: number[] }} Part
 * @typedef {{ scale: number, height: number, parts: Part[], bones: [number, number][] }} Model
 * @typedef {{ positions: number[][], normals: number[][], triangles: number[][] }} Shape
 * @typedef {{ id: string, name: string, chapter: Chapter, reports: Report[] }} StoredActor
 * @typedef {{ title: string, notes: string[], times: number[], steps: number[], units: import("#page/track.js").Units,
 *   actors: StoredActor[], reels: [number, number][], models: Model[], shapes: Shape[], story: Story }} Stored
 * @typedef {{ partCount: number, numbers: Float32Array }} Reel
 * @typedef {ReturnType<typeof unpackActor>} Actor
 * @typedef {Awaited<ReturnType<typeof loadFilm>>} Film
 */

/** An origin and a rotation. */
export const NUMBERS_PER_PART = 7;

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
  const { title, notes, times, models, shapes, story } = stored;
  let offset = 0;
  const reels = stored.reels.map(([partCount, length]) => {
    const numbers = new Float32Array(frames, offset, length * NUMBERS_PER_PART);
    offset += numbers.byteLength;
    return { partCount, numbers };
  });
  const column = columnReader(new Uint8Array(tracks));
  const actors = stored.actors.map((actor, index) => unpackActor(actor, index, stored, column));
  const steps = stored.steps.map((moment) => times[moment]);
  return { title, notes, start: times[0], end: times[times.length - 1], steps, actors, reels, models, shapes, story };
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
  const track = new Track(column, times, units);
  return {
    index,
    id,
    name,
    colour: actorColour(index),
    track,
    /** When it leaves the world for good, or the film ends. */
    exit: track.model.at(-1) === -1 ? track.times[track.times.length - 1] : times[times.length - 1],
    stateTimes,
    states,
    nodes: spans(chapter.entries),
    stances: spans([...states.keys()].filter((at) => states[at].stance !== states[at - 1]?.stance)),
    markTimes: chapter.markMoments.map((moment) => times[moment]),
    marks: chapter.marks.map((mark) => story.marks[mark]),
    reportTimes: reports.map((report) => times[report.moment]),
    reports,
  };
}
