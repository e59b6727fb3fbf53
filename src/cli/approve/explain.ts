import type { Command } from 'commander';
import { settingsMaps } from '../../adapters/settings-maps.js';
import { weigh } from '../../approval/engine.js';
import { loadApprovalSettings } from '../../approval/settings.js';
import { signatureOf } from '../../approval/subject.js';
import type { Action, Mode } from '../../approval/types.js';
import { stalegreenHome } from '../../config/home.js';
import { quoteAll } from '../../shell/quote.js';
import { oneLine } from '../../text/plain.js';
import { readCommandLine } from '../arguments.js';
import { UserError } from '../errors.js';
import { colors, print, printJson } from '../terminal.js';
import { currentProject, DECISION_PAINTS } from './shared.js';

const RISK_PAINTS = { 'read-only': colors.green, ordinary: colors.yellow, dangerous: colors.red };
const LONGEST_LINE = 300;
const MOST_COMMANDS = 20;

export function registerExplain(approve: Command): void {
  approve
    .enablePositionalOptions()
    .command('explain')
    .description("show a command's risk and what each mode would decide; nothing is run")
    .argument('<command...>', 'a command line, in quotes if it has pipes or redirects')
    .option('--json', 'print JSON')
    .passThroughOptions()
    .action(explain);
}

function explain(words: string[], options: { json?: boolean }): void {
  const { command, hasTrailingJson } = readCommandLine(words, 'approve explain');
  const { subject, finding: review, current } = weighIn('review', command);
  const modes = { review, auto: weighIn('auto', command).finding };
  const { risk, reason, action } = subject;
  const signature = signatureOf(action, currentProject());
  const commands = subject.commands.filter(({ argv }) => argv.length > 0).map(({ argv }) => quoteAll(argv));
  if (options.json || hasTrailingJson) {
    printJson({ command, risk, reason, signature, commands, mode: current, modes });
    return;
  }
  print(`${RISK_PAINTS[risk](risk)}: ${oneLine(reason)}\n`);
  for (const text of commands.slice(0, MOST_COMMANDS)) print(`  ${oneLine(text, LONGEST_LINE)}`);
  if (commands.length > MOST_COMMANDS) print(`  and ${commands.length - MOST_COMMANDS} more`);
  print();
  for (const [mode, { decision, reason, isOpen }] of Object.entries(modes)) {
    const why = isOpen ? 'no rule decides; the reviewer comes first, if there is one' : oneLine(reason, LONGEST_LINE);
    print(`${`In ${mode} mode:`.padEnd(15)} ${DECISION_PAINTS[decision](decision)} (${why})`);
  }
  print(colors.dim(`The mode is ${current}.`));
}

function weighIn(mode: Mode, command: string) {
  const home = stalegreenHome();
  const { settings, problems } = loadApprovalSettings(home);
  const origin = { home, agent: '', session: '', project: currentProject() };
  const action: Action = { kind: 'shell', tool: 'shell', command, cwd: process.cwd() };
  try {
    const request = { origin, action, settings: { ...settings, mode }, problems };
    return { ...weigh(request, { settingsMaps: settingsMaps(process.env) }), current: settings.mode };
  } catch (error) {
    throw new UserError((error as Error).message);
  }
}
