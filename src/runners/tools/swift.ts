import { compiledTests, compiles, formats, lints, tests, types } from './shapes.js';
import type { ToolTable } from './types.js';

const SWIFT = {
  values: '-c --configuration -Xswiftc -Xcc -Xlinker --scratch-path --build-path --arch --xunit-output',
  packages: '--target --product',
  directory: '--package-path',
};

const XCODE = {
  values:
    '-project -workspace -scheme -target -configuration -destination -sdk -arch -derivedDataPath -resultBundlePath ' +
    '-testPlan -archivePath -skip-testing',
  filters: '-only-testing',
  idle: '-list -version -showsdks -showBuildSettings -showdestinations -resolvePackageDependencies -exportArchive',
};

const SWIFTC = { values: '-o -sdk -target -module-name' };

export const SWIFT_TOOLS: ToolTable = {
  swift: [
    compiledTests({ ...SWIFT, subcommand: ['test'], filters: '--filter --skip', idle: 'list -l --list-tests' }),
    compiles({ ...SWIFT, subcommand: ['build'], idle: '--show-bin-path' }),
    lints({ subcommand: ['format', 'lint'], values: '--configuration' }),
  ],
  xcodebuild: [
    compiledTests({ ...XCODE, name: 'xcodebuild test', goals: 'test' }),
    tests({ ...XCODE, name: 'xcodebuild test', goals: 'test-without-building' }),
    compiles({ ...XCODE, name: 'xcodebuild', goals: 'build build-for-testing archive' }),
    compiles({ ...XCODE, requires: '-scheme -target', idle: `${XCODE.idle} clean`, operands: 'ignored' }),
  ],
  swiftc: [
    lints({ ...SWIFTC, requires: '-parse' }),
    types({ ...SWIFTC, requires: '-typecheck', implies: ['build'] }),
    compiles(SWIFTC),
  ],
  tuist: [
    compiledTests({ subcommand: ['test'], operands: 'ignored', filters: '--test-targets' }),
    compiles({ subcommand: ['build'], operands: 'ignored' }),
  ],
  plutil: lints({ requires: '-lint' }),
  swiftlint: [
    lints({ name: 'swiftlint', subcommand: ['lint'], values: '--config --reporter', writes: '--fix' }),
    lints({ values: '--config --reporter', idle: 'version rules docs reporters', writes: '--fix --autocorrect' }),
  ],
  swiftformat: formats('--lint', { values: '--config --swiftversion' }),
  'swift-format': lints({ subcommand: ['lint'], values: '--configuration', formatter: true }),
};
