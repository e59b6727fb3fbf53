import { byName, hasFlag, names, parseOptions } from '../options.js';
import { resolvePath } from '../paths.js';
import type { Call } from '../types.js';
import { isKnown } from '../unknown.js';
import type { Rule } from './files.js';

const STOPS = 'stops or restarts the machine';
const ERASES = 'formats or erases a disk';

const POWER_VERBS = 'poweroff reboot halt kexec soft-reboot emergency rescue suspend hibernate';
const DISKUTIL_VERBS = `erasedisk erasevolume reformat zerodisk randomdisk secureerase partitiondisk deletecontainer
  deletevolume`;
const LISTING_FLAGS = '-l --list -p --print -d --dump -J --json -V --verify --version --help -h';

export const SYSTEM_RULES = byName<Rule>({
  'shutdown reboot halt poweroff': ({ args }) =>
    hasFlag(parseOptions(args), '-c -k -w --help --show') ? undefined : STOPS,
  'init telinit': withWord('0 1 6', STOPS),
  'systemctl loginctl launchctl': ({ args }) => {
    const [verb = '', unit = ''] = parseOptions(args).operands;
    const action = verb === 'start' || verb === 'isolate' ? unit.replace(/\.target$/, '') : verb;
    return names(POWER_VERBS).includes(action) ? STOPS : undefined;
  },
  osascript: ({ args }) =>
    args.some((arg) => /"(?:System Events|Finder)" to (?:shut down|restart)/i.test(arg)) ? STOPS : undefined,
  kill: ({ args }) => {
    const targets = args[0]?.startsWith('-') ? args.slice(1) : args;
    const isHarmless = ['-0', '-l', '-HUP'].includes(args[0] ?? '') || args[0] === '-n';
    return !isHarmless && (targets.includes('-1') || targets.at(-1) === '1') ? 'ends every process' : undefined;
  },
  'pkill killall': ({ args }) => {
    const options = parseOptions(args, '-s -u --signal');
    const hitsAll = options.operands.some((name) => /^(?:systemd|init|launchd|\.[*+]?)$/.test(name));
    return hitsAll && !args.some((arg) => /^-(?:0|1|HUP)$/.test(arg)) ? 'ends every process' : undefined;
  },
  killall5: () => 'ends every process',
  'mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard': (call) => (namesDevice(call) ? ERASES : undefined),
  wipefs: (call) => {
    const options = parseOptions(call.args);
    return hasFlag(options, '-a --all -o --offset') && !hasFlag(options, '-n --no-act') && namesDevice(call)
      ? ERASES
      : undefined;
  },
  'fdisk sfdisk cfdisk gdisk sgdisk': (call) => {
    const listing = call.program === 'sgdisk' ? '-p --print --help' : LISTING_FLAGS;
    return namesDevice(call) && !hasFlag(parseOptions(call.args), listing) ? 'repartitions a disk' : undefined;
  },
  parted: onDevice(withWord('mklabel mktable mkpart rm resizepart', 'repartitions a disk')),
  badblocks: onDevice(({ args }) => (hasFlag(parseOptions(args), '-w') ? ERASES : undefined)),
  cryptsetup: onDevice(withWord('luksformat erase lukserase', ERASES)),
  nvme: withWord('format sanitize', ERASES),
  hdparm: withWord('--security-erase --security-erase-enhanced --write-sector', ERASES),
  diskutil: withWord(DISKUTIL_VERBS, ERASES),
  mdadm: withWord('--zero-superblock --create', ERASES),
  asr: withWord('--erase', ERASES),
  'zpool zfs': withWord('destroy', ERASES),
  'pvcreate pvremove vgremove lvremove': ({ args }) => (parseOptions(args).operands.length > 0 ? ERASES : undefined),
});

function withWord(words: string, reason: string): Rule {
  return ({ args }) => (args.some((arg) => names(words).includes(arg.toLowerCase())) ? reason : undefined);
}

function onDevice(rule: Rule): Rule {
  return (call, surroundings) => (namesDevice(call) ? rule(call, surroundings) : undefined);
}

/** An image file is no device; an unknown argument may be one. */
function namesDevice({ args, directory }: Call): boolean {
  return args.some((arg) => (arg.length === 1 && !isKnown(arg)) || resolvePath(directory, arg).startsWith('/dev/'));
}
