import { type Match, matchLines } from './lines.js';
import { addTallies, hasFailed, readTally, toCounts } from './tally.js';
import type { Finding, Kind, Tally, Tool } from './types.js';

const LINE_KINDS = [
  ['summaries', 'summary'],
  ['problems', 'problem'],
  ['starts', 'start'],
  ['exits', 'exit'],
  ['refusals', 'refusal'],
  ['interruptions', 'interruption'],
  ['gaps', 'gap'],
] as const;

/** All that these tools say in a cleaned output, in the order printed. */
export function scan(text: string, tools: Tool[]): Finding[] {
  const findings = tools.flatMap((tool) => readTool(text, tool));
  findings.sort((first, second) => first.offset - second.offset);
  let announced = '';
  for (const finding of findings) {
    if (finding.kind === 'start') announced = finding.source;
    finding.source ||= announced;
  }
  return findings;
}

function readTool(text: string, tool: Tool): Finding[] {
  const findings = [...readLines(text, tool), ...readBlocks(text, tool)];
  if (!tool.vague || findings.some(({ kind, failed }) => kind === 'summary' && failed)) return findings;
  return findings.filter(({ kind }) => kind !== 'problem');
}

function readLines(text: string, tool: Tool): Finding[] {
  const findings: Finding[] = [];
  for (const [field, kind] of LINE_KINDS) {
    for (const rule of tool[field] ?? []) {
      if (!text.includes(rule.hint)) continue;
      for (const match of matchLines(text, rule)) findings.push(toFinding(kind, tool, match, readTally(match, rule)));
    }
  }
  return findings;
}

interface Block {
  /** The line that stands for it: the last that reports a failure, or else the last. */
  match: Match;
  /** Its last line's place among the tool's rules. */
  rank: number;
  tally: Tally;
}

/** Joins the lines of each summary, by prefix, since parallel tasks interleave. A line out of order begins the next. */
function readBlocks(text: string, tool: Tool): Finding[] {
  if (!tool.block) return [];
  const parts = tool.block.flatMap((rule, rank) =>
    matchLines(text, rule).map((match): Block => ({ match, rank, tally: readTally(match, rule) })),
  );
  parts.sort((first, second) => first.match.offset - second.match.offset);
  const blocks: Block[] = [];
  const open = new Map<string, Block>();
  for (const part of parts) {
    const block = open.get(part.match.prefix);
    if (block && block.rank < part.rank) {
      if (hasFailed(part.tally) || !hasFailed(block.tally)) block.match = part.match;
      block.rank = part.rank;
      block.tally = addTallies(block.tally, part.tally);
    } else {
      blocks.push(part);
      open.set(part.match.prefix, part);
    }
  }
  return blocks.flatMap(({ match, tally }) => {
    // A fragment such as `OK` or `1 failed` could be anybody's log line.
    if (tally.failed !== undefined && toCounts(tally)) return toFinding('summary', tool, match, tally);
    return tally.failed ? toFinding('problem', tool, match, tally) : [];
  });
}

function toFinding(kind: Kind, tool: Tool, { offset, prefix, groups }: Match, tally: Tally): Finding {
  const { name, place } = groups;
  const namesTask = kind === 'start' || kind === 'exit';
  const source = [prefix, place, namesTask && name].filter(Boolean).join(' ');
  const failed = kind === 'problem' || hasFailed(tally);
  return { kind, tool, offset, prefix, source, failed, name, counts: kind === 'summary' ? toCounts(tally) : undefined };
}
