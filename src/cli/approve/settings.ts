import { Argument, type Command } from 'commander';
import { loadApprovalSettings, REVIEWER_APIS, settingsProblems } from '../../approval/settings.js';
import { type ApprovalSettings, MODES, type Mode, type ReviewerSettings } from '../../approval/types.js';
import { forgetMessages } from '../../approval/waiting.js';
import { stalegreenHome } from '../../config/home.js';
import { userConfigFile } from '../../config/load.js';
import { isRecord } from '../../config/validate.js';
import { readSavedText, replaceFile } from '../../install/files.js';
import { appendAt, readObject, removeAt, replaceAt, withRootObject } from '../../install/json-text.js';
import { namingFile } from '../../install/plan.js';
import { hasRuntime, outdatedFiles } from '../../install/runtime.js';
import { PRIVATE_FILE } from '../../receipts/files.js';
import { parseCount } from '../arguments.js';
import { UserError } from '../errors.js';
import { BUILT_RUNTIME, refusingBadFiles } from '../setup.js';
import { print } from '../terminal.js';
import { describeReviewer, MODE_EFFECTS } from './status.js';

type ReviewerOptions = Omit<ReviewerSettings, 'api' | 'timeoutSeconds'> & { timeout?: number };

/** They leave out the value, which may be a key. */
const REFUSALS = {
  url: '--url takes an address that starts with https:// or http://',
  model: '--model takes the name of a model',
  keyVariable: '--key-variable takes the name of an environment variable, such as OPENAI_API_KEY, not the key',
};

export function registerSettings(approve: Command): void {
  approve
    .command('mode')
    .description('show or set how much is approved without asking you')
    .addArgument(new Argument('[mode]').choices(MODES))
    .action(mode);
  approve
    .command('reviewer')
    .description('show or set the model that reviews what no rule decides')
    .addArgument(new Argument('[api]', "host is DSH's own model service").choices([...REVIEWER_APIS, 'off']))
    .option('--url <url>', 'the base address, such as https://api.openai.com/v1')
    .option('--model <name>', 'the model to ask')
    .option('--key-variable <name>', 'the environment variable that holds the key; never the key itself')
    .option('--timeout <seconds>', 'how long to wait before asking you (default: 30)', parseCount)
    .action(reviewer);
}

function mode(wanted: Mode | undefined): void {
  const home = stalegreenHome();
  if (wanted) save(home, 'mode', wanted);
  const { settings, problems } = loadApprovalSettings(home);
  print(`${settings.mode}: ${MODE_EFFECTS[settings.mode]}`);
  if (wanted === 'off') forgetMessages(home);
  if (settings.mode === 'off' && problems.length === 0) return;
  if (!hasRuntime(home) || outdatedFiles(home, BUILT_RUNTIME).length > 0)
    print('The hooks are missing or out of date. Run `stalegreen install`.');
  if (problems.length > 0) throw new UserError(`nothing is approved until this is mended:\n${problems.join('\n')}`);
}

function reviewer(api: ReviewerSettings['api'] | 'off' | undefined, { timeout, ...options }: ReviewerOptions): void {
  const home = stalegreenHome();
  if (!api && (timeout || Object.keys(options).length > 0))
    throw new UserError(`name the API first: ${REVIEWER_APIS.join(', ')}`);
  if (api === 'off') {
    save(home, 'reviewer', undefined);
    forgetMessages(home);
  } else if (api) {
    const settings = { api, ...options, ...(timeout && { timeoutSeconds: timeout }) };
    const wrong = Object.entries(options).find(
      ([key, value]) => settingsProblems({ reviewer: { api: 'host', [key]: value } }).length > 0,
    );
    if (wrong) throw new UserError(REFUSALS[wrong[0] as keyof typeof options]);
    if (settingsProblems({ reviewer: settings }).length > 0)
      throw new UserError(`the ${api} API needs --url and --model`);
    save(home, 'reviewer', settings);
  }
  print(`reviewer: ${describeReviewer(loadApprovalSettings(home).settings.reviewer)}`);
}

function save<Key extends keyof ApprovalSettings>(home: string, key: Key, value: ApprovalSettings[Key]): void {
  const file = userConfigFile(home);
  refusingBadFiles(() =>
    namingFile(file, () => {
      const before = readSavedText(file);
      const after = withSetting(before, key, value);
      if (after !== before) replaceFile(file, after ?? '{}\n', PRIVATE_FILE);
    }),
  );
}

function withSetting(text: string | undefined, key: string, value: unknown): string | undefined {
  const { approval } = readObject(text);
  if (text === undefined || approval === undefined)
    return value === undefined ? text : appendAt(withRootObject(text), [], { [key]: value }, 'approval');
  if (!isRecord(approval)) throw new Error('"approval" must be an object');
  if (!(key in approval)) return value === undefined ? text : appendAt(text, ['approval'], value, key);
  return value === undefined ? removeAt(text, ['approval', key]) : replaceAt(text, ['approval', key], value);
}
