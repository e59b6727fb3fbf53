import { layout } from '../receipts/layout.js';
import { quote, quoteAll } from '../shell/quote.js';
import type { RecordingPlan } from './plan.js';
import type { Shim } from './shims.js';

/** How a shell tells that a call script is meant for it. All of the given must hold. */
export interface Selector {
  /** Given to the prelude in `CALL_ID_VARIABLE`. A shell that gives one loads no other call's script. */
  callId?: string;
  /** The command, to be found in the shell's `-c` text. */
  text?: string;
  /** Where that text has an `eval`, the command is its one argument, which tells it from a longer command that holds it. */
  isEvaluated?: boolean;
  directory?: string;
  /** Variables that, where the agent sets them, must have these values. */
  variables: Record<string, string>;
}

export interface CallScript {
  /** Follows the call's id, which the script takes from its own name, in the receipts that it leads to. */
  tagSuffix: string;
  command: string;
  selector: Selector;
  plan: RecordingPlan;
  shims: Shim[];
}

export const CALL_ID_VARIABLE = '__stalegreen_call';

/** Agents requote these when they embed a command, or put a redirect before them. */
const REQUOTED = /['"!\\$`|\0]/;
const ANY_QUOTE = String.raw`[\'\"]`;
const SHELL_TEXT = `"\${BASH_EXECUTION_STRING-}\${ZSH_EXECUTION_STRING-} "`;
const MOST_PIECES = 12;
const LONGEST_PIECE = 300;
/** Above 9 a shell keeps descriptors of its own, so those are passed on only if the command can have opened one. */
const OPENS_HIGH_DESCRIPTOR = /[<>]\(|(?:\}|\d\d)[<>]/;
/** Meant for the runner, these would also act on the recorder's Node. It gets none of the first, and the hook's of the rest. */
const NODE_VARIABLES = ['NODE_OPTIONS', 'NODE_EXTRA_CA_CERTS', 'NODE_V8_COVERAGE', 'NODE_DEBUG', 'NODE_COMPILE_CACHE'];
const LOADER_VARIABLES = ['LD_PRELOAD', 'LD_LIBRARY_PATH', 'OPENSSL_CONF'];

/** The file that the prelude loads. There is one per call, since parallel subagents would overwrite a shared one. */
export function callScript({ tagSuffix, command, selector, plan, shims }: CallScript): string {
  const values = {
    node: process.execPath,
    recorder: `${layout.runtime(plan.home)}/record.cjs`,
    plan: JSON.stringify(plan),
    last_fd: OPENS_HIGH_DESCRIPTOR.test(command) ? '32' : '9',
  };
  const variables = [
    ...NODE_VARIABLES.map((name) => `${name}=`),
    ...LOADER_VARIABLES.map((name) => `${name}=${process.env[name] ?? ''}`),
  ];
  return [
    ...conditions(selector).map((condition) => `[[ ${condition} ]] || return 0`),
    `__stalegreen_calls+=" $__stalegreen_id"${quote(tagSuffix)}`,
    ...Object.entries(values).map(([name, value]) => `__stalegreen_${name}=${quote(value)}`),
    `__stalegreen_variables=(${variables.map(quote).join(' ')})`,
    ...shims.map(({ name, when, how, firstArguments }) => {
      const firsts = firstArguments.length > 0 ? ` ${firstArguments.join(' ')} ` : '';
      return `__stalegreen_wrap ${quoteAll([name, when, how, firsts])}`;
    }),
    '',
  ].join('\n');
}

function conditions({ callId = '', text, isEvaluated, directory, variables }: Selector): string[] {
  const tests = Object.entries(variables).map(([name, value]) => `-z \${${name}-} || $${name} == ${quote(value)}`);
  tests.push(`\${${CALL_ID_VARIABLE}-} == ${quote(callId)}`);
  if (directory) tests.push(`. -ef ${quote(directory)}`);
  if (text) {
    const holds = (pattern: string): string => `${SHELL_TEXT} == *${pattern}*`;
    tests.push(holds(textPattern(text)));
    if (isEvaluated) tests.push([`! ${holds("'eval '")}`, ...evalPatterns(text).map(holds)].join(' || '));
  }
  return tests;
}

/** A call that was refused, or goes on in the background, leaves its script around for later commands to see. */
function evalPatterns(text: string): string[] {
  const pieces = text.split(REQUOTED);
  const [first = '', last = ''] = [pieces[0], pieces.at(-1)];
  const hasWholeEnd = /\S$/.test(last) && pieces.length <= MOST_PIECES && last.length <= LONGEST_PIECE;
  const quoted = `${/^\S/.test(first) ? ANY_QUOTE : ''}${textPattern(text)}${hasWholeEnd ? ANY_QUOTE : ''}`;
  return /\s/.test(text) ? [quoted] : [quoted, quote(`eval ${text} `)];
}

function textPattern(text: string): string {
  const pieces = text.split(REQUOTED, MOST_PIECES).map((piece) => piece.trim().slice(0, LONGEST_PIECE));
  // A cut can split a character in two.
  const whole = pieces.map((piece) => piece.replace(/[\ud800-\udbff]$/, ''));
  return whole.filter(Boolean).map(quote).join('*');
}
