const MEBIBYTE = 1024 * 1024;

/** Far above real use. Past one, a hook lets the call through and logs a fault. */
export const LIMITS = {
  payloadBytes: 32 * MEBIBYTE,
  commandLength: 4 * MEBIBYTE,
  messageLength: 4 * MEBIBYTE,
  configBytes: MEBIBYTE,
  spoolFileBytes: 256 * MEBIBYTE,
  /** Levels of shell syntax; a subshell or a substitution takes about three. */
  nesting: 200,
  /** What a risk assessment follows: commands, words, levels of `sudo` or `sh -c`, and expanded characters. */
  assessedCalls: 2000,
  assessedWords: 10_000,
  wrappers: 16,
  nestedText: MEBIBYTE,
  /** Past these, a request goes to the person: characters sent to a reviewer, and files that one glob matches. */
  reviewedText: 16_000,
  globMatches: 20_000,
  /** Past these, a task is judged by its name: a definition file, a shell script, files read, tasks within tasks. */
  taskFileBytes: MEBIBYTE / 2,
  taskScriptLength: 64 * 1024,
  taskFiles: 400,
  taskDepth: 24,
  /** Commands and tasks looked at inside one call. */
  taskActions: 2000,
  /** Files and folders in a tree that is not a repository. More suggests a home directory, not a project. */
  pathsOutsideGit: 20_000,
  bytesOutsideGit: 2048 * MEBIBYTE,
  /** Files that a snapshot spells out when the cache cannot hold them. Past this it keeps only its fingerprint. */
  snapshotPaths: 10_000,
  gitOutputBytes: 400 * MEBIBYTE,
  gitMilliseconds: 120_000,
} as const;
