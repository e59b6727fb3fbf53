import type { Language } from '../vocabulary.js';

const TOOLS = {
  testTool: `vitest, jest, mocha, jasmine, karma, ava, playwright, cypress, pytest, unittest, tox, nox, nextest,
      gotestsum, ginkgo, junit, testng, surefire, scalatest, kotest, xunit, nunit, mstest, rspec, minitest, cucumber,
      phpunit, pest, behat, exunit, xctest, ctest, gtest, googletest, bats, testthat`,
  typecheckTool: `tsc, tsgo, vue-tsc, svelte-check, svelte check, astro check, mypy, pyright, basedpyright, pyre,
      pyrefly, ty, sorbet, srb, steep, dialyzer, phpstan, psalm, cargo check, deno check`,
  lintTool: `eslint, biome, oxlint, stylelint, prettier, markdownlint, ruff, flake8, pylint, isort, bandit, clippy,
      rustfmt, golangci-lint, golangci, staticcheck, vet, gofmt, gofumpt, checkstyle, spotless, spotbugs, pmd, ktlint,
      detekt, scalafmt, rubocop, standardrb, phpcs, pint, credo, swiftlint, clang-tidy, clang-format, cppcheck,
      shellcheck, shfmt, hadolint, actionlint, yamllint, tflint, flutter analyze, dart analyze`,
  buildTool: 'xcodebuild, msbuild, webpack, esbuild, rollup, tsup, javac, cmake, ninja',
};

/** Marks and the names of tools, which are the same in every language. */
export const COMMON: Language = {
  script: /./,
  successCues: [/[✅✓✔☑]|🟢|\[[xX]\]/, /\b(\d{1,6})\/\1\b/],
  troubleCues: [/[❌✗✘⏳]|🔴/],
  get topicCue() {
    return new RegExp(`\\b(?:${Object.values(TOOLS).join(', ').replace(/,\s+/g, '|')})\\b`, 'i');
  },
  terms: {
    ...TOOLS,
    tick: '✅, ✓, ✔, ☑, 🟢',
    tickedBox: '[x]',
    cross: '❌, ✗, ✘, 🔴',
    running: '⏳',
    emptyBox: '[ ], ☐, ⬜',
    and: '&, &&, +, /, 、, ·',
    colon: ':, ：, |, →, ->, =>, ⇒, =',
    dash: '—, ——, –, -, --',
    break: ';, ；',
    stop: '., 。, !, ！, ～, ~, …',
    question: '?, ？',
    open: '(, （',
    close: '), ）',
  },
};
