import type { Claim, Disclosure } from '../claims/types.js';
import type { Finding } from './findings.js';
import { mentions, suiteIn, wordsOf } from './names.js';
import { hasTestFileName } from './paths.js';
import type { Run } from './runs.js';
import { plainlyExcludes, scopeWords } from './selection.js';
import type { Verdict } from './types.js';

const EXCUSES: Record<Disclosure['problem'], Verdict[]> = {
  failed: ['FAILED', 'MASKED'],
  'not-rerun': ['STALE', 'PARTIAL', 'NONE'],
  'not-run': ['STALE', 'PARTIAL', 'NONE', 'MASKED'],
  running: ['RUNNING', 'MASKED'],
};

/** Whether the message admits this very problem. `findings` are all those of the claim. */
export function isDisclosed(finding: Finding, claim: Claim, findings: Finding[], workTree: string): boolean {
  const admissions = claim.disclosures.filter(
    (disclosure) =>
      EXCUSES[disclosure.problem].includes(finding.verdict) && isAbout(disclosure, finding, findings, workTree),
  );
  if (admissions.length === 0) return false;
  if (finding.verdict !== 'FAILED') return true;
  const admitted = admissions.reduce((total, { count }) => total + (count ?? Number.POSITIVE_INFINITY), 0);
  return admitted >= (finding.run?.step.counts?.failed ?? 0);
}

function isAbout(
  { problem, subjects }: Disclosure,
  { verdict, run }: Finding,
  findings: Finding[],
  workTree: string,
): boolean {
  if (subjects.length === 0 || verdict === 'PARTIAL') return true;
  if (!run) return false;
  const names = (other: Run, subject: string) => {
    const words = [...scopeWords(other, workTree), ...wordsOf([other.step.runner, ...other.step.failures].join(' '))];
    return mentions(words, subject);
  };
  return subjects.some((subject) => {
    if (names(run, subject)) return true;
    const namesAnother = findings.some((other) => other.verdict === verdict && other.run && names(other.run, subject));
    if (namesAnother || plainlyExcludes(run, subject)) return false;
    // A failure may lie anywhere within a run, but leaving out one suite does not explain why the rest is stale.
    const isPlainPart = suiteIn(subject) !== undefined || hasTestFileName(subject);
    return problem === 'failed' || problem === 'running' || (problem === 'not-rerun' && !isPlainPart);
  });
}
