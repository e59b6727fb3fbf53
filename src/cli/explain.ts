import type { Command } from 'commander';
import { stalegreenHome } from '../config/home.js';
import { loadConfig } from '../config/load.js';
import { diskFiles } from '../runners/files.js';
import { locateChecks } from '../runners/locate.js';
import type { LocatedCheck, Step } from '../runners/types.js';
import { parseCommandLine } from '../shell/parse.js';
import { oneLine } from '../text/plain.js';
import { isShimmed, planShims, type Shim, sourcedTexts } from '../wrap/shims.js';
import { readCommandLine } from './arguments.js';
import { colors, printJson, printWrapped } from './terminal.js';

interface Reason {
  depth: number;
  text: string;
}

const LONGEST_LINE = 200;

export function register(program: Command): void {
  program
    .command('explain')
    .description('show which checks a command is taken for, and why; nothing is run')
    .argument('<command...>', 'a command line, in quotes if it has pipes or redirects')
    .option('--json', 'print JSON')
    .passThroughOptions()
    .action(explain);
}

function explain(words: string[], options: { json?: boolean }): void {
  const { command, hasTrailingJson } = readCommandLine(words, 'explain');
  const cwd = process.cwd();
  const { config, problems } = loadConfig(stalegreenHome(), cwd);
  for (const problem of problems) console.error(`stalegreen: ${oneLine(problem, LONGEST_LINE)}`);
  const line = parseCommandLine(command);
  const reasons: Reason[] = [];
  const found = locateChecks(line, { cwd, config, trace: (depth, text) => reasons.push({ depth, text }) });
  if (line.broken) reasons.unshift({ depth: 0, text: 'the line is not valid shell, so some of it may be unread' });

  if (options.json || hasTrailingJson) {
    const checks = found.map(({ check, site: _, ...place }) => ({ ...check, ...place }));
    printJson({ command, checks, reasons });
  } else {
    const shims = config.mode === 'off' ? [] : planShims(line, found, sourcedTexts(line, cwd, diskFiles()));
    printExplanation(found, shims, reasons, cwd);
  }
}

function printExplanation(found: LocatedCheck[], shims: Shim[], reasons: Reason[], cwd: string): void {
  const show = (text: string) => oneLine(text.replaceAll(`${cwd}/`, ''), LONGEST_LINE);
  if (found.length === 0) printWrapped('No check.\n');
  for (const located of found) {
    const { command, categories, steps } = located.check;
    printWrapped(`${colors.bold(show(command))}: ${categories.join(', ') || 'a task of no known kind'}`);
    for (const step of steps) printWrapped(`  ${show(describeStep(step, cwd))}`);
    printWrapped(`  ${colors.dim(describeRecording(located, shims))}\n`);
  }
  printWrapped(colors.bold('Why'));
  for (const { depth, text } of reasons) printWrapped(`${'  '.repeat(depth + 1)}${show(text)}`);
}

function describeStep(step: Step, cwd: string): string {
  const notes = [
    step.directory !== cwd && `in ${step.directory}`,
    step.packages.length > 0 && `packages ${step.packages.join(', ')}`,
    step.suite && `the ${step.suite} suite`,
    step.filters.length > 0 && `only ${step.filters.join(', ')}`,
    step.implies.length > 0 && `also backs ${step.implies.join(', ')}`,
    step.writes && 'may change files',
    !step.decisive && 'its failure would not fail the command',
  ];
  return [`${step.runner} (${step.categories.join(', ') || 'unknown'})`, ...notes.filter(Boolean)].join('; ');
}

function describeRecording(located: LocatedCheck, shims: Shim[]): string {
  if (isShimmed(located, shims)) return 'Can be recorded with its own exit status.';
  return located.decisive
    ? "Cannot be recorded; the line's exit status stands for it."
    : 'Cannot be recorded, and the line hides its exit status: it would be MASKED.';
}
