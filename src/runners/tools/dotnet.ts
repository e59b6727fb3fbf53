import { compiledTests, compiles, formats, tests } from './shapes.js';
import type { ToolTable } from './types.js';

const DOTNET = {
  values:
    '-c --configuration -f --framework -r --runtime -v --verbosity -o --output -l --logger -s --settings ' +
    '--collect --results-directory --blame-hang-timeout -a --arch --os --severity --solution',
  packages: '--project',
  operands: 'packages',
} as const;

const DOTNET_TEST = { ...DOTNET, subcommand: ['test'], filters: '--filter', idle: '-t --list-tests' };
const MSBUILD = compiles({ operands: 'ignored' });

export const DOTNET_TOOLS: ToolTable = {
  dotnet: [
    tests({ ...DOTNET_TEST, requires: '--no-build' }),
    compiledTests(DOTNET_TEST),
    tests({ subcommand: ['vstest'], operands: 'ignored', filters: '--Tests --TestCaseFilter' }),
    compiles({ ...DOTNET, subcommand: ['build publish pack msbuild'] }),
    formats('--verify-no-changes', { subcommand: ['format'], operands: 'ignored', filters: '--include' }),
    formats('--check', { subcommand: ['csharpier fantomas'] }),
  ],
  msbuild: MSBUILD,
  'vstest.console': tests({ operands: 'ignored' }),
};
