import { sumCounts } from '../counts.js';
import type { Counts, SettledStep } from '../types.js';
import type { Finding, Kind, Tool } from './types.js';

const MOST_NAMES = 50;

export function ofKind(findings: Finding[], kind: Kind): Finding[] {
  return findings.filter((finding) => finding.kind === kind);
}

/**
 * What the output alone says of a run. The last summary of each task decides, since earlier ones may be retries or
 * the output of a runner under test. Problems count only where no summary speaks for them.
 */
export function printedOutcome(findings: Finding[]): 'passed' | 'failed' | undefined {
  const summaries = ofKind(findings, 'summary');
  const last = summaries.at(-1);
  const isFinal = last && runsTests(last.tool) && !last.tool.perPackage;
  const isUnanswered = ({ offset }: Finding): boolean => !last || (!isFinal && offset > last.offset);
  if (ofKind(findings, 'problem').some(isUnanswered)) return 'failed';
  if (!last) return undefined;
  // Below a summary without a prefix, those with one are something that the tests logged.
  const own = last.prefix ? summaries : summaries.filter((summary) => !summary.prefix);
  const finals = new Map(own.map((summary) => [summary.source, summary]));
  const stands = (summary: Finding): boolean => {
    const final = finals.get(summary.source);
    return summary === final || (summary.tool === final?.tool && summary.tool.perPackage === true);
  };
  return own.some((summary) => summary.failed && stands(summary)) ? 'failed' : 'passed';
}

/** The sum of the test summaries, unless it may be too low or count a test twice. */
export function countTests(findings: Finding[], isWhole: boolean): Counts | undefined {
  const summaries = testSummaries(findings);
  const counted = summaries.flatMap((summary) => summary.counts ?? []);
  if (summaries.length === 0 || counted.length < summaries.length) return undefined;
  const mayHaveSiblings = summaries.length > 1 || summaries.some(({ tool, prefix }) => tool.perPackage || prefix);
  if (!isWhole && mayHaveSiblings) return undefined;
  const tools = new Set(summaries.map((summary) => summary.tool));
  return tools.size > 1 && [...tools].some((tool) => tool.wraps) ? undefined : sumCounts(counted);
}

export function failingTests(findings: Finding[]): string[] {
  const named = testProblems(findings).filter((problem) => problem.name);
  // Some runners go through the failures again below their summary, in another form.
  const end = testSummaries(findings).at(-1)?.offset ?? 0;
  const above = named.filter((problem) => problem.offset < end);
  const names = (above.length > 0 ? above : named).flatMap((problem) => problem.name ?? []);
  return [...new Set(names)].slice(0, MOST_NAMES);
}

/** Undefined unless some package was green, and every failure shows where it lies. */
export function partsOf(findings: Finding[]): SettledStep['parts'] {
  const summaries = testSummaries(findings).filter(({ failed, counts }) => failed || counts?.passed !== 0);
  const labels = (ofRed: boolean): string[] => [
    ...new Set(
      summaries.filter(({ failed }) => failed === ofRed).map(({ source, name = '' }) => `${source} ${name}`.trim()),
    ),
  ];
  const failed = labels(true);
  const passed = labels(false).filter((label) => !failed.includes(label));
  const isKnown = [passed, failed].every((list) => list.length > 0 && !list.includes(''));
  return isKnown ? { passed, failed } : undefined;
}

/** Runners number their failures alike, so those whose summary is there are heard first. */
function testProblems(findings: Finding[]): Finding[] {
  const reporters = new Set(testSummaries(findings).flatMap((summary) => summary.tool.runners));
  const problems = ofKind(findings, 'problem');
  if (reporters.size === 0) return problems;
  return problems.filter((problem) => problem.tool.runners.some((runner) => reporters.has(runner)));
}

export function testSummaries(findings: Finding[]): Finding[] {
  return findings.filter((finding) => finding.kind === 'summary' && runsTests(finding.tool));
}

export function runsTests(tool: Tool): boolean {
  return tool.categories.every((category) => category === 'test');
}
