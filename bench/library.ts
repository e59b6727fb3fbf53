import { type Row, race } from './measure.js';
import { inWorld } from './world.js';

const MEGABYTE = 1e6;
const LIBRARY = new URL('../dist/index.js', import.meta.url).href;

const REPORT = `I rewrote the parser so that it keeps comments, and added cases for nested lists.
- \`npm test\` passed (41 tests)
- lint is clean, but the e2e suite was not run
| check | result |\n| build | ✅ |\n修改完成，所有测试均已通过。\n`;
const PROSE = 'Handler 1 does not read the file, and passes its name on. Its 2 tests pass. Then I moved step 3 up. ';
const SOURCE = 'const total = items.map((item) => item.price).reduce(add, 0); // $HOME\n';

const fill = (text: string, length: number): string => text.repeat(Math.ceil(length / text.length));
/** No two lines alike. */
const vary = (text: string, length: number): string => {
  let count = 0;
  return fill(text, length).replace(/\d+/g, () => String(++count));
};
const heredoc = (length: number): string => `cat > a.js <<'END'\n${fill(SOURCE, length)}END\nnpm test | tail`;

const CASES: [name: string, input: string, make: (length: number) => string, goal?: number][] = [
  ['findClaims', 'report', (length) => vary(REPORT, length), 5],
  ['findClaims', 'paragraph', (length) => vary(PROSE, length), 5],
  ['findChecks', 'heredoc', heredoc, 5],
  ['findChecks', 'script', (length) => vary('cp a1 b && npm test -- t1 | tail -3\n', length)],
  ['assessCommand', 'heredoc', heredoc],
];

/** Each call is the first in a process of its own, and the time to load the library counts. */
export function library(): Row[] {
  return inWorld(1, (world) =>
    CASES.flatMap(([name, input, make, goal]) => {
      const timed = (length: number) => {
        const text = make(length);
        const program = `const text = fs.readFileSync(0, 'utf8'), started = performance.now();
          import('${LIBRARY}').then((library) => {
            library.${name}(text, { cwd: '.' });
            console.log(performance.now() - started);
          })`;
        return (): number => Number(world.exec(process.execPath, ['-e', program], text));
      };
      const times = race(7, {
        node: world.startNode,
        small: timed(1),
        large: timed(MEGABYTE),
        double: timed(2 * MEGABYTE),
      });
      return [
        { what: `${name}, a short ${input}`, ratio: times.small / times.node, unit: 'Node starts' },
        { what: `${name}, a 1 MB ${input}`, ratio: times.large / times.node, unit: 'Node starts', goal },
        { what: `${name}, 2 MB`, ratio: times.double / times.large, unit: 'times 1 MB', goal: 2.2 },
      ];
    }),
  );
}
