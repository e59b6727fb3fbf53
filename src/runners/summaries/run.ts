import type { Check, Ending, Step } from '../types.js';
import { attribute, type StepOutput, toolsOf } from './attribute.js';
import { ofKind } from './conclude.js';
import { cleanOutput, matchLines } from './lines.js';
import { scan } from './scan.js';
import type { Finding, Tool } from './types.js';

/** A check's output, read once. */
export interface Run {
  check: Check;
  ending: Ending;
  text: string;
  findings: Finding[];
  /** One for each step, in order. */
  outputs: StepOutput[];
  /** Nothing suggests that part of the output is missing. */
  isWhole: boolean;
}

export function readRun(check: Check, ending: Ending): Run {
  const text = cleanOutput(ending.output);
  const findings = scan(text, [...new Set(check.steps.flatMap(toolsOf))]);
  const isWhole =
    (ending.shown ? ending.shown === 'all' : ending.status !== undefined) && ofKind(findings, 'gap').length === 0;
  const outputs = attribute(check.steps, findings, isWhole);
  for (const { step, own } of outputs) own.push(...configuredSummary(step, text));
  return { check, ending, text, findings, outputs, isWhole };
}

/** For one of `extraRunners`, the last line that matches just one of its two patterns is its final summary. */
function configuredSummary({ patterns, runner, categories }: Step, text: string): Finding[] {
  if (!patterns) return [];
  const offsetsOf = (pattern?: string): number[] =>
    pattern ? matchLines(text, { hint: '', line: new RegExp(pattern) }).map((match) => match.offset) : [];
  const lastPass = offsetsOf(patterns.pass).at(-1) ?? -1;
  const lastFailure = offsetsOf(patterns.fail).at(-1) ?? -1;
  if (lastPass === lastFailure) return [];
  const tool: Tool = { runners: [runner], categories };
  const offset = Math.max(lastPass, lastFailure);
  return [{ kind: 'summary', tool, offset, prefix: '', source: '', failed: lastFailure > lastPass }];
}
