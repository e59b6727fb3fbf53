/** In seconds. They are met only when something hangs, so they leave room for the slowest honest work. */
export const TIMEOUTS = {
  bookkeeping: 60,
  /** The first fingerprint of a huge repository, or a model's review of a request. */
  slowWork: 600,
} as const;
