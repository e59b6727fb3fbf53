import type { Command } from 'commander';
import { gatherEvidence } from '../conversation/evidence.js';
import { latestPerCheck } from '../gate/checks.js';
import { unreplaced } from '../gate/coverage.js';
import { judge } from '../gate/judge.js';
import type { Evidence, Verdict } from '../gate/types.js';
import { listNames } from '../gate/wording.js';
import { CATEGORIES } from '../runners/types.js';
import { oneLine } from '../text/plain.js';
import { impliedClaim } from './implied-claim.js';
import { CELLS, standingOf } from './standing.js';
import { lookAround, type Surroundings } from './surroundings.js';
import { print, printJson, printWrapped, table, VERDICT_PAINTS } from './terminal.js';

const MARKS: Record<Exclude<Verdict, 'NONE'>, string> = {
  FRESH: '✓',
  FAILED: '✗',
  STALE: 'stale',
  RUNNING: 'running',
  MASKED: '?',
  PARTIAL: 'partial',
};

export function register(program: Command): void {
  program
    .command('status')
    .description('show each check of this work tree, its last result, and what has changed since')
    .option('--line', 'one short line, for a status line or a prompt; empty if nothing has run')
    .option('--json', 'print JSON')
    .action(status);
}

function status({ line, json }: { line?: boolean; json?: boolean }): void {
  const around = lookAround();
  const evidence = { ...gatherEvidence(around), isOwn: () => true };
  if (line) {
    print(statusLine(evidence, around));
    return;
  }
  const checks = unreplaced(latestPerCheck(evidence.receipts)).map((receipt) =>
    standingOf(receipt, evidence, around.config),
  );
  if (json) {
    printJson(checks);
    return;
  }
  if (checks.length === 0) {
    printWrapped(`No check has been recorded in ${oneLine(around.workTree)}.`);
    return;
  }
  const rows = checks.map((run) => {
    const kinds = [...new Set(run.steps.flatMap((step) => step.categories))].join(', ');
    const changed = run.freshness?.changed.length ? listNames(run.freshness.changed) : 'unknown';
    const since = run.freshness?.fresh
      ? { text: 'nothing', paint: VERDICT_PAINTS.FRESH }
      : { text: changed, paint: VERDICT_PAINTS.STALE };
    return [
      kinds,
      CELLS.command(run),
      CELLS.result(run),
      CELLS.counts(run),
      CELLS.age(run),
      run.state === 'running' ? '' : since,
    ];
  });
  print(table([['KIND', 'COMMAND', 'RESULT', 'COUNTS', 'AGE', 'CHANGED SINCE'], ...rows]));
}

/** What the gate would say to a claim about each kind of check that has run: `test ✓ · lint stale`. */
function statusLine(evidence: Evidence, { config }: Surroundings): string {
  const ran = new Set(evidence.receipts.flatMap(({ steps }) => steps.flatMap((step) => step.categories)));
  const judgements = judge(CATEGORIES.filter((category) => ran.has(category)).map(impliedClaim), evidence, config);
  return judgements
    .flatMap(({ claim, verdict }) =>
      verdict === 'NONE' ? [] : VERDICT_PAINTS[verdict](`${claim.category} ${MARKS[verdict]}`),
    )
    .join(' · ');
}
