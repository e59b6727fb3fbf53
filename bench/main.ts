// npm run bench [-- part...]: each figure is a ratio of times taken in this one run.
import { commands } from './commands.js';
import { conversation } from './conversation.js';
import { history } from './history.js';
import { hooks } from './hooks.js';
import { library } from './library.js';
import type { Row } from './measure.js';
import { output } from './output.js';
import { store } from './store.js';
import { verdict } from './verdict.js';

const PARTS: Record<string, () => Row[]> = { conversation, hooks, verdict, output, store, library, commands, history };

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
for (const name of wanted) {
  const part = PARTS[name];
  if (!part) throw new Error(`there is no part "${name}"; the parts are ${Object.keys(PARTS).join(', ')}`);
  for (const { what, ratio, unit, goal } of part()) {
    const isMet = goal === undefined || ratio <= goal;
    if (!isMet) process.exitCode = 1;
    const standing = goal === undefined ? '' : ` (goal ${goal}${isMet ? '' : ': MISSED'})`;
    console.log(`${what.padEnd(42)}${ratio.toFixed(2).padStart(6)} ${unit}${standing}`);
  }
}
