import { compiledTests, compiles, lints, tests } from './shapes.js';
import type { Tool, ToolTable } from './types.js';

const MAVEN = {
  values: '-P --activate-profiles -s --settings -T --threads -rf --resume-from -l',
  filters: '-Dtest -Dit.test -Dgroups',
  packages: '-pl --projects',
  directory: '-f --file',
};
const SKIPS_TESTS = '-DskipTests -Dmaven.test.skip';

const MAVEN_GOALS: Tool[] = [
  compiledTests({
    ...MAVEN,
    name: 'mvn test',
    goals: 'test verify integration-test surefire:test',
    unless: SKIPS_TESTS,
  }),
  compiles({
    ...MAVEN,
    name: 'mvn package',
    goals: 'package install',
    unless: SKIPS_TESTS,
    implies: ['typecheck', 'test'],
  }),
  compiles({ ...MAVEN, name: 'mvn compile', goals: 'compile test-compile test verify package install' }),
  lints({
    ...MAVEN,
    name: 'mvn check',
    goals: 'checkstyle:check spotless:check pmd:check spotbugs:check ktlint:check fmt:check detekt:check',
  }),
];

const GRADLE = {
  values: '-x --exclude-task --console --warning-mode --max-workers -I --init-script --configuration --dependency',
  filters: '--tests',
  directory: '-p --project-dir',
  idle: '-m --dry-run help',
  endless: '-t --continuous',
};

const GRADLE_GOALS: Tool[] = [
  compiledTests({ ...GRADLE, name: 'gradle test', goals: 'integrationTest intTest', suite: 'integration' }),
  compiles({
    ...GRADLE,
    name: 'gradle assemble',
    goals: 'assemble* compile* bundle* classes testClasses jar *Jar buildPlugin installDist',
  }),
  compiledTests({ ...GRADLE, name: 'gradle test', goals: 'test *Test *Tests connectedCheck' }),
  compiledTests({
    ...GRADLE,
    name: 'gradle check',
    goals: 'check',
    unless: 'test',
    implies: ['build', 'typecheck', 'lint'],
  }),
  compiles({ ...GRADLE, name: 'gradle build', goals: 'build', unless: 'test check', implies: ['typecheck', 'test'] }),
  compiles({ ...GRADLE, name: 'gradle build', goals: 'build' }),
  lints({
    ...GRADLE,
    name: 'gradle lint',
    goals: 'lint* check detekt* checkstyle* pmd* spotbugs* ktlint*Check spotless*Check ktfmtCheck* checkFormat*',
  }),
];

export const JVM: ToolTable = {
  mvn: MAVEN_GOALS,
  mvnw: MAVEN_GOALS,
  mvnd: MAVEN_GOALS,
  gradle: GRADLE_GOALS,
  gradlew: GRADLE_GOALS,
  sbt: [
    compiledTests({ name: 'sbt test', goals: 'test */test testOnly* */testOnly* testQuick' }),
    compiles({ name: 'sbt compile', goals: 'compile */compile package assembly' }),
    lints({ name: 'scalafmt', goals: 'scalafmtCheck scalafmtCheckAll' }),
  ],
  mill: [
    compiledTests({ name: 'mill test', goals: 'test *.test' }),
    compiles({ name: 'mill compile', goals: 'compile *.compile' }),
  ],
  ant: [
    compiledTests({ name: 'ant test', goals: 'test junit' }),
    compiles({ name: 'ant', goals: 'compile build jar' }),
  ],
  'scala-cli': [compiledTests({ subcommand: ['test'] }), compiles({ subcommand: ['compile'] })],
  lein: [tests({ subcommand: ['test'] }), compiles({ subcommand: ['compile uberjar'], operands: 'ignored' })],
  javac: compiles({ values: '-d -cp -classpath --class-path -sourcepath --release -encoding' }),
  kotlinc: compiles({ values: '-d -cp -classpath' }),
  ktlint: lints({ writes: '-F --format' }),
  detekt: lints({ operands: 'ignored', writes: '--auto-correct' }),
  checkstyle: lints({ values: '-c -f -o' }),
  'clj-kondo': lints({ requires: '--lint' }),
};
