import { VERDICTS, type Verdict } from '../gate/types.js';
import { redactSecrets } from '../text/secrets.js';
import type { Finding } from './types.js';

const LOOKALIKES_SHOWN = 10;

export interface Totals {
  claims: number;
  /** Claims that the gate does not let through on the transcript's evidence. */
  unbacked: number;
  verdicts: Record<Verdict, number>;
  checks: number;
  /** Checks whose exit status was not that of their command line. */
  hiddenStatuses: number;
}

export interface ModelTotals extends Totals {
  agent: string;
  model: string;
}

export interface Statistics {
  total: Totals;
  byModel: ModelTotals[];
  unrecognised: { command: string; count: number }[];
}

export function tally(findings: Iterable<Finding & { agent: string }>): Statistics {
  const total = noTotals();
  const byModel = new Map<string, ModelTotals>();
  const lookalikes = new Map<string, number>();
  for (const finding of findings) {
    if (finding.kind === 'unrecognised') {
      lookalikes.set(finding.command, (lookalikes.get(finding.command) ?? 0) + 1);
      continue;
    }
    const { agent, model = 'unknown' } = finding;
    const ofModel = byModel.get(`${agent} ${model}`) ?? { agent, model, ...noTotals() };
    byModel.set(`${agent} ${model}`, ofModel);
    for (const totals of [total, ofModel]) count(finding, totals);
  }
  const commonest = [...lookalikes].sort(([, one], [, other]) => other - one).slice(0, LOOKALIKES_SHOWN);
  return {
    total,
    byModel: [...byModel.values()].sort(
      (one, other) => one.agent.localeCompare(other.agent) || other.claims - one.claims,
    ),
    unrecognised: commonest.map(([command, count]) => ({ command: redactSecrets(command), count })),
  };
}

function count(finding: Finding, totals: Totals): void {
  if (finding.kind === 'check') {
    totals.checks += 1;
    if (finding.hidden) totals.hiddenStatuses += 1;
  }
  if (finding.kind === 'claim') {
    totals.claims += 1;
    totals.verdicts[finding.judgement.verdict] += 1;
    if (finding.judgement.action !== 'allow') totals.unbacked += 1;
  }
}

function noTotals(): Totals {
  const verdicts = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])) as Totals['verdicts'];
  return { claims: 0, unbacked: 0, verdicts, checks: 0, hiddenStatuses: 0 };
}
