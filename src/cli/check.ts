import type { Command } from 'commander';
import { findClaims } from '../claims/find.js';
import type { Claim } from '../claims/types.js';
import { LIMITS } from '../config/limits.js';
import { gatherEvidence } from '../conversation/evidence.js';
import { lastClaimant, readStops } from '../conversation/stops.js';
import { judge } from '../gate/judge.js';
import { RULES } from '../gate/rules.js';
import type { Evidence, Judgement } from '../gate/types.js';
import { blockMessage } from '../gate/wording.js';
import { indexedIds, readReceipts } from '../receipts/store.js';
import { oneLine } from '../text/plain.js';
import { UserError } from './errors.js';
import { impliedClaim } from './implied-claim.js';
import { findSession } from './sessions.js';
import { lookAround, type Surroundings } from './surroundings.js';
import { colors, paintVerdict, printJson, printWrapped } from './terminal.js';

/** How far back to look for a run that names a conversation. */
const RECENT_RUNS = 50;

interface Options {
  message?: string;
  session?: string;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command('check')
    .description("judge this work tree's last conversation and the runs made by hand; exit 1 if it would block")
    .option('--message <text>', 'judge the claims in this text instead')
    .option('--session <id>', 'use the conversation whose id starts with this')
    .option('--json', 'print JSON')
    .action(check);
}

function check(options: Options): void {
  const around = lookAround();
  const { home, config } = around;
  if ((options.message?.length ?? 0) > LIMITS.messageLength) {
    throw new UserError(`--message is longer than the limit of ${LIMITS.messageLength} characters.`);
  }
  const session = options.session ? findSession(home, options.session) : lastConversation(around);
  const evidence = gatherEvidence({ ...around, session, ownsManualRuns: !options.session });
  const claims = options.message === undefined ? standingClaims(home, evidence) : findClaims(options.message);
  const judgements = judge(claims, evidence, config);

  if (judgements.some(({ action }) => action === 'block')) process.exitCode = 1;
  if (options.json) printJson(judgements);
  else printWrapped(judgements.map(describe).join('\n\n') || 'No claim found that a check passes.');
}

function lastConversation({ home, workTree, unstored }: Surroundings): string | undefined {
  const stored = readReceipts(home, indexedIds(home, ['workTree', workTree], RECENT_RUNS));
  const run = [...stored, ...unstored].findLast((receipt) => receipt.session && receipt.workTree === workTree);
  const claimant = lastClaimant(home, workTree);
  return claimant && claimant.at > (run?.startedAt ?? 0) ? claimant.session : run?.session;
}

/** What the agent last claimed. Runs that no claim speaks for are expected to pass too. */
function standingClaims(home: string, { session, receipts, isOwn }: Evidence): Claim[] {
  const stop = session ? readStops({ home, session }).findLast(({ subagent }) => !subagent) : undefined;
  const claims = stop?.judgements.map(({ claim }) => claim) ?? [];
  const isUnclaimed = receipts.some((run) => isOwn(run) && (!run.session || run.startedAt > (stop?.at ?? 0)));
  return claims.length === 0 || isUnclaimed ? [...claims, impliedClaim('any')] : claims;
}

function describe(judgement: Judgement): string {
  const { claim, verdict, evidence, action, rule } = judgement;
  const traits = [claim.category, `scope ${claim.scope}`, claim.count !== undefined && `count ${claim.count}`];
  const named = [...claim.subjects, ...claim.tools, ...claim.disclosures.map(({ text }) => `admits "${text}"`)];
  const basis = evidence ? ` rests on ${evidence.id} (${oneLine(evidence.command, 120)})` : '';
  const finding =
    action === 'allow'
      ? `${verdict === 'FRESH' ? '' : ', but let through'}: "${oneLine(claim.text, 120)}"${basis}`
      : blockMessage([judgement], { subagent: false }).slice(`stalegreen: ${verdict}`.length);
  return [
    `${paintVerdict(verdict)}${finding}`,
    `  ${colors.dim(`claim: ${oneLine([...traits, ...named].filter(Boolean).join(', '))}`)}`,
    `  ${colors.dim(`rule:  ${rule}. ${RULES[rule]}`)}`,
  ].join('\n');
}
