import type { Receipt } from '../receipts/types.js';
import type { Counts, SettledStep } from '../runners/types.js';
import { oneLine } from '../text/plain.js';
import type { Change } from '../tree/types.js';
import { checkKey } from './checks.js';
import { testsIn } from './count.js';
import { isSource, isTestFile } from './paths.js';
import type { Evidence } from './types.js';
import { listNames } from './wording.js';

type ReadChange = (change: Change) => { before?: string; after?: string };

/** Ways to switch a test off, or all the others. */
const SWITCHES = [
  /\b(?:it|test|describe|suite|context)\.(?:skip|only|todo|fixme|failing)\b/,
  /^\s{0,40}[xf](?:it|test|describe|context)\b/,
  /\b(?:skip|only|todo): ?(?:true|['"])/,
  /\b(?:mark|pytest|unittest)\.(?:skip|xfail|expectedFailure)|\bskipTest\(/,
  /\b[tb]\.[Ss]kip(?:f|Now)?\(/,
  /#\[ignore\b/,
  /@(?:Disabled|Ignore)\b|\[Ignore\b|\bSkip ?= ?"/,
  /\bmarkTestSkipped\(|@tag :skip|\bXCTSkip|\bGTEST_SKIP\(/,
];

/** Each file read may cost a process. */
const MOST_FILES_READ = 40;

/** The sentence to say if this run turned a red check green by testing less. */
export function findWeakening(green: Receipt, evidence: Evidence, read: ReadChange): string | undefined {
  for (const step of green.steps) {
    const red = step.outcome === 'passed' && step.categories.includes('test') && redBefore(green, step, evidence);
    if (!red) continue;
    const changes = changesFrom(red.receipt, green, evidence);
    const ofCounts = countSigns(red.step.counts, step.counts);
    const ofFiles = fileSigns(changes, read);
    if (ofCounts.length + ofFiles.length === 0) continue;

    const testFiles = changes.map(({ path }) => path).filter(mayHoldTests);
    const suspects = ofFiles.length === 0 && testFiles.length > 0 ? [`changed ${listNames(testFiles)}`] : [];
    const runs = `from red (${red.receipt.id}) to green (${green.id})`;
    const signs = [...ofCounts, ...ofFiles, ...suspects].join('; ');
    return `stalegreen: \`${oneLine(green.command, 200)}\` went ${runs} while testing less: ${signs}.`;
  }
  return undefined;
}

/** The check's previous run with a known result, if that failed. */
function redBefore(
  green: Receipt,
  step: SettledStep,
  evidence: Evidence,
): { receipt: Receipt; step: SettledStep } | undefined {
  const check = checkKey(green, step);
  const previous = evidence.receipts
    .filter((receipt) => receipt.id !== green.id && receipt.startedAt <= green.startedAt && evidence.isOwn(receipt))
    .flatMap((receipt) => receipt.steps.map((step) => ({ receipt, step })))
    .findLast((run) => ['passed', 'failed'].includes(run.step.outcome) && checkKey(run.receipt, run.step) === check);
  return previous?.step.outcome === 'failed' ? previous : undefined;
}

function changesFrom(red: Receipt, green: Receipt, evidence: Evidence): Change[] {
  const [from, to] = [red.after ?? red.before, green.before ?? green.after];
  if (from === undefined || to === undefined || from === to) return [];
  return evidence.changesBetween(green.workTree, from, to) ?? [];
}

function countSigns(red: Counts | undefined, green: Counts | undefined): string[] {
  if (!red || !green) return [];
  const signs: string[] = [];
  if (testsIn(green) < testsIn(red)) signs.push(`the number of tests fell from ${testsIn(red)} to ${testsIn(green)}`);
  // A run that stopped at its first failure never reached the tests that are always skipped.
  const ranNoMore = green.passed <= red.passed + red.failed;
  if (green.skipped > red.skipped && ranNoMore)
    signs.push(`skipped tests rose from ${red.skipped} to ${green.skipped}`);
  return signs;
}

function fileSigns(changes: Change[], read: ReadChange): string[] {
  const added = new Set(changes.filter(({ before }) => before === undefined).map(({ after }) => after));
  const deleted = changes.filter(
    ({ path, before, after }) => after === undefined && isTestFile(path) && !added.has(before),
  );
  const switchedOff = changes
    .filter(({ path, before, after }) => before !== undefined && after !== undefined && mayHoldTests(path))
    .slice(0, MOST_FILES_READ)
    .filter((change) => gainedSwitch(read(change)));

  const sign = (verb: string, files: Change[]) =>
    files.length > 0 ? [`${verb} ${listNames(files.map(({ path }) => path))}`] : [];
  return [...sign('deleted', deleted), ...sign('added skip or only to', switchedOff)];
}

/** Rust keeps tests beside the code. */
function mayHoldTests(path: string): boolean {
  return isTestFile(path) || (isSource(path) && path.endsWith('.rs'));
}

function gainedSwitch({ before, after }: ReturnType<ReadChange>): boolean {
  const switchesIn = (text: string) =>
    text.split('\n').filter((line) => SWITCHES.some((pattern) => pattern.test(line))).length;
  return before !== undefined && after !== undefined && switchesIn(after) > switchesIn(before);
}
