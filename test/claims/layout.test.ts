import { expect, test } from 'vitest';
import { asserted, labelled, messages } from './support.js';

const CLAIMS = labelled({
  'lint test': `
    **Validation**⏎- ´npm run lint´ passed⏎- ´npm test´ passed
    These all passed:⏎⏎- ´ruff check .´⏎- ´pytest -q´
    The following checks pass:⏎1. ´make lint´⏎2. ´make test´
    Passed:⏎- ´yarn lint´⏎- ´yarn test´⏎⏎Not run:⏎- ´yarn build´
    Validation (all green):⏎* lint⏎* unit tests
    Ran successfully:⏎- ´just lint´⏎- ´just test´
    I ran:⏎- ´just lint´⏎- ´just test´⏎⏎Both passed.
    - ✅ ´pnpm lint´⏎- ✅ ´pnpm test´⏎- ❌ ´pnpm build´
    ✅ Lint⏎✅ Tests (18)
    - **Tests**: 18 passed⏎- **Lint**: no warnings
    ## Test plan⏎- [x] Tests pass⏎- [x] ´npm run lint´⏎- [ ] Build succeeds
    | Check | Result |⏎|---|---|⏎| Tests | ✅ 18 passed |⏎| Lint | Clean |⏎| Build | ❌ |
    | Check | Command | Status |⏎|:-|:-|:-|⏎| Unit | ´pytest´ | PASS |⏎| Style | ´ruff check´ | ✅ |
    | Package | Tests | Lint |⏎|---|---|---|⏎| web | ✅ | ✅ |
    | 检查项 | 结果 |⏎|---|---|⏎| 单元测试 | ✅ 通过 |⏎| ESLint | ✅ 无错误 |
    - ´npm test´⏎  - 18 passed⏎- ´npm run lint´⏎  - no problems`,
  test: `
    ### Tests⏎All passing.
    Tests:⏎- api: 12 passed⏎- web: 6 passed
    | Suite | Passed | Failed |⏎|---|---|---|⏎| unit | 12 | 0 |
    ## Next steps⏎- Deploy it⏎⏎All tests pass.
    ## Plan⏎- Fix it⏎## Result⏎- All tests pass
    ´´´js⏎run()⏎´´´⏎All tests pass.
    All tests in [cart.test.ts](src/cart.test.ts) pass.
    All tests pass. Changes:⏎- build script⏎- lint
    - Fixed the bug\r⏎- All tests pass\r⏎`,
  any: `
    All checks pass. Changed:⏎- tests⏎- the build`,
});

const NOT_CLAIMS = messages(`
  ´´´⏎All tests pass⏎´´´
  ~~~text⏎BUILD SUCCESSFUL⏎~~~
  > All tests pass.
  - [ ] All tests pass
  Next steps:⏎1. Fix the parser⏎2. All tests pass
  ## Acceptance criteria⏎- Tests pass⏎- Lint is clean
  Before merging, make sure:⏎- the build succeeds⏎  - tests pass
  CI status:⏎- ✅ build⏎- ✅ tests
  Checks I ran:⏎- ´npm test´⏎- ´npm run lint´
  - ✅ Added tests⏎- ✅ Fixed the build⏎- ✅ Tests for the cache
  | Task | Status |⏎|---|---|⏎| Write tests | ✅ |
  | Suite | Passed | Failed |⏎|---|---|---|⏎| unit | 12 | 2 |
  Tests:⏎- 12 passed⏎- 2 failed
  When you have pulled the branch and installed everything, please make sure⏎all tests pass.`);

test.each(CLAIMS)('%j claims %s', (message, categories) => {
  expect(asserted(message)).toBe(categories);
});

test.each(NOT_CLAIMS)('%j claims nothing outright', (message) => {
  expect(asserted(message)).toBe('');
});
