import { readFileSync } from 'node:fs';

export const PLACE = { cwd: '/home/dev/work/app', home: '/home/dev' };

/**
 * Reads a fixture: one command a line under `## heading` lines, with ⏎ for a line break inside a command.
 * The commands are only ever text for the classifier. Never run one.
 */
export function readCases(name: string): [heading: string, command: string][] {
  const text = readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), 'utf8');
  return text
    .split(/^## /m)
    .slice(1)
    .flatMap((section) => {
      const [heading, ...lines] = section.split('\n').filter(Boolean);
      return lines.map((line) => [heading, line.replaceAll('⏎', '\n')]);
    });
}
