import { byName, hasFlag, names } from '../options.js';
import { parseSearch } from '../trace/find.js';
import { atMost, except, type Form, noArguments, only, subcommands } from './forms.js';
import { awkForm, sedForm } from './scripts.js';

/** No argument makes one of these write or start anything. */
export const ALWAYS_READ_ONLY =
  names(`cat head tail wc ls stat du df pwd echo true false : cd pushd popd basename dirname realpath readlink
    grep egrep fgrep cut tr paste join comm cmp diff nl tac rev fold fmt expand unexpand column od hexdump
    strings seq sleep expr md5sum sha1sum sha256sum sha512sum shasum md5 cksum b2sum whoami id groups uname numfmt
    nproc uptime free ps pgrep who w tty locale which whereis type printenv getconf lscpu lsblk sw_vers
    lsb_release zcat bzcat xzcat zipinfo cal netstat exit`);

/** Programs of which `--version` or `--help` alone is known to do just that. */
export const ANSWERS_VERSION =
  names(`node npm npx pnpm yarn bun deno tsc python python3 pip pip3 uv poetry pytest ruff ruby gem
  bundle cargo rustc rustup gcc g++ cc clang make cmake java dotnet php composer perl swift docker gh git bash zsh curl wget
  jq rg sed awk find sort tar psql sqlite3 terraform`);

const FIND_ACTIONS = /^-(?:delete|fls|fprint|files0-from)/;
const TAR_LISTING = only('-t -v -z -j -J -f= --list --verbose --gzip --file=', (options) => {
  // A name with a colon is an archive on another machine, reached through rsh.
  return hasFlag(options, '-t --list') && options.flags.every(({ value }) => !value?.includes(':'));
});

export const PROGRAM_FORMS = byName<Form>({
  sed: sedForm,
  'awk gawk mawk': awkForm,
  // Its `-exec` commands are judged as calls of their own.
  find: (args) => !parseSearch(args).expression.some((arg) => FIND_ACTIONS.test(arg)),
  rg: except('--pre --hostname-bin'),
  ag: except('--pager'),
  'fd fdfind': except('-x -X --exec --exec-batch'),
  tree: except('-o -R --output'),
  file: except('-C --compile'),
  jq: except('-f --from-file --run-tests'),
  yq: only(
    '-r -e -P -o= -p= -I= --output-format=',
    ({ operands }) => !operands.some((arg) => /load|eval\(|system/.test(arg)),
  ),
  sort: only(`-b -c -C -d -f -g -h -i -M -n -r -R -s -u -V -z -k= -t= --key= --field-separator= --numeric-sort
    --reverse --unique --human-numeric-sort --version-sort --ignore-case --stable`),
  uniq: only('-c -d -D -i -u -z -f= -s= -w= --count --repeated --unique --ignore-case', atMost(1)),
  xxd: (args) =>
    only('-a -b -i -p -u -c= -g= -l= -s=', atMost(1))(args) && args.every((arg) => !/^-[a-z]{2}/.test(arg)),
  base64: only('-d -D -w= --decode', atMost(1)),
  tar: ([first = '', ...rest]) => TAR_LISTING([/^t[vzjJ]*f$/.test(first) ? `-${first}` : first, ...rest]),
  unzip: subcommands({ '-l -v -t -p -Z -Z1': only('') }),
  'gzip gunzip': only('-c -d -l -t -v', (options) => hasFlag(options, '-c -l -t')),
  'less more': only('-N -S -R -F -X', ({ operands }) => !operands.some((arg) => arg.startsWith('+'))),
  tee: only('-a', ({ operands }) => operands.every((path) => path === '/dev/null' || path === '/dev/stderr')),
  date: only('-u -R -I -d= -r= --utc --date= --iso-8601 --rfc-3339', ({ operands }) =>
    operands.every((arg) => arg.startsWith('+')),
  ),
  hostname: only('-f -s -i -I -d', atMost(0)),
  env: only('-0', atMost(0)),
  command: subcommands({ '-v -V': only('') }),
  printf: ([format = '']) => !format.startsWith('-v') && !/%[^a-zA-Z%]*n/.test(format),
  // `-v` evaluates a subscript, and with it any substitution there.
  'test [': (args) => !args.includes('-v'),
  read: only('-r', ({ operands }) => operands.every((name) => /^\w+$/.test(name))),
  export: only('', ({ operands }) => operands.every((arg) => /^\w+=/.test(arg))),
  set: (args) => args.every((arg) => /^(?:[-+][euxo]+|pipefail|errexit|nounset)$/.test(arg)),
  lsof: except('-D'),
  top: only('-b -n= -l= -o='),
  bat: only('-n -p -A -r= -l= --plain --line-range= --style='),
  ss: only('-t -u -l -n -p -a -s -x -4 -6'),
  // On macOS, `arch` with an operand runs it.
  'mount arch': noArguments,
  fdisk: only('-l', (options) => hasFlag(options, '-l')),
  ip: subcommands({ 'a addr address r route link': subcommands({ 'show list': only('') }, true) }),
});
