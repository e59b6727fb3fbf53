import { compiledTests, compiles, formats, lints } from './shapes.js';
import type { ToolTable } from './types.js';

const GO = {
  values: '-tags -o -p -mod -modfile -ldflags -gcflags -overlay -vettool',
  directory: '-C',
  operands: 'packages',
} as const;

const GO_TEST = {
  ...GO,
  values:
    `${GO.values} -count -timeout -parallel -cpu -coverprofile -covermode -coverpkg -cpuprofile -memprofile ` +
    '-bench -benchtime -fuzztime -shuffle -vet -exec',
  filters: '-run --run -test.run -skip -fuzz',
  idle: '-list -n',
  writes: '-update',
};

const GOFMT = formats('-l -d', { unless: '-w', values: '-local -r' });

export const GO_TOOLS: ToolTable = {
  go: [
    compiles({ ...GO_TEST, subcommand: ['test'], requires: '-c' }),
    compiledTests({ ...GO_TEST, subcommand: ['test'] }),
    compiles({ ...GO, subcommand: ['build'], idle: '-n' }),
    lints({ ...GO, subcommand: ['vet'], implies: ['build', 'typecheck'] }),
  ],
  gotestsum: compiledTests({
    ...GO_TEST,
    values: `${GO_TEST.values} -f --format --junitfile --jsonfile`,
    packages: '--packages',
    idle: 'tool',
  }),
  ginkgo: compiledTests({
    values: '--timeout --tags --procs',
    filters: '--focus --skip --label-filter --focus-file',
    operands: 'packages',
    idle: 'bootstrap generate version help labels outline unfocus build --dry-run',
    endless: 'watch',
  }),
  'golangci-lint': [
    lints({
      name: 'golangci-lint',
      subcommand: ['run'],
      values: '-c --config --timeout --build-tags --out-format -E --enable -D --disable -j --color',
      filters: '--new-from-rev --new-from-patch --new-from-merge-base --enable-only',
      operands: 'packages',
      writes: '--fix',
    }),
    formats('-d --diff', { subcommand: ['fmt'], values: '-c --config' }),
  ],
  staticcheck: lints({ values: '-checks -tags -f -go', operands: 'packages', idle: '-explain -list-checks' }),
  revive: lints({ values: '-config -formatter -exclude', operands: 'packages' }),
  golint: lints({ operands: 'packages' }),
  errcheck: lints({ values: '-exclude -tags', operands: 'packages' }),
  gosec: lints({ values: '-exclude -fmt -out -conf', operands: 'packages' }),
  gofmt: GOFMT,
  gofumpt: GOFMT,
  goimports: GOFMT,
};
