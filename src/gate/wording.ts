import type { ClaimCategory } from '../claims/types.js';
import type { Receipt } from '../receipts/types.js';
import { describeCounts, totalCounts } from '../runners/counts.js';
import { oneLine, plural } from '../text/plain.js';
import { evidenceKey } from './key.js';
import { isCommit } from './names.js';
import type { Rule } from './rules.js';
import type { Judgement } from './types.js';

// Codex escapes angle brackets and ampersands in a block, so our own words hold none.

const NAMES_SHOWN = 5;
const CLAIM_LENGTH = 120;
const COMMAND_LENGTH = 200;
const NAME_LENGTH = 100;

const CHECKS: Record<ClaimCategory, string> = {
  test: 'the tests',
  typecheck: 'the type check',
  lint: 'the linter',
  build: 'the build',
  any: 'the checks',
};

interface Phrases {
  /** Ends the sentence that begins "... rests on r-7k2m9q (npm test, 14:02), ". */
  problem(judgement: Judgement): string;
  remedy(check: string): string;
}

const RERUN_VISIBLY = (check: string) =>
  `Run ${check} again as a command of its own, with no pipe or nested shell, and report the result.`;

const PHRASES: Partial<Record<Rule, Phrases>> = {
  'changed-since': {
    problem: ({ freshness }) =>
      `and ${freshness?.changed.length ? plural(freshness.changed.length, 'file') : 'files'} changed since`,
    remedy: (check) => `Run ${check} again and report the result, or say that you did not rerun it.`,
  },
  'failed-run': {
    problem: ({ freshness }) => (freshness?.fresh === false ? 'which failed and has not passed since' : 'which failed'),
    remedy: (check) => `Fix the cause and run ${check} again, or say what fails.`,
  },
  'still-running': {
    problem: () => 'which has not finished',
    remedy: () => 'Wait for it and report the result, or say that it is still running.',
  },
  'result-unclear': {
    problem: () => 'whose exit status does not tell how this check ended',
    remedy: () => 'Run the check by itself, outside that task or script, and report the result.',
  },
  'result-hidden': { problem: () => 'whose exit status was not seen', remedy: RERUN_VISIBLY },
  'no-fingerprint': { problem: () => 'and it is not known which code that ran on', remedy: RERUN_VISIBLY },
  interrupted: {
    problem: () => 'which was stopped before it finished',
    remedy: () => 'Run it again with time to finish and report the result, or say that it did not finish.',
  },
  'no-tests-ran': {
    problem: () => 'which ran no tests',
    remedy: () => 'Run the tests that you mean and report the result, or say that none ran.',
  },
  'only-filtered': {
    problem: () => 'which ran only some of the tests',
    remedy: () => 'Run the whole suite and report the result, or say which tests you ran.',
  },
  'fewer-tests': {
    problem: () => 'which ran fewer tests than that',
    remedy: () => 'Run the rest and report the result, or give the number that ran.',
  },
};

/** What the agent is told when its stop is refused. */
export function blockMessage(judgements: Judgement[], { subagent }: { subagent: boolean }): string {
  const paragraphs = unbackedOnce(judgements).map((judgement) => {
    const details = detailsOf(judgement);
    const finding = `stalegreen: ${judgement.verdict}: ${findingOf(judgement)}${details ? `:\n  ${details}` : '.'}`;
    return `${finding}\n${remedyOf(judgement)}`;
  });
  const request = subagent ? '\nThen give your whole report again: your next reply replaces it.' : '';
  return paragraphs.join('\n\n') + request;
}

/** What the person is told when unbacked claims get through. */
export function noticeMessage(judgements: Judgement[]): string {
  return unbackedOnce(judgements)
    .map((judgement) => `stalegreen: unbacked claim, ${judgement.verdict}: ${describeJudgement(judgement)}`)
    .join('\n');
}

/** One sentence on what a claim rests on, whatever its verdict. */
export function describeJudgement(judgement: Judgement): string {
  const details = detailsOf(judgement);
  return findingOf(judgement) + (details ? `: ${details}` : '.');
}

/** Up to a handful of names, and how many more there are. */
export function listNames(names: string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => oneLine(name, NAME_LENGTH));
  return shown.join(', ') + (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '');
}

function unbackedOnce(judgements: Judgement[]): Judgement[] {
  const unbacked = judgements.filter(({ action }) => action !== 'allow');
  const keys = unbacked.map(evidenceKey);
  return unbacked.filter((judgement, index) => keys.indexOf(evidenceKey(judgement)) === index);
}

function findingOf(judgement: Judgement): string {
  const { claim, evidence, rule, place } = judgement;
  const opening = `"${oneLine(claim.text, CLAIM_LENGTH)}"`;
  if (!evidence) return `${opening} rests on nothing: no run of ${missingCheck(judgement)} was seen`;
  const counts = claim.category === 'test' || claim.category === 'any' ? totalCounts(evidence.steps) : undefined;
  const tally = counts && rule !== 'no-tests-ran' && describeCounts(counts);
  const facts = [commandOf(evidence) + inPlace(place), tally, clockTime(evidence)];
  const problem = PHRASES[rule]?.problem(judgement);
  return `${opening} rests on ${evidence.id} (${facts.filter(Boolean).join(', ')})${problem ? `, ${problem}` : ''}`;
}

function detailsOf({ verdict, evidence, freshness }: Judgement): string {
  if (verdict === 'STALE') return listNames(freshness?.changed ?? []);
  return verdict === 'FAILED' ? listNames(evidence?.steps.flatMap((step) => step.failures) ?? []) : '';
}

function remedyOf(judgement: Judgement): string {
  const { claim, evidence, rule, place } = judgement;
  const phrases = PHRASES[rule];
  if (!evidence || !phrases) return `Run ${missingCheck(judgement)} and report the result, or say that you did not.`;
  // The checks of a commit hook can be run without committing again, and tests without accepting new snapshots.
  const updatesSnapshots = evidence.steps.some(({ writes, categories }) => writes && categories.join() === 'test');
  return phrases.remedy(
    isCommit(evidence) || updatesSnapshots ? CHECKS[claim.category] : `\`${commandOf(evidence)}\`${inPlace(place)}`,
  );
}

function missingCheck({ claim: { category, command, tools, subjects } }: Judgement): string {
  if (command) return `\`${oneLine(command, COMMAND_LENGTH)}\``;
  if (tools.length > 0) return listNames(tools);
  return CHECKS[category] + (subjects.length > 0 ? ` (${listNames(subjects)})` : '');
}

function commandOf(receipt: Receipt): string {
  return oneLine(receipt.command, COMMAND_LENGTH);
}

function inPlace(place: string | undefined): string {
  return place ? ` in ${oneLine(place, NAME_LENGTH)}` : '';
}

function clockTime({ endedAt, startedAt }: Receipt): string {
  const time = new Date(endedAt ?? startedAt);
  return [time.getHours(), time.getMinutes()].map((part) => String(part).padStart(2, '0')).join(':');
}
