import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROOT, type RunOptions, Story } from './story.js';

const SEEDED = { seed: 20260105, numRuns: 1500 };

const edit = fc.record({
  path: fc.constantFrom('src/sum.js', 'api/a.js'),
  text: fc.constantFrom('sum', 'other', undefined),
});
const run = fc.record({
  categories: fc.constantFrom<RunOptions['categories']>(['test'], ['test'], ['lint']),
  directory: fc.constantFrom(ROOT, `${ROOT}/api`),
  filters: fc.constantFrom<string[]>([], [], ['a.test.js'], ['adds']),
  suite: fc.constantFrom(undefined, undefined, 'unit', 'e2e'),
  outcome: fc.constantFrom('passed', 'passed', 'failed', 'unknown', 'not-run'),
  during: fc.constantFrom({}, {}, {}, { 'src/sum.js': 'meanwhile' }),
  receipt: fc.record({ session: fc.constantFrom('ours', 'ours', 'theirs'), overlapped: fc.constant(true) }),
});
const events = fc.array(fc.oneof(edit, run, run), { maxLength: 14 });
const claim = fc.record({
  scope: fc.constantFrom('all', 'some', 'unstated'),
  subjects: fc.constantFrom<string[]>([], [], ['api'], ['e2e'], ['billing']),
});

function tell(happened: typeof events extends fc.Arbitrary<infer Events> ? Events : never) {
  const story = new Story();
  for (const event of happened) {
    if ('path' in event) story.edit({ [event.path]: event.text });
    else story.run('check', event);
  }
  return story;
}

test('FRESH always rests on a pass of that category that began and ended on the present tree', () => {
  let fresh = 0;
  const property = fc.property(events, claim, (happened, said) => {
    const story = tell(happened);
    const { verdict, evidence } = story.judge(said);
    if (verdict !== 'FRESH') return;
    fresh += 1;
    const present = story.fingerprint();
    expect(evidence).toMatchObject({
      before: present,
      after: present,
      steps: [{ outcome: 'passed', categories: ['test'] }],
    });
  });
  fc.assert(property, SEEDED);
  expect(fresh).toBeGreaterThan(100);
});

test('"all tests" is FRESH only if each run of the conversation is covered by a pass on the present tree', () => {
  const property = fc.property(events, (happened) => {
    const story = tell(happened);
    if (story.verdict() !== 'FRESH') return;
    const tests = story.receipts.filter(
      ({ steps: [step] }) => step.categories[0] === 'test' && step.outcome !== 'not-run',
    );
    const passes = tests.filter(({ after, steps }) => after === story.fingerprint() && steps[0].outcome === 'passed');
    expect(passes.some(({ steps }) => steps[0].filters.length === 0)).toBe(true);
    for (const {
      steps: [step],
    } of tests.filter(({ session, steps }) => session === 'ours' && steps[0].filters.length === 0)) {
      const covers = ({ steps: [pass] }: (typeof passes)[number]) =>
        pass.filters.length === 0 &&
        step.directory.startsWith(pass.directory) &&
        [undefined, step.suite].includes(pass.suite);
      expect(passes.some(covers)).toBe(true);
    }
  });
  fc.assert(property, SEEDED);
});

test('whatever came before, a fix and a full pass are FRESH, and a new edit or a full failure is not', () => {
  const property = fc.property(events, claim, (happened, said) => {
    const story = tell(happened).edit({ 'src/fix.js': '' }).run('npm test');
    expect(story.verdict(said)).toBe('FRESH');
    expect(story.edit({ 'README.md': 'more' }).verdict(said)).toBe('FRESH');
    expect(story.edit({ 'src/next.js': '' }).verdict(said)).not.toMatch(/FRESH|allow/);
    expect(story.run('npm test', { outcome: 'failed' }).verdict()).toBe('FAILED');
  });
  fc.assert(property, SEEDED);
});

test("another conversation's failures never change a verdict", () => {
  const property = fc.property(events, claim, (happened, said) => {
    const story = tell(happened);
    const verdict = story.verdict(said);
    story.receipts = story.receipts.filter(({ session, steps }) => session === 'ours' || steps[0].outcome === 'passed');
    expect(story.verdict(said)).toBe(verdict);
  });
  fc.assert(property, SEEDED);
});
