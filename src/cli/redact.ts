import { existsSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { basename } from 'node:path';
import type { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { stalegreenHome } from '../config/home.js';
import { lastClaimant, readStops } from '../conversation/stops.js';
import { anonymise, type Identity } from '../history/anonymise.js';
import { indexedIds, readReceipts } from '../receipts/store.js';
import { oneLine, plural } from '../text/plain.js';
import { authorName } from '../tree/author.js';
import { findWorkTree } from '../tree/git-layout.js';
import { UserError } from './errors.js';
import { findSession } from './sessions.js';
import { printJson, printWrapped, toJson } from './terminal.js';

interface Options {
  session?: string;
  out?: string;
}

export function register(program: Command): void {
  program
    .command('redact')
    .description("a conversation's receipts, claims and verdicts without secrets or names, to report a wrong block")
    .option('--session <id>', 'the conversation whose id starts with this (default: the last to claim something here)')
    .option('--out <file>', 'write to a new file')
    .action(redact);
}

function redact({ session: wanted, out }: Options): void {
  const home = stalegreenHome();
  const session = wanted ? findSession(home, wanted) : lastSession(home);
  const stops = readStops({ home, session });
  const cited = stops.flatMap(({ judgements }) => judgements.flatMap(({ receipt }) => receipt ?? []));
  const receipts = readReceipts(home, [...indexedIds(home, ['session', session]), ...cited]);
  const workTrees = [...new Set([...stops, ...receipts].map(({ workTree }) => workTree))];
  const setup = { stalegreen: manifest.version, node: process.version, platform: process.platform };
  const report = anonymise({ ...setup, stops, receipts }, identityIn(workTrees));
  if (out === undefined) {
    printJson(report);
    return;
  }
  if (existsSync(out)) throw new UserError(`${out} already exists: name a new file`);
  writeFileSync(out, `${toJson(report)}\n`, { flag: 'wx' });
  const contents = `${plural(stops.length, 'judged turn')} and ${plural(receipts.length, 'receipt')}`;
  printWrapped(`Wrote ${contents} to ${oneLine(out)}. File and test names remain: read it before you share it.`);
}

function lastSession(home: string): string {
  const last = lastClaimant(home, findWorkTree(process.cwd()));
  if (!last) throw new UserError('no conversation has claimed anything in this work tree: name one with --session');
  return last.session;
}

function identityIn(workTrees: string[]): Identity {
  const { USER = '', USERNAME = '' } = process.env;
  const author = authorName(findWorkTree(process.cwd())) ?? '';
  return {
    folders: [[homedir(), '~'], ...workTrees.map((root, index): [string, string] => [root, `/project-${index + 1}`])],
    names: [author, ...author.split(' '), USER, USERNAME, basename(homedir()), hostname()],
  };
}
