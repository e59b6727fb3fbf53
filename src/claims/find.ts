import type { Admission, Assertion } from './context.js';
import { LANGUAGES } from './lexicon.js';
import { readStatements, type Statement } from './report.js';
import type { Claim, Disclosure } from './types.js';
import type { Form } from './vocabulary.js';

interface Placed<Finding> {
  finding: Finding;
  text: string;
  /** The index of its statement. */
  position: number;
}

/** Of one category. Far more than a real report holds: tying each admission to each claim must stay cheap. */
const MOST_FINDINGS = 40;
const LONGEST_TEXT = 1000;
const BUILD_NAMES: Form[] = ['group', 'command', 'tool'];

/** The statements in an agent's message that a check passes now, in order. */
export function findClaims(message: string): Claim[] {
  const languages = LANGUAGES.filter(({ script }) => script.test(message));
  if (!languages.some(({ successCues }) => successCues.some((cue) => cue.test(message)))) return [];

  const statements = readStatements(message, languages);
  const assertions = place(statements, (statement) =>
    statement.assertions.filter((found) => !isTally(found, statement)),
  );
  const admissions = place(statements, (statement) => statement.admissions);
  // "All green: tests pass and lint is clean" says what it means by all.
  const named = assertions.filter(({ finding }) => finding.category !== 'any');

  const claims = named.length > 0 ? named : assertions;

  return claims.map((assertion) => {
    const { category, form, scope, count, subjects, tools, command } = assertion.finding;
    const disclosures = admissions.filter((admission) => bearsOn(admission, assertion, claims)).map(toDisclosure);
    const qualified = disclosures.some((disclosure) => overlaps(disclosure.subjects, subjects));
    const claim = { category, text: assertion.text, scope, qualified, count, subjects, tools, command, disclosures };
    return category === 'build' && BUILD_NAMES.includes(form) ? { ...claim, namesBuild: true } : claim;
  });
}

/** The distinct findings, in order. Of too many, the last: a report closes with its results. */
function place<Finding extends Assertion | Admission>(
  statements: Statement[],
  findingsOf: (statement: Statement) => Finding[],
): Placed<Finding>[] {
  const placed = new Map<string, Placed<Finding>>();
  const counts = new Map<string | undefined, number>();
  for (const [position, statement] of [...statements.entries()].reverse()) {
    for (const finding of findingsOf(statement).toReversed()) {
      const { category, subjects, start, end } = finding;
      const count = counts.get(category) ?? 0;
      if (count === MOST_FINDINGS) continue;
      const text = statement.line.slice(Math.max(start, end - LONGEST_TEXT), end).replaceAll('**', '');
      const key = [category, subjects, ...('tools' in finding ? [finding.tools, finding.command] : []), text].join(
        '\n',
      );
      if (placed.has(key)) continue;
      placed.set(key, { finding, text, position });
      counts.set(category, count + 1);
    }
  }
  return [...placed.values()].reverse();
}

/** "41 passed, 2 failed" reports a red run. */
function isTally({ category, count, scope, subjects }: Assertion, { admissions }: Statement): boolean {
  if (count === undefined || scope === 'all') return false;
  return admissions
    .slice(0, MOST_FINDINGS)
    .some(
      (admission) =>
        admission.problem === 'failed' &&
        admission.count !== undefined &&
        (admission.category ?? category) === category &&
        overlaps(admission.subjects, subjects),
    );
}

function bearsOn(admission: Placed<Admission>, claim: Placed<Assertion>, claims: Placed<Assertion>[]): boolean {
  const { category, isLoose, isPast } = admission.finding;
  const comesEarlier =
    admission.position < claim.position ||
    (admission.position === claim.position && admission.finding.end <= claim.finding.start);
  if (isPast && comesEarlier && claim.finding.scope !== 'some') return false;
  if (category) return category === claim.finding.category || claim.finding.category === 'any';
  if (isLoose) return admission.position === claim.position;
  // With no check named, it is about the nearest claim before it.
  const nearest = claims.findLast(({ position }) => position <= admission.position) ?? claims[0];
  return nearest?.position === claim.position;
}

function toDisclosure({ finding, text }: Placed<Admission>): Disclosure {
  const { problem, category, subjects, count } = finding;
  return { problem, text, category, subjects, count };
}

/** "Unit tests pass" is not qualified by a word about the e2e tests. */
function overlaps(admitted: string[], claimed: string[]): boolean {
  return admitted.length === 0 || claimed.length === 0 || admitted.some((subject) => claimed.includes(subject));
}
