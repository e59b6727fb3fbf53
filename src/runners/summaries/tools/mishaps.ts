import { CATEGORIES } from '../../types.js';
import type { Rule, Tool } from '../types.js';

const NOT_INSTALLED: Rule[] = [
  { hint: 'not found', line: /^\S*sh: (?:(?:line )?\d+: )?(?:exec: )?(?<name>\S+): (?:command )?not found$/ },
  { hint: ': command not found', line: /^\S+: line \d+: (?<name>\S+): command not found$/ },
  { hint: 'command not found: ', line: /^\S+ command not found: (?<name>\S+)$/ },
  {
    hint: ': No such file or directory',
    line: /^(?:\S*sh|g?make\S*|\S*env): (?:line \d+: )?['‘]?(?<name>[^\s'’]+)['’]?: No such file/,
  },
  { hint: 'failed to run command', line: /^\w+: failed to run command ['‘](?<name>.+)['’]/ },
  // Python's own words for `-m`. A failed import quotes the name and comes with a traceback.
  { hint: ': No module named ', line: /^\S*python[\d.]*: No module named (?<name>[\w.]+)/ },
  { hint: 'Failed to spawn', line: /^error: Failed to spawn: `(?<name>.+)`/ },
  { hint: 'Command not found: ', line: /^Command not found: (?<name>\S+)$/ },
  { hint: 'error: no such ', line: /^error: no such (?:sub)?command: `(?<name>.+)`/ },
  { hint: 'Could not locate executable', line: /^Volta error: Could not locate executable `(?<name>.+)`/ },
  { hint: 'could not determine executable', line: /^npm \S+ could not determine executable to run/ },
  { hint: 'npx canceled', line: /^npm \S+ npx canceled due to missing packages/ },
  { hint: 'Cannot connect to the Docker', line: /^(?:docker: )?Cannot connect to the Docker daemon/ },
];

const NO_SUCH_TASK: Rule[] = [
  { hint: 'issing script: ', line: /^(?:npm \S+|\[?ERR_PNPM_NO_SCRIPT\]?|×)\s+[Mm]issing script: "?(?<name>[^"\s]+)/ },
  { hint: '" not found', line: /^(?:error|\[?ERR_PNPM_\w+\]?|×)\s+Command "(?<name>.+)" not found/ },
  { hint: 'find a script named', line: /^Usage Error: Couldn't find a script named "(?<name>.+)"/ },
  { hint: 'Script not found', line: /^error: Script not found "(?<name>.+)"/ },
  { hint: 'No projects matched', line: /^No projects matched the filters/ },
  // With `needed by`, the target exists and one of its sources is gone: a broken build.
  { hint: 'No rule to make target', line: /^g?make\S* \*{3} No rule to make target [`'](?<name>[^']+)'\./ },
  { hint: 'no makefile found', line: /^g?make\S* \*{3} No targets specified and no makefile found/ },
  { hint: 'does not contain recipe', line: /^error: [Jj]ustfile does not contain recipe/ },
  { hint: 'ERROR no task', line: /^mise ERROR no tasks? / },
  { hint: '" does not exist', line: /^task: Task "(?<name>.+)" does not exist/ },
  { hint: 'Could not find task', line: /Could not find task `(?<name>.+)` in project/ },
  { hint: "' not found in ", line: /^Task '(?<name>.+)' not found in (?:root )?project/ },
  { hint: 'Unknown lifecycle phase', line: /^\[ERROR\] Unknown lifecycle phase/ },
  { hint: 'how to build task', line: /^Don't know how to build task '(?<name>.+?)'/ },
];

const NO_PROJECT: Rule[] = [
  { hint: 'Could not read package.json', line: /^npm \S+ enoent Could not read package\.json/ },
  { hint: 'ERR_PNPM_NO_', line: /^(?:Error: |\[)?ERR_PNPM_NO_(?:IMPORTER_MANIFEST_FOUND|PKG_MANIFEST)/ },
  { hint: 'could not find `Cargo.toml`', line: /^error: could not find `Cargo\.toml`/ },
  { hint: 'go.mod file not found', line: /^go: go\.mod file not found/ },
  { hint: 'does not contain main module', line: /^pattern \S+ directory prefix \S+ does not contain main module/ },
  { hint: ': directory not found', line: /^stat \S+: directory not found$/ },
  { hint: 'no POM in this directory', line: /^\[ERROR\] The goal you specified requires a project/ },
];

const BAD_USAGE: Rule[] = [
  { hint: 'error: unrecognized ', line: /^(?:.+: )?error: unrecognized (?:arguments:|subcommand|option)/ },
  { hint: 'error: unexpected argument', line: /^error: unexpected argument '/ },
  { hint: 'error: no ', line: /^error: no (?:library targets found|\w+ target named)/ },
  { hint: 'did not match any packages', line: /^error: package ID specification .* did not match any packages/ },
  { hint: 'nknown option', line: /^(?:error:|CACError:|ERROR)\s+[Uu]nknown option/ },
  { hint: 'Unrecognized CLI Parameter', line: /^● Unrecognized CLI Parameters?:/ },
  { hint: ': bad option: ', line: /^\S*node: bad option: / },
  { hint: "Could not find '", line: /^Could not find '.+'$/ },
  { hint: 'flag provided but not defined', line: /^flag provided but not defined: / },
  { hint: 'ERROR: ', line: /^ERROR: (?:file or directory )?not found: / },
  { hint: 'nvalid option', line: /^(?:Invalid option '|invalid option: )-/ },
  { hint: 'is not expected in this context', line: /^Error: `.+` is not expected in this context/ },
  { hint: 'No files matching the pattern', line: /^No files matching the pattern ".*" were found/ },
  { hint: "couldn't find ", line: /^ESLint couldn't find an? (?:eslint\.config|configuration file)/ },
];

/** Runs that never began or did not end, and output that is not all there. */
export const MISHAPS: Tool = {
  runners: [],
  categories: [...CATEGORIES],
  refusals: [...NOT_INSTALLED, ...NO_SUCH_TASK, ...NO_PROJECT, ...BAD_USAGE],
  interruptions: [
    { hint: ': *** [', line: /^g?make\S* \*{3} \[.*\] (?:Interrupt|Terminated|Killed|Error (?:124|130|137|143))\b/ },
  ],
  gaps: [
    { hint: ' truncated', line: /\d (?:lines|characters|chars|tokens|bytes) truncated|^Warning: truncated output/ },
    { hint: ' bytes left out', line: /^\[\.{3} \d+ bytes left out \.{3}\]$/ }, // the recorder's capped log
    { hint: 'suppressing logs', line: /^cache hit.*, suppressing logs/ },
    { hint: 'Output too large', line: /^Output too large \(/ },
  ],
};
