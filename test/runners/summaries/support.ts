import fs from 'node:fs';
import { classify } from '../../../src/runners/classify.js';
import { settleCheck } from '../../../src/runners/settle.js';
import { newStep } from '../../../src/runners/step.js';

const FIXTURES = new URL('fixtures/', import.meta.url);
const HEADING = /^#### (\S+), exit (\d+): (.*)\n/m;

/** Every run in the fixtures, by `tool/name`. */
export const RUNS = Object.fromEntries(
  ['recorded', 'written'].flatMap((folder) =>
    fs.readdirSync(new URL(folder, FIXTURES)).flatMap((file) => readRuns(folder, file)),
  ),
);

function readRuns(folder, file) {
  const [, ...fields] = fs.readFileSync(new URL(`${folder}/${file}`, FIXTURES), 'utf8').split(HEADING);
  const runs = [];
  while (fields.length > 0) {
    const [name, status, command, output] = fields.splice(0, 4);
    runs.push([`${file.replace('.txt', '')}/${name}`, { command, status: Number(status), output }]);
  }
  return runs;
}

export function checkOf(command, context = {}) {
  return classify(command.split(' '), context);
}

export function step(runner, category, details = {}) {
  return newStep(runner, '/app', { categories: [category], ...details });
}

export function composite(steps, details = {}) {
  const categories = steps.flatMap((each) => each.categories);
  return { command: 'npm run ci', categories, steps, hasOtherWork: false, ...details };
}

export function settle(check, ending) {
  return settleCheck(check, { output: '', interrupted: false, trustOutput: false, ...ending });
}

export function outcomes(check, ending) {
  return settle(check, ending).map(({ outcome }) => outcome);
}

export function tail(output, lines) {
  return output.trimEnd().split('\n').slice(-lines).join('\n');
}
