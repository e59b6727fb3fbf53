import type { Command } from 'commander';
import { approvalStatus } from '../../approval/status.js';
import type { Mode, ReviewerSettings } from '../../approval/types.js';
import { stalegreenHome } from '../../config/home.js';
import { oneLine } from '../../text/plain.js';
import { redactSecrets } from '../../text/secrets.js';
import { colors, print, printJson } from '../terminal.js';
import { currentProject } from './shared.js';

export const MODE_EFFECTS: Record<Mode, string> = {
  off: 'the agent asks as it would without stalegreen',
  review: 'read-only calls are approved and dangerous ones denied; the rest go to your lists, the reviewer, then you',
  auto: 'dangerous calls are denied; the rest are approved, even outside a sandbox, unless on the denylist',
};

export function registerStatus(approve: Command): void {
  approve
    .command('status')
    .description("show the mode, the reviewer, and this project's rules and recent decisions in numbers")
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) => (json ? printJson(currentStatus()) : printStatus()));
}

export function describeReviewer(reviewer: ReviewerSettings | undefined): string {
  if (!reviewer) return 'none';
  const { api, model, url, keyVariable } = reviewer;
  if (api === 'host') return oneLine(`${model ?? "the conversation's model"} on DeepSeek Harness, and none elsewhere`);
  const key = keyVariable ? `, key in $${keyVariable}${process.env[keyVariable] ? '' : ' (not set here)'}` : '';
  return oneLine(`${model} at ${redactSecrets(url ?? '')}${key}`);
}

function currentStatus() {
  return approvalStatus(stalegreenHome(), currentProject());
}

function printStatus(): void {
  const { mode, reviewer, rules, rejectOnDenylist, learnAfter, decisions, tokens, project, problems } = currentStatus();
  const lines = {
    mode: `${mode}: ${MODE_EFFECTS[mode]}`,
    reviewer: describeReviewer(reviewer),
    project,
    rules: `${rules.allow} allow, ${rules.deny} deny; a denylist hit ${rejectOnDenylist ? 'fails the call' : 'goes to you'}`,
    learning: learnAfter === 0 ? 'off' : `after ${learnAfter} of your approvals in a row`,
    'last 24h': `${decisions.allow} approved, ${decisions.ask} left to you, ${decisions.deny} denied`,
    ...(tokens.input + tokens.output > 0 && { tokens: `${tokens.input} in, ${tokens.output} out` }),
  };
  for (const [label, text] of Object.entries(lines)) print(`${colors.dim(label.padEnd(9))} ${oneLine(text)}`);
  if (problems.length === 0) return;
  print(colors.red('\nNothing is approved until this is mended:'));
  for (const problem of problems) print(`  ${oneLine(problem)}`);
  process.exitCode = 1;
}
