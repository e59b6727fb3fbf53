import { homedir } from 'node:os';
import { posix } from 'node:path';
import { describe, findDanger } from './danger/judge.js';
import { objectionTo, sideEffectOf } from './read-only/judge.js';
import { readsSecrets, readsUnknownFile } from './reads.js';
import type { Trace } from './trace/scope.js';
import { traceLine } from './trace/trace.js';
import type { Analysis, Assessment, AssessOptions, Call, EffectiveCommand } from './types.js';
import { isKnown, withWildcards } from './unknown.js';
import { pathsOf } from './uses.js';

/** Says whether a shell command line is read-only, ordinary or dangerous, and why. Runs none of it. */
export function assessCommand(command: string, options: AssessOptions = {}): Assessment {
  const { risk, reason } = analyzeCommand(command, options);
  return { risk, reason };
}

/** As `assessCommand`, with what a policy needs to match the line against its rules. */
export function analyzeCommand(
  command: string,
  { cwd = '.', home = homedir(), dangerousPrefixes = [] }: AssessOptions = {},
): Analysis {
  const surroundings = { cwd: posix.resolve(cwd), home: posix.resolve(home) };
  const trace = traceLine(command, surroundings);
  const facts = {
    commands: trace.calls.map(toEffective),
    doubt: trace.doubt ?? trace.shellEffect,
    paths: pathsOf(trace.calls, surroundings.home),
    readsSecrets: readsSecrets(trace, surroundings),
  };
  const danger = findDanger(trace, surroundings, dangerousPrefixes);
  if (danger) return { risk: 'dangerous', reason: danger, ...facts };
  const objection = facts.readsSecrets ? 'it may read secrets' : firstObjection(trace);
  if (objection) return { risk: 'ordinary', reason: objection, ...facts };
  return { risk: 'read-only', reason: 'every command in it only reads', ...facts };
}

function firstObjection({ calls, doubt, shellEffect }: Trace): string | undefined {
  if (doubt) return doubt;
  for (const call of calls) {
    const objection =
      objectionTo(call) ?? (readsUnknownFile(call) ? 'reads a file that only the shell can name' : undefined);
    if (objection) return describe(call, objection);
  }
  return shellEffect ?? (calls.length === 0 ? 'it holds no command' : undefined);
}

function toEffective(call: Call): EffectiveCommand {
  return {
    argv: call.argv.map(withWildcards),
    source: call.source,
    directory: isKnown(call.directory) ? call.directory : undefined,
    transparent:
      call.transparent && objectionTo({ ...call, outputFiles: [], assigns: [], background: false }) === undefined,
    readOnly: objectionTo(call) === undefined && !readsUnknownFile(call),
    hasSideEffects: sideEffectOf(call) !== undefined,
  };
}
