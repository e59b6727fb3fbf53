import { wordsOf } from './arguments.js';
import { LAUNCHERS, PROGRAM_SUFFIXES } from './launchers.js';
import { TASK_RUNNERS } from './tasks/index.js';
import { SHELLS } from './tasks/interpreters.js';
import { SHELL_SUFFIXES } from './tasks/project-scripts.js';
import { TOOL_TABLES } from './tools/index.js';
import type { Tool } from './tools/types.js';

type Followers = true | string[];

/** The words without which a command holds no check. The shell prefilter is generated from them at build time. */
export interface Triggers {
  /** By name or glob: `true`, or words and globs of which one must follow. */
  programs: Record<string, Followers>;
  /** After one of these, any word may be a program. */
  launchers: string[];
  scriptSuffixes: string[];
}

const PYTHON_SPELLINGS = ['python[0-9]*', 'pypy', 'pypy[0-9]*'];
/** `npx jest@29`, `uvx ruff==0.6` */
const PINNED_PROGRAMS = ['*[a-z0-9]@*', '*[a-z0-9]==[0-9]*'];

export const TRIGGERS: Triggers = {
  programs: triggeringPrograms(),
  launchers: [...Object.keys(LAUNCHERS), ...wordsOf(SHELLS), 'eval'],
  scriptSuffixes: [...SHELL_SUFFIXES, '.py', ...PROGRAM_SUFFIXES],
};

function triggeringPrograms(): Triggers['programs'] {
  const programs = new Map<string, Followers>();
  const add = (program: string, followers: Followers) => {
    const known = programs.get(program) ?? [];
    programs.set(program, known === true || followers === true ? true : [...new Set([...known, ...followers])]);
  };
  for (const [program, tools] of TOOL_TABLES.flatMap((table) => Object.entries(table))) {
    for (const tool of [tools].flat()) add(program, followersOf(tool));
  }
  for (const [program, { triggers }] of Object.entries(TASK_RUNNERS)) add(program, triggers);
  for (const spelling of PYTHON_SPELLINGS) add(spelling, programs.get('python') ?? []);
  for (const pinned of PINNED_PROGRAMS) add(pinned, true);
  return Object.fromEntries([...programs].filter(([, followers]) => followers === true || followers.length > 0));
}

function followersOf({ subcommand, requires }: Tool): Followers {
  if (subcommand) return wordsOf(subcommand.at(-1));
  return requires ? wordsOf(requires).map((flag) => `${flag}*`) : true;
}
