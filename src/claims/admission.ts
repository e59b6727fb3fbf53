import { type Reading, spanOf } from './context.js';
import { explains, type Phrase } from './phrases.js';
import type { Trouble } from './trouble.js';

/** Records a problem, for the check that it names or else the one last spoken of. */
export function admit(trouble: Trouble, { joint, tokens, nextJoint }: Phrase, reading: Reading): void {
  const isBare = !trouble.category && trouble.subjects.length === 0 && trouble.count === undefined;
  const isLeadIn = isBare && tokens.length <= 2 && explains(nextJoint) && reading.topic.length === 0;
  if (isLeadIn) {
    reading.cover = { ...trouble, isLoose: trouble.isForeign };
    return;
  }
  // "Except sum.test.js, which still fails" is one admission, and no wider for its second half.
  const previous = reading.findings.admissions.at(-1);
  if (previous && isBare && joint === 'comma' && tokens[0]?.role === 'speaker') {
    const { problem } = trouble;
    if (problem !== previous.problem) reading.findings.admissions.push({ ...previous, problem });
    return;
  }
  // Under "Added tests:", "fails on bad input" describes one.
  const isDescription = reading.verb === 'action' && trouble.count === undefined;
  const followsClaim = reading.latest.length > 0;
  const standsAlone = trouble.category || trouble.isForeign || followsClaim || isDescription;
  const [about] = standsAlone ? [] : reading.topic;
  // "Lint is clean; 41 tests passed, 2 failed" says nothing against the lint.
  const endsTally = trouble.count !== undefined && !trouble.isForeign && reading.latest.at(-1)?.count !== undefined;
  const implied = endsTally ? 'test' : about?.category;
  const category = trouble.category ?? (implied === 'any' ? undefined : implied);
  const subjects = [...new Set([...trouble.subjects, ...reading.label, ...(about?.subjects ?? [])])];
  const isAside = isDescription || (reading.verb === 'other' && trouble.count === undefined);
  // "I made one more edit and have not retested" is about the checks, whatever the talk was of.
  const isOffTopic = isAside && trouble.problem !== 'not-rerun';
  const isLoose = !category && (trouble.isLoose || isOffTopic);
  reading.findings.admissions.push({ ...trouble, category, subjects, isLoose, ...spanOf(tokens) });
}
