import { basename } from 'node:path';
import type { Step } from '../types.js';
import { runsTests } from './conclude.js';
import { AROUND_ANY_STEP, TOOLS } from './tools/index.js';
import type { Finding, Tool } from './types.js';

/** What the output says of one step. */
export interface StepOutput {
  step: Step;
  /** Summaries and problems that can only be this step's. */
  own: Finding[];
  /** Those that may as well be another step's. */
  shared: Finding[];
}

/** The tools whose words a step may print: its runner's, or if that has none of its own, any of its category. */
export function toolsOf(step: Step): Tool[] {
  const named = step.unresolved ? [] : TOOLS.filter((tool) => isNamed(tool, step));
  const isKnown = step.categories.includes('test') ? named.some(runsTests) : named.length > 0;
  return isKnown ? [...named, ...AROUND_ANY_STEP] : TOOLS.filter((tool) => fitsCategory(tool, step));
}

/** Hands each summary and problem to the step that printed it. */
export function attribute(steps: Step[], findings: Finding[], isWhole: boolean): StepOutput[] {
  const outputs = steps.map((step): StepOutput => ({ step, own: [], shared: [] }));
  const tools = steps.map(toolsOf);
  const reports = findings.filter(({ kind }) => kind === 'summary' || kind === 'problem');
  for (const [tool, ofTool] of groupBy(reports, (finding) => finding.tool)) {
    const able = outputs.filter((_, index) => tools[index]?.includes(tool));
    const named = able.filter(({ step }) => isNamed(tool, step));
    const ofCategory = able.filter(({ step }) => step.categories.length > 0);
    const likeliest = [named, ofCategory].find((candidates) => candidates.length > 0) ?? able;
    for (const [source, group] of groupBy(ofTool, (finding) => finding.source)) {
      share(group, closestTo(source, likeliest), isWhole);
    }
  }
  for (const { own, shared } of outputs) {
    for (const list of [own, shared]) list.sort((first, second) => first.offset - second.offset);
  }
  return outputs;
}

/** The steps whose folder, package and task best match a prefix such as `@shop/web:test:`. */
export function closestTo(source: string, outputs: StepOutput[]): StepOutput[] {
  if (outputs.length < 2) return outputs;
  const words = new Set(wordsOf(source));
  const matched = (name: string): number => {
    const parts = wordsOf(name);
    return parts.every((part) => words.has(part)) ? parts.length : 0;
  };
  const scores = outputs.map(({ step }) => {
    const place = Math.max(...[basename(step.directory), ...step.packages].map(matched));
    return place + matched(step.tasks.at(-1) ?? '');
  });
  const best = Math.max(...scores);
  return outputs.filter((_, index) => scores[index] === best);
}

export function wordsOf(text: string): string[] {
  return text.split(/[^\w.-]+/).filter(Boolean);
}

function share(group: Finding[], owners: StepOutput[], isWhole: boolean): void {
  const inTurn = owners.length > 1 && isWhole && tookTurns(group, owners.length);
  let turn = 0;
  for (const finding of group) {
    if (owners.length === 1 || inTurn) owners[turn]?.own.push(finding);
    else for (const owner of owners) owner.shared.push(finding);
    if (inTurn && finding.kind === 'summary' && !finding.failed) turn += 1;
  }
}

/** One summary for each step, up to the first that failed, as `vitest run a && vitest run b` prints. */
function tookTurns(group: Finding[], steps: number): boolean {
  const summaries = group.filter((finding) => finding.kind === 'summary');
  const last = summaries.pop();
  if (!last || last.prefix || last.tool.perPackage || summaries.some((summary) => summary.failed)) return false;
  return last.failed ? summaries.length < steps : summaries.length === steps - 1;
}

function isNamed(tool: Tool, step: Step): boolean {
  return tool.runners.some((runner) => `${step.runner} `.startsWith(`${runner} `)) && fitsCategory(tool, step);
}

function fitsCategory(tool: Tool, { categories }: Step): boolean {
  return categories.length === 0 || categories.some((category) => tool.categories.includes(category));
}

function groupBy<Key>(findings: Finding[], keyOf: (finding: Finding) => Key): Map<Key, Finding[]> {
  const groups = new Map<Key, Finding[]>();
  for (const finding of findings) {
    const group = groups.get(keyOf(finding));
    if (group) group.push(finding);
    else groups.set(keyOf(finding), [finding]);
  }
  return groups;
}
