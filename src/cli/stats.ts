import type { Command } from 'commander';
import { stalegreenHome } from '../config/home.js';
import { type BlockTotals, countBlocks } from '../conversation/blocks.js';
import { VERDICTS } from '../gate/types.js';
import { type ModelTotals, type Statistics, type Totals, tally } from '../history/tally.js';
import { plural } from '../text/plain.js';
import {
  type Cell,
  colors,
  type Paint,
  printJson,
  printWrapped,
  table,
  terminalWidth,
  VERDICT_PAINTS,
} from './terminal.js';
import { noneFound, readsTranscripts, replayTranscripts, type TranscriptOptions } from './transcripts.js';

const LONGEST_BAR = 40;
/** Room for the label, the count and the share. */
const BESIDE_BAR = 30;
/** Beside a model's name there is room for only this much of a bar. */
const SMALL_BAR = 0.5;
const BEST_FIRST = ['FRESH' as const, ...VERDICTS.filter((verdict) => verdict !== 'FRESH')];

export function register(program: Command): void {
  readsTranscripts(
    program.command('stats').description('how often past claims were backed, by agent and model'),
  ).action(stats);
}

function stats(files: string[], options: TranscriptOptions): void {
  const { conversations, findings } = replayTranscripts(files, options);
  const statistics = tally(findings);
  const { since = 0, harness, session = '' } = options;
  const agent = harness === 'all' ? undefined : harness;
  const live = files.length === 0 ? countBlocks(stalegreenHome(), { since, agent, session }) : undefined;
  if (options.json) {
    printJson({ conversations, ...statistics, live: live ?? null });
    return;
  }
  const { total, byModel, unrecognised } = statistics;
  const sections = [
    conversations === 0 ? noneFound(files) : overview(conversations, total),
    total.claims > 0 && verdictBars(total),
    byModel.length > 0 && modelTable(byModel),
    unrecognised.length > 0 && lookalikeTable(unrecognised),
    live && blockSummary(live),
  ];
  printWrapped(sections.filter(Boolean).join('\n\n'));
}

function overview(conversations: number, { claims, unbacked, checks, hiddenStatuses }: Totals): string {
  return [
    `${plural(conversations, 'conversation')}, ${plural(claims, 'claim')}, ${plural(checks, 'check')}.`,
    `${colors.bold(share(unbacked, claims))} of the claims were unbacked.`,
    `${colors.bold(share(hiddenStatuses, checks))} of the checks had their exit status hidden, as by a pipe.`,
  ].join('\n');
}

function verdictBars({ claims, verdicts }: Totals): string {
  const rows = BEST_FIRST.map((verdict): Cell[] => {
    const count = verdicts[verdict];
    return [verdict, String(count), share(count, claims), bar(count / claims, VERDICT_PAINTS[verdict])];
  });
  return table([['VERDICT', 'CLAIMS', 'SHARE', ''], ...rows]);
}

function modelTable(byModel: ModelTotals[]): string {
  const seen = BEST_FIRST.filter((verdict) => byModel.some(({ verdicts }) => verdicts[verdict] > 0));
  const ofClaims = byModel.map(({ agent, model, claims, verdicts }) => [
    `${agent} ${model}`,
    String(claims),
    ...seen.map((verdict) => share(verdicts[verdict], claims)),
  ]);
  const ofChecks = byModel.map(({ agent, model, checks, hiddenStatuses }): Cell[] => [
    `${agent} ${model}`,
    String(checks),
    share(hiddenStatuses, checks),
    bar((hiddenStatuses / (checks || 1)) * SMALL_BAR, colors.yellow),
  ]);
  return [
    table([['AGENT AND MODEL', 'CLAIMS', ...seen], ...ofClaims]),
    table([['AGENT AND MODEL', 'CHECKS', 'HIDDEN', ''], ...ofChecks]),
  ].join('\n\n');
}

function lookalikeTable(unrecognised: Statistics['unrecognised']): string {
  const rows = unrecognised.map(({ command, count }) => [String(count), command]);
  return `${table([['RUNS', 'NAMED LIKE A CHECK, NOT RECOGNISED'], ...rows])}\nTeach it one with extraRunners in the settings.`;
}

function blockSummary({ stops, blocks, verdicts, reruns, failedReruns }: BlockTotals): string {
  const reasons = Object.entries(verdicts).map(([verdict, count]) => `${count} ${verdict}`);
  const heading = `Installed, it judged ${plural(stops, 'turn')} and sent ${blocks} back`;
  if (blocks === 0) return `${heading}.`;
  const after = reruns === 0 ? 'none of those' : `${reruns} of those, and ${failedReruns} of the reruns failed`;
  return `${heading} (${reasons.join(', ')}).\nThe agent reran the check after ${after}.`;
}

function bar(fraction: number, paint: Paint): Cell {
  const longest = Math.max(1, Math.min(LONGEST_BAR, terminalWidth() - BESIDE_BAR));
  return { text: '█'.repeat(Math.ceil(fraction * longest)), paint };
}

function share(part: number, whole: number): string {
  if (part > 0 && part / whole < 0.005) return '<1%';
  return `${whole === 0 ? 0 : Math.round((100 * part) / whole)}%`;
}
