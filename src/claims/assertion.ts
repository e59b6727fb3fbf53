import { type Assertion, type Reading, spanOf } from './context.js';
import { explains, type Joint, type Phrase } from './phrases.js';
import type { Success } from './result.js';
import { merged, narrowed, type Subject } from './subject.js';

/** Records a success that nothing hedges, for the checks that it names or points to. */
export function assert(success: Success, { joint, tokens }: Phrase, reading: Reading): void {
  if (success.subjects.length === 0 && reading.latest.length > 0 && joint !== 'break') {
    addCount(reading.latest, success.count);
    return;
  }
  const { start, end } = spanOf(tokens);
  const subjects = success.subjects.some(isNamed)
    ? withList(success, joint, reading)
    : implied(success, start, reading);
  // Each check of a list is quoted with the whole list, to which its verb belongs.
  const listStart = Math.min(start, ...subjects.map((subject) => subject.start));
  const assertions = subjects.map((subject): Assertion => {
    const scope = success.isTotal && subject.scope === 'unstated' ? 'all' : subject.scope;
    return { ...narrowed({ ...subject, scope }, reading.label), start: listStart, end };
  });
  addCount(assertions, success.count);
  reading.findings.assertions.push(...assertions);

  // "All checks pass: lint, tests" and "it passes lint and tests" go on to name more.
  const isGeneral =
    subjects.length > 0 ? subjects.every(({ category }) => category === 'any') : reading.verb !== 'other';
  const covers = success.result.role !== 'tick' && (isGeneral || success.takesObjects);
  const cover = covers ? 'success' : undefined;
  const topic = subjects.map((subject) => ({ ...subject, hasResult: true }));
  Object.assign(reading, { topic, verb: 'none', isListOpen: false, cover, latest: assertions });
}

/** A number belongs to a claim only where one set of tests is meant, and not its files or suites. */
export function addCount(assertions: Assertion[], count: number | undefined, isOfTests = false): void {
  const [only, ...others] = assertions.filter(({ category }) => category === 'test');
  if (only && others.length === 0 && (isOfTests || only.form !== 'group')) only.count ??= count;
}

function isNamed({ category, command }: Subject): boolean {
  return category !== 'any' || command !== undefined;
}

/** "Lint, types and *tests pass*", or "`npm test`: *41 tests pass*". */
function withList({ subjects, result }: Success, joint: Joint, { topic, verb, isListOpen }: Reading): Subject[] {
  // "Ran lint and the tests successfully" is one list, and "ran lint and the tests pass" is not.
  const listVerb = result.role === 'well' && verb === 'run' ? 'none' : verb;
  if (explains(joint) || joint === 'start' || listVerb === 'run') {
    // "The web tests pass. All tests pass." is two claims, the second no narrower for the first.
    const isNewClaim = joint === 'start' && topic[0]?.hasResult && subjects.every(({ count }) => count === undefined);
    const heading = topic.length === 1 && verb !== 'action' && !isNewClaim ? topic[0] : undefined;
    return subjects.map((subject) => merged(heading, subject));
  }
  if (!isListOpen || listVerb !== 'none') return subjects;

  // "Unit and integration tests" is one subject.
  const list = [...subjects];
  for (const item of topic.toReversed().filter(isNamed)) {
    const [first] = list;
    if (item.form === 'kind' && first?.category === 'test') list[0] = merged(item, first);
    else list.unshift(item);
  }
  return list;
}

/** For "all passing", "41 passed", "clean" and "all checks pass". */
function implied(success: Success, start: number, { topic, verb, isListOpen }: Reading): Subject[] {
  const { result, isTotal, refersBack, count, subjects } = success;
  const isPass = result.role === 'pass';
  const named = topic.filter(isNamed);

  if (subjects.length > 0) {
    if (isListOpen && verb !== 'action' && named.length > 0) return named;
    const isPlainSuccess = result.role === 'clean' && result.value === undefined;
    return subjects.filter(({ form }) => isPass || (isPlainSuccess && form !== 'single'));
  }
  if (verb === 'action') {
    // "Added 3 tests, all passing" is about those three, and "added 3 tests (387 pass)" is not.
    const isAboutThem = isPass && named.length > 0 && (count === undefined || count === named[0]?.count);
    if (isAboutThem) return named.map((subject) => ({ ...subject, scope: 'some' }));
  } else if (named.length > 0 && (isListOpen || result.role !== 'tick' || count !== undefined)) {
    return named.filter(({ form }) => isPass || form !== 'named');
  }
  if (!isPass && (result.form !== 'total' || verb === 'action')) return [];
  const unnamed: Subject = { category: 'any', form: 'plural', scope: 'unstated', subjects: [], tools: [], start };
  if (count !== undefined && !refersBack && (verb !== 'other' || !isTotal)) return [{ ...unnamed, category: 'test' }];
  return isTotal && verb !== 'other' ? [unnamed] : [];
}
