import { type Command, Option } from 'commander';
import { readTimeline } from '../../approval/timeline.js';
import { DECIDERS, DECISIONS, type Entry } from '../../approval/types.js';
import { stalegreenHome } from '../../config/home.js';
import { formatDuration } from '../../text/duration.js';
import { oneLine } from '../../text/plain.js';
import { parseCount, parseSince } from '../arguments.js';
import { shortPath } from '../setup.js';
import { colors, print, printJson, terminalWidth } from '../terminal.js';
import { currentProject, DECISION_PAINTS } from './shared.js';

interface Options extends Partial<Pick<Entry, 'decision' | 'agent' | 'session' | 'tool'>> {
  by?: Entry['by'] | 'person';
  since?: number;
  grep?: string;
  limit: number;
  all?: boolean;
  json?: boolean;
}

const EXACT_FILTERS = ['decision', 'agent', 'session', 'tool'] as const;
const INDENT = '  ';

export function registerLog(approve: Command): void {
  approve
    .command('log')
    .description("show this project's latest decisions, oldest first")
    .addOption(new Option('--decision <decision>', 'only these').choices(DECISIONS))
    .addOption(new Option('--by <who>', 'only what this decided').choices([...DECIDERS, 'person']))
    .option('--agent <name>', 'only from this agent: claude, codex or dsh')
    .option('--session <id>', 'only from this conversation')
    .option('--tool <name>', 'only calls of this tool')
    .option('--since <age>', 'only what is newer than this: 12h, 2026-03-01', parseSince)
    .option('--grep <text>', 'only calls that hold this text')
    .option('--limit <count>', 'at most this many', parseCount, 20)
    .option('--all', 'in every project')
    .option('--json', 'print JSON')
    .action(log);
}

function log(options: Options): void {
  const { limit, since, by, grep = '', all, json } = options;
  const project = currentProject();
  const matches = (entry: Entry): boolean =>
    (all || entry.project === project) &&
    EXACT_FILTERS.every((key) => options[key] === undefined || options[key] === entry[key]) &&
    (by === undefined || (by === 'person' ? entry.person !== undefined : entry.by === by)) &&
    entry.signature.toLowerCase().includes(grep.toLowerCase());
  const entries = readTimeline(stalegreenHome(), { limit, since, matches }).reverse();
  if (json) printJson(entries);
  else if (entries.length === 0) print(`No such decisions${all ? '' : ' in this project; --all looks in every one'}.`);
  else for (const entry of entries) printEntry(entry, all);
}

function printEntry(entry: Entry, showProject = false): void {
  const { id, at, decision, by, reason, rule, person, learned, suggestion, tokens } = entry;
  const width = terminalWidth() - INDENT.length;
  const facts = [
    `${formatDuration(Date.now() - at)} ago`,
    entry.agent,
    entry.leavesSandbox && 'outside the sandbox',
    showProject && shortPath(entry.project),
    `${entry.milliseconds} ms`,
    tokens && `${tokens.input} + ${tokens.output} tokens`,
    rule && `rule ${rule}`,
    person && `you ${person} it`,
    learned && `learned ${learned}`,
  ];
  const verdict = DECISION_PAINTS[decision](decision.padEnd(5));
  print(`${oneLine(id)}  ${verdict}  ${oneLine(entry.signature, terminalWidth() - `${id}  allow  `.length)}`);
  print(INDENT + oneLine(`${by}: ${reason}`));
  if (suggestion) print(INDENT + oneLine(`suggests allowing \`${suggestion}\`: stalegreen approve accept ${id}`));
  print(INDENT + colors.dim(oneLine(facts.filter(Boolean).join(' · '), width)));
}
