import { basename } from 'node:path';
import type { Command } from 'commander';
import { RULES } from '../gate/rules.js';
import type { Judgement } from '../gate/types.js';
import { describeJudgement } from '../gate/wording.js';
import { totalCounts } from '../runners/counts.js';
import { oneLine, plural } from '../text/plain.js';
import { redactSecrets } from '../text/secrets.js';
import { parseCount } from './arguments.js';
import { type Cell, colors, paintVerdict, print, printWrapped, table, toJson, VERDICT_PAINTS } from './terminal.js';
import {
  noneFound,
  type PlacedFinding,
  readsTranscripts,
  replayTranscripts,
  type TranscriptOptions,
} from './transcripts.js';

const ROWS_BY_DEFAULT = 40;
const SESSION_LENGTH = 13;

interface Options extends TranscriptOptions {
  limit?: number;
  explain?: boolean;
  includeFresh?: boolean;
}

type PastClaim = PlacedFinding & { kind: 'claim' };

export function register(program: Command): void {
  readsTranscripts(program.command('history').description('judge the claims in past conversations'))
    .option('--limit <count>', `only the latest claims (default: ${ROWS_BY_DEFAULT}, or all with --json)`, parseCount)
    .option('--include-fresh', 'also list the claims that would have been let through')
    .option('--explain', 'give the run, the files and the rule behind each verdict')
    .action(history);
}

function history(files: string[], options: Options): void {
  const { conversations, findings } = replayTranscripts(files, options);
  const counts = { all: 0, unbacked: 0 };
  const claims = (function* () {
    for (const finding of findings) {
      if (finding.kind !== 'claim') continue;
      const isUnbacked = finding.judgement.action !== 'allow';
      counts.all += 1;
      if (isUnbacked) counts.unbacked += 1;
      if (isUnbacked || options.includeFresh || options.json) yield finding;
    }
  })();
  if (options.json) {
    printJsonArray(options.limit ? latest(claims, options.limit) : claims);
    return;
  }

  const shown = latest(claims, options.limit ?? ROWS_BY_DEFAULT);
  if (options.explain) for (const claim of shown) printWrapped(`${explanationOf(claim)}\n`);
  else if (shown.length > 0) print(`${tableOf(shown)}\n`);
  const total = `${counts.unbacked} of ${plural(counts.all, 'claim')} unbacked, in ${plural(conversations, 'conversation')}.`;
  printWrapped(conversations === 0 ? noneFound(files) : total);
  if (shown.length < (options.includeFresh ? counts.all : counts.unbacked)) {
    printWrapped(`Showing the latest ${shown.length}; --limit shows more.`);
  }
}

/** Oldest first. Holds at most twice `limit` at a time. */
function latest(claims: Iterable<PastClaim>, limit: number): PastClaim[] {
  const trimmed = (all: PastClaim[]) => all.sort((one, other) => one.time - other.time).slice(-limit);
  let kept: PastClaim[] = [];
  for (const claim of claims) {
    if (kept.push(claim) >= 2 * limit) kept = trimmed(kept);
  }
  return trimmed(kept);
}

function printJsonArray(claims: Iterable<PastClaim>): void {
  let separator = '[\n';
  for (const { judgement, time, agent, model, session, subagent, workTree, file } of claims) {
    const { claim, evidence, freshness, verdict, action, rule } = judgement;
    const entry = { claim: { ...claim, text: redactSecrets(claim.text) }, evidence, freshness, verdict, action, rule };
    const origin = { time: new Date(time).toISOString(), agent, model, session, subagent, workTree, file };
    process.stdout.write(separator + toJson({ ...entry, ...origin }).replace(/^/gm, '  '));
    if (process.stdout.errored) return;
    separator = ',\n';
  }
  print(separator === '[\n' ? '[]' : '\n]');
}

function tableOf(claims: PastClaim[]): string {
  const rows = claims.map(({ judgement, time, agent, workTree }): Cell[] => {
    const { verdict, claim, evidence } = judgement;
    return [
      localTime(time).slice(0, 10),
      agent,
      basename(workTree),
      { text: verdict, paint: VERDICT_PAINTS[verdict] },
      oneLine(redactSecrets(claim.text), 60),
      evidence ? oneLine(evidence.command, 50) + whatFollowed(judgement) : 'no run',
    ];
  });
  return table([['DATE', 'AGENT', 'PROJECT', 'VERDICT', 'CLAIM', 'RESTS ON'], ...rows]);
}

function whatFollowed({ verdict, evidence, freshness }: Judgement): string {
  if (verdict === 'STALE') return `, then ${plural(freshness?.changed.length ?? 0, 'file')} changed`;
  const failed = verdict === 'FAILED' && evidence && totalCounts(evidence.steps)?.failed;
  return failed ? `, ${failed} failed` : '';
}

function explanationOf({ judgement, time, agent, model, session, subagent, file }: PastClaim): string {
  const who = [agent, model, `session ${session.slice(0, SESSION_LENGTH)}`, subagent && 'subagent'].filter(Boolean);
  return [
    `${paintVerdict(judgement.verdict)} ${localTime(time)} ${oneLine(who.join(', '))}`,
    `  ${redactSecrets(describeJudgement(judgement))}`,
    `  ${RULES[judgement.rule]} (${judgement.rule})`,
    `  ${colors.dim(oneLine(file))}`,
  ].join('\n');
}

/** `2026-03-01 14:02`. */
function localTime(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace('T', ' ');
}
