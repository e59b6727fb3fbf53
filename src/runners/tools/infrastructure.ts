import { builds, formats, lints, tests } from './shapes.js';
import type { Tool, ToolTable } from './types.js';

const SYNTAX_CHECK = lints({ requires: '-n', unless: '-c' });
const MARKDOWNLINT = lints({ values: '-c --config -i --ignore --disable', writes: '-f --fix', readsProse: true });

const TERRAFORM: Tool[] = [
  lints({ subcommand: ['validate'], directory: '-chdir' }),
  formats('-check --check', { subcommand: ['fmt'], directory: '-chdir' }),
  tests({ subcommand: ['test'], directory: '-chdir', filters: '-filter' }),
];

const IMAGE = { operands: 'ignored', values: '-f --file -p --project-name --profile --env-file --context' } as const;
const CONTAINERS: Tool[] = [
  builds({ ...IMAGE, subcommand: ['build'] }),
  builds({ ...IMAGE, subcommand: ['buildx compose', 'build'] }),
];

/** Shell, configuration, infrastructure and prose. */
export const INFRASTRUCTURE: ToolTable = {
  shellcheck: lints({ values: '-s --shell -e --exclude -f --format -S --severity -P --source-path -o', idle: '-V' }),
  shfmt: formats('-d --diff -l --list', { values: '-i --indent -ln', unless: '-w --write' }),
  sh: { ...SYNTAX_CHECK, name: 'sh -n' },
  bash: { ...SYNTAX_CHECK, name: 'bash -n' },
  zsh: { ...SYNTAX_CHECK, name: 'zsh -n' },
  bats: tests({ values: '-F --formatter -j --jobs', filters: '-f --filter --filter-tags', idle: '-c --count -v' }),
  shellspec: tests({ values: '-s --shell -f --format', filters: '-E --example -T --tag', idle: '--init' }),
  prove: tests({ values: '-I -j' }),
  busted: tests({ values: '-o --output', filters: '--filter -t --tags', idle: '--list' }),
  luacheck: lints({ values: '--config --globals' }),
  stylua: formats('--check -c'),

  actionlint: lints({ values: '-config-file -format -ignore -shellcheck' }),
  zizmor: lints({ values: '--format --persona --min-severity -c --config', writes: '--fix' }),
  hadolint: lints({ values: '-c --config --ignore -f --format' }),
  yamllint: lints({ values: '-c -d -f --format' }),
  'ansible-lint': lints({ values: '-c -x --profile', writes: '--fix' }),
  'cfn-lint': lints({ values: '-r --region' }),
  terraform: TERRAFORM,
  tofu: TERRAFORM,
  tflint: lints({ values: '-c --config', directory: '--chdir', idle: '--init', writes: '--fix' }),
  checkov: lints({ operands: 'ignored' }),
  kubeconform: lints({ values: '-schema-location -kubernetes-version' }),
  helm: [lints({ subcommand: ['lint'], values: '-f --values --set' }), tests({ subcommand: ['unittest'] })],
  buf: [lints({ subcommand: ['lint'] }), builds({ subcommand: ['build'] })],
  sqlfluff: lints({ subcommand: ['lint'], values: '-d --dialect --config' }),
  dbt: tests({ subcommand: ['test'], filters: '-s --select', operands: 'ignored' }),
  maestro: tests({ subcommand: ['test'], suite: 'e2e' }),
  taplo: [lints({ subcommand: ['lint check'] }), formats('--check', { subcommand: ['fmt format'] })],
  semgrep: lints({ values: '-c --config', operands: 'ignored', idle: 'login logout' }),
  docker: CONTAINERS,
  podman: CONTAINERS,
  nix: [
    builds({ subcommand: ['build'], operands: 'ignored' }),
    tests({ subcommand: ['flake', 'check'], operands: 'ignored' }),
  ],

  markdownlint: MARKDOWNLINT,
  'markdownlint-cli': MARKDOWNLINT,
  'markdownlint-cli2': MARKDOWNLINT,
  vale: lints({ values: '--config', idle: 'sync ls-config', readsProse: true }),
  codespell: lints({ values: '-L -S --skip -I', writes: '-w --write-changes', readsProse: true }),
  cspell: lints({ values: '-c --config', idle: 'trace init', readsProse: true }),
  typos: lints({ values: '-c --config', writes: '-w --write-changes', readsProse: true }),
  mdbook: builds({ subcommand: ['build'], operands: 'ignored', readsProse: true }),
  hugo: builds({
    operands: 'ignored',
    idle: 'new version env mod config list',
    endless: 'server serve -w',
    readsProse: true,
  }),
};
