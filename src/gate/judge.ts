import { relative } from 'node:path';
import { type Claim, FORMATTING } from '../claims/types.js';
import type { Config } from '../config/types.js';
import { CATEGORIES, type Category } from '../runners/types.js';
import { shortHash } from '../text/hash.js';
import { covers } from './coverage.js';
import { type Finding, findingsFor, NOTHING_RAN } from './findings.js';
import { describeDrift, EditFinder } from './freshness.js';
import { emitsNothing } from './names.js';
import { isWithin } from './paths.js';
import type { Rule } from './rules.js';
import { isFresh, listRuns, type Run, witnessesFor } from './runs.js';
import { isNamedBy, selectRuns } from './selection.js';
import { type Evidence, type Judgement, VERDICTS } from './types.js';

interface Case {
  evidence: Evidence;
  config: Config;
  runs: Run[];
  edits: EditFinder;
}

const EXCUSES: Rule[] = ['disclosed', 'failed-elsewhere'];

/** One judgement for each claim, in order. */
export function judge(claims: Claim[], evidence: Evidence, config: Config): Judgement[] {
  if (claims.length === 0) return [];
  const edits = new EditFinder(evidence, config);
  const context = { evidence, config, edits, runs: listRuns(evidence, edits) };
  return claims.map((claim) => judgeClaim(claim, context));
}

function judgeClaim(claim: Claim, context: Case): Judgement {
  const { evidence, config } = context;
  const findings = gatherFindings(claim, context);
  const unexcused = findings.filter(({ verdict, rule }) => verdict !== 'FRESH' && !EXCUSES.includes(rule));
  const finding = gravest(unexcused) ?? gravest(findings) ?? NOTHING_RAN;

  const waiver = waiverFor(claim, finding, context);
  const isAllowed = finding.verdict === 'FRESH' || waiver !== undefined;
  const sanction = config.policy === 'advisory' ? 'warn' : 'block';
  return {
    claim,
    evidence: finding.run?.receipt ?? null,
    freshness: finding.run ? describeDrift(finding.run.drift()) : null,
    verdict: finding.verdict,
    action: isAllowed ? 'allow' : sanction,
    rule: waiver ?? finding.rule,
    place: finding.run && placeOf(finding.run, evidence.workTree),
    codeState: isAllowed ? undefined : codeStateOf(finding, evidence),
  };
}

function gatherFindings(claim: Claim, context: Case): Finding[] {
  const findings = categoriesOf(claim, context).flatMap((category) => findingsIn(category, claim, context));
  if (findings.length > 0 && !findings.some(isLack)) return findings;

  // A task of unknown kind may hold what is missing. Its failure counts only if the claim quotes it.
  const ofUnreadTasks = findingsIn(
    undefined,
    { ...claim, scope: 'some', subjects: [], tools: [], count: undefined },
    context,
  );
  const standIn = ofUnreadTasks.find(({ verdict, run }) => verdict === 'FRESH' || (run && isNamedBy(claim, run)));
  if (!standIn) return findings.length > 0 ? findings : [NOTHING_RAN];
  const rule = standIn.verdict === 'FRESH' ? 'unread-task' : standIn.rule;
  return [{ ...standIn, rule }, ...findings.filter((finding) => !isLack(finding))];
}

function isLack({ rule }: Finding): boolean {
  return rule === 'nothing-ran' || rule === 'fewer-tests';
}

function findingsIn(category: Category | undefined, claim: Claim, { runs, evidence }: Case): Finding[] {
  const witnesses = witnessesFor(category, runs, evidence).filter(
    (run) => !(claim.namesBuild && emitsNothing(run.step)),
  );
  const selections = selectRuns(claim, category, witnesses, evidence);
  const findings = selections.flatMap((selection) => findingsFor(claim, category, selection, evidence));
  return claim.category === 'any' ? findings.filter(({ verdict }) => verdict !== 'NONE') : findings;
}

/** "Everything is green" covers every category that ran; "`make ci` passed", those in that command. */
function categoriesOf(claim: Claim, { config, runs }: Case): Category[] {
  if (claim.category !== 'any') return [claim.category];
  const named = runs.filter((run) => isNamedBy(claim, run));
  const ran = named.length > 0 ? named : runs;
  return CATEGORIES.filter(
    (category) => config.categories[category] !== false && ran.some(({ step }) => step.categories.includes(category)),
  );
}

/** Of equally grave findings, the first. */
function gravest(findings: Finding[]): Finding | undefined {
  return findings.toSorted((one, other) => VERDICTS.indexOf(one.verdict) - VERDICTS.indexOf(other.verdict))[0];
}

/** The reason, if there is one, to let an unbacked claim through. */
function waiverFor(claim: Claim, { verdict, rule, run }: Finding, context: Case): Rule | undefined {
  const { config, evidence, edits } = context;
  if (verdict === 'FRESH') return undefined;
  if (EXCUSES.includes(rule)) return rule;
  const categories = claim.category === 'any' ? CATEGORIES : [claim.category];
  if (categories.every((category) => config.categories[category] === false)) return 'category-off';
  if (verdict === 'NONE' && !config.strictNoEvidence && !edits.agentChangedCode()) return 'nothing-changed';
  if (claim.subjects.includes(FORMATTING) && !(run && isFresh(run))) return 'formatter-unseen';
  if ((verdict === 'NONE' || verdict === 'STALE') && compiledForRedTests(claim, run, context)) return 'tests-compiled';
  const workTree = run?.receipt.workTree ?? evidence.workTree;
  return evidence.presentFingerprint(workTree) === undefined ? 'tree-unreadable' : undefined;
}

/** "It compiles, but two tests fail." Only printed counts show it, so it excuses the claim and makes no pass. */
function compiledForRedTests({ category }: Claim, stale: Run | undefined, { runs, evidence }: Case): boolean {
  return runs.some((run) => {
    const { implies, counts } = run.step;
    if (category === 'any' || !implies.includes(category) || !counts?.failed) return false;
    return run.receipt.workTree === evidence.workTree && (!stale || covers(run, stale, category)) && isFresh(run);
  });
}

function placeOf({ receipt: { directory } }: Run, workTree: string): string | undefined {
  if (directory === workTree) return undefined;
  return isWithin(workTree, directory) ? relative(workTree, directory) : directory;
}

function codeStateOf({ run }: Finding, evidence: Evidence): string | undefined {
  if (!run) return evidence.presentFingerprint(evidence.workTree);
  const { edits } = run.drift();
  return edits.length === 0 ? undefined : shortHash(edits.map(({ path, after }) => `${path} ${after}`).join('\n'));
}
