import type { BytePath, Difference } from './types.js';
import { versionOf } from './versions.js';

const LANE_DIGITS = 8;
const LANES = [0, 1, 2, 3];

/**
 * The sum, in four 32-bit lanes, of a hash of each file's path and version. A sum does not depend on order, so
 * a change costs only its own terms and the result does not depend on which manifest it started from.
 * It tells accidents apart, not forgeries.
 */
export class Fingerprint {
  private readonly lanes = new Uint32Array(LANES.length);

  /** Adds all the files that another fingerprint stands for. */
  include(fingerprint: string | undefined): this {
    if (!fingerprint) return this;
    for (const lane of LANES) {
      this.addToLane(lane, Number.parseInt(fingerprint.slice(lane * LANE_DIGITS, (lane + 1) * LANE_DIGITS), 16));
    }
    return this;
  }

  apply(prefix: BytePath, differences: Difference[]): this {
    for (const { path, before, after } of differences) {
      if (before) this.addTerm(`${prefix}${path}\0${versionOf(before)}`, -1);
      if (after) this.addTerm(`${prefix}${path}\0${versionOf(after)}`, 1);
    }
    return this;
  }

  toString(): string {
    return Array.from(this.lanes, (lane) => lane.toString(16).padStart(LANE_DIGITS, '0')).join('');
  }

  /** Multiply and xor-shift, with the constants of MurmurHash3 and xxHash. Not node:crypto, which is slow to load. */
  private addTerm(text: string, sign: 1 | -1): void {
    let first = 0x239b961b;
    let second = 0x2b0e9789;
    let third = 0x38b34ae5;
    let fourth = 0x21e38b93;
    for (let index = 0; index < text.length; index += 1) {
      const code = text.charCodeAt(index);
      first = Math.imul(first ^ (first >>> 15) ^ code, 0x85ebca6b);
      second = Math.imul(second ^ (second >>> 13) ^ code, 0xc2b2ae35);
      third = Math.imul(third ^ (third >>> 16) ^ code, 0x9e3779b1);
      fourth = Math.imul(fourth ^ (fourth >>> 14) ^ code, 0x27d4eb2f);
    }
    this.addToLane(0, sign * avalanche(first));
    this.addToLane(1, sign * avalanche(second));
    this.addToLane(2, sign * avalanche(third));
    this.addToLane(3, sign * avalanche(fourth));
  }

  private addToLane(lane: number, amount: number): void {
    this.lanes[lane] = (this.lanes[lane] ?? 0) + amount;
  }
}

function avalanche(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
