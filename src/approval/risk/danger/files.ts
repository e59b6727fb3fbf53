import { byName, hasFlag, parseOptions, valuesOf } from '../options.js';
import { resolvePath } from '../paths.js';
import { parseSearch } from '../trace/find.js';
import type { Call, Surroundings } from '../types.js';
import { writtenBy } from '../writes.js';
import { CORE_FOLDERS, isVitalFile, type Protected, protectedAt } from './protected.js';

export type Rule = (call: Call, surroundings: Surroundings) => string | undefined;

const DISK_NAMES = 'sd hd vd xvd nvme mmcblk md dm- loop nbd mtd disk rdisk mapper/ ada da[0-9] root$ k?mem$ port$';
const DISK = new RegExp(`^/dev/(?:${DISK_NAMES.replaceAll(' ', '|')})`);

/** Folders on which far more depends than one project or tool. */
const SHARED: Protected['kind'][] = ['system', 'home'];

export const FILE_RULES = byName<Rule>({
  'rm grm srm unlink': (call, surroundings) => {
    const options = parseOptions(call.args);
    if (hasFlag(options, '--help --version')) return undefined;
    return deletion(options.operands, call, surroundings, hasFlag(options, '-r -R --recursive'));
  },
  'rimraf trash trash-put': (call, surroundings) =>
    deletion(parseOptions(call.args).operands, call, surroundings, true),
  'shred truncate': (call, surroundings) =>
    deletion(parseOptions(call.args, '-n -s').operands, call, surroundings, false),
  find: (call, surroundings) => {
    const { expression, found } = parseSearch(call.args);
    return expression.includes('-delete') ? deletion(found, call, surroundings, true) : undefined;
  },
  rsync: (call, surroundings) => {
    const options = parseOptions(call.args, '-e -f --exclude --include --filter --exclude-from');
    const deletes = options.flags.some(({ name }) => name.startsWith('--del'));
    if (!deletes || hasFlag(options, '-n --dry-run')) return undefined;
    // Without a slash at its end, a source is mirrored into a folder of its own name.
    const mirrorsContents = options.operands.slice(0, -1).some((source) => /\/\.?$|^\.$/.test(source));
    const targets = mirrorsContents ? options.operands.slice(-1).map((target) => `${target}/*`) : [];
    return deletion(targets, call, surroundings, true);
  },
  mv: (call, surroundings) => {
    const options = parseOptions(call.args, '-t -S --target-directory');
    const hasTarget = valuesOf(options, '-t --target-directory').length > 0;
    const sources = hasTarget ? options.operands : options.operands.slice(0, -1);
    const discards = options.operands.at(-1) === '/dev/null';
    const lost = protectedAmong(sources, call, surroundings, true).find(
      ({ kind }) => discards || SHARED.includes(kind) || kind === 'system-part',
    );
    return lost && `moves away ${lost.description}`;
  },
  'chmod chown chgrp chattr chflags setfacl': (call, surroundings) => {
    const options = parseOptions(call.args);
    const recursive = hasFlag(options, '-R --recursive');
    // The first operand is the mode or owner, unless that looked like a flag or comes from a reference file.
    const targets = options.operands.filter((operand, index) => index > 0 || operand.includes('/'));
    const changed = protectedAmong(targets, call, surroundings, recursive).find(({ kind }) => SHARED.includes(kind));
    if (changed) return `changes the owner or permissions of ${changed.description}`;
    const paths = targets.map((target) => resolvePath(call.directory, target));
    const vital = paths.find((path) => CORE_FOLDERS.includes(path) || isVitalFile(path, surroundings.home));
    return vital && `changes the owner or permissions of ${vital}`;
  },
});

/** For any program: what its redirects and its known output arguments overwrite. */
export const overwriteRule: Rule = (call, { home }) => {
  const appendsToAll = call.program === 'tee' && hasFlag(parseOptions(call.args), '-a --append');
  const appendsTo = (path: string) =>
    appendsToAll || call.appendedFiles.some((file) => resolvePath(call.directory, file) === path);
  for (const path of writtenBy(call)) {
    if (isDisk(path)) return `writes to the device ${path}`;
    if (path === '/proc/sysrq-trigger') return 'sends the kernel an emergency request';
    if (isVitalFile(path, home) && !appendsTo(path)) return `overwrites ${path}`;
  }
  return undefined;
};

function isDisk(path: string): boolean {
  return DISK.test(path);
}

function deletion(targets: string[], call: Call, surroundings: Surroundings, recursive: boolean): string | undefined {
  const [lost] = protectedAmong(targets, call, surroundings, recursive);
  return lost && `deletes ${lost.description}`;
}

function protectedAmong(
  targets: string[],
  { directory }: Call,
  surroundings: Surroundings,
  recursive: boolean,
): Protected[] {
  return targets.flatMap((target) => (target && protectedAt(target, directory, surroundings, recursive)) || []);
}
