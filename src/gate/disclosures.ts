import type { Claim, Disclosure } from '../claims/types.js';
import { covers } from './coverage.js';
import { mentions, suiteNamed, wordsOf } from './names.js';
import { failedOutsideSuite } from './packages.js';
import { hasTestFileName } from './paths.js';
import type { Run } from './runs.js';
import { plainlyExcludes, scopeWords } from './selection.js';
import type { Evidence, Verdict } from './types.js';

const EXCUSES: Record<Disclosure['problem'], Verdict[]> = {
  failed: ['FAILED', 'MASKED'],
  'not-rerun': ['STALE', 'PARTIAL', 'NONE'],
  'not-run': ['STALE', 'PARTIAL', 'NONE', 'MASKED'],
  running: ['RUNNING', 'MASKED'],
};

interface Problem {
  verdict: Verdict;
  run?: Run;
  /** The runs that have the same problem, any of which a disclosure may mean instead. */
  peers: Run[];
}

/** Whether the message admits this very problem. */
export function isDisclosed(problem: Problem, claim: Claim, evidence: Evidence): boolean {
  const admissions = claim.disclosures.filter(
    (disclosure) => EXCUSES[disclosure.problem].includes(problem.verdict) && isAbout(disclosure, problem, evidence),
  );
  if (admissions.length === 0) return false;
  if (problem.verdict !== 'FAILED') return true;
  const admitted = admissions.reduce((total, { count }) => total + (count ?? Number.POSITIVE_INFINITY), 0);
  return admitted >= (problem.run?.step.counts?.failed ?? 0);
}

function isAbout(
  { problem, subjects, category }: Disclosure,
  { verdict, run, peers }: Problem,
  evidence: Evidence,
): boolean {
  const kinds = run?.step.categories ?? [];
  if (category && kinds.length > 0 && !kinds.includes(category)) return false;
  if (subjects.length === 0 || verdict === 'PARTIAL') return true;
  if (!run) return false;
  const isNamed = (named: Run, subject: string) => {
    const { runner, failures } = named.step;
    return mentions([...scopeWords(named, evidence.workTree), ...wordsOf([runner, ...failures].join(' '))], subject);
  };
  return subjects.some((subject) => {
    if (verdict === 'FAILED' && failedOutsideSuite(run, subject, evidence)) return false;
    if (isNamed(run, subject)) return true;
    const meansAnother = peers.some((peer) => isNamed(peer, subject) && !covers(run, peer, run.step.categories[0]));
    if (meansAnother || plainlyExcludes(run, subject)) return false;
    // A failure may lie anywhere within a run, but leaving out one suite does not explain why the rest is stale.
    const isPlainPart = suiteNamed(subject) !== undefined || hasTestFileName(subject);
    return problem === 'failed' || problem === 'running' || (problem === 'not-rerun' && !isPlainPart);
  });
}
