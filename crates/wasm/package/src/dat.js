/** @import { Bytes, Mesh } from "./types.js" */
import * as check from "./check.js";
import { fileOf, files } from "./files.js";
import * as core from "./generated/core.js";
import { heap } from "./module.js";

/** A `client_portal.dat`, or a bundle made from one. */
export class Dat {
  /** @param {Bytes} bytes The whole file, which is copied. */
  constructor(bytes) {
    heap();
    files.set(this, new core.Dat(check.bytes("bytes", bytes)));
  }

  /**
   * Every record's id, in ascending order.
   * @returns {number[]}
   */
  ids() {
    return [...fileOf(this).ids()];
  }

  /**
   * A record's bytes, if the file has it.
   * @param {number} id
   * @returns {Uint8Array | undefined}
   */
  read(id) {
    return fileOf(this).read(check.u32("id", id));
  }

  /**
   * The id of each part's mesh, in the order of a pose's parts.
   * @param {number} setup
   * @returns {number[]}
   */
  parts(setup) {
    return [...fileOf(this).parts(check.u32("setup", setup))];
  }

  /**
   * A mesh's shape, without its textures.
   * @param {number} id
   * @returns {Mesh}
   */
  mesh(id) {
    /** @type {Record<keyof Mesh, number[]>} */
    const { positions, normals, indices } = JSON.parse(fileOf(this).mesh(check.u32("id", id)));
    return {
      positions: new Float32Array(positions),
      normals: new Float32Array(normals),
      indices: new Uint32Array(indices),
    };
  }

  /** Releases the copy now, and not when it is collected. Worlds keep what they have loaded. */
  free() {
    files.get(this)?.free();
    files.delete(this);
  }
}
