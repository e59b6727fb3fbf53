import { byName, hasFlag, valuesOf } from '../options.js';
import { always, atMost, either, except, type Form, noArguments, only, subcommands } from './forms.js';

const ghView = except('-w --web');
const ghApi = only('--paginate --slurp -i --include -q= --jq= -H= --header= -X= --method=', (options) => {
  const onlyAccepts = valuesOf(options, '-H --header').every((header) => /^accept:/i.test(header));
  const onlyGets = valuesOf(options, '-X --method').every((method) => method === 'GET');
  return onlyAccepts && onlyGets && options.operands.every((path) => !path.includes('://'));
});

/** Options are listed because these tools take any setting as one, such as where to write a log. */
const packageQuery = only(
  '-g -a -l -p -r --global --all --json --long --parseable --depth= --omit= --prod --dev --recursive',
);
const registryQuery: Form = (args) => packageQuery(args) && args.every((arg) => !/:|^[.\w][^@]*\//.test(arg));

const PIP = subcommands({
  'list show freeze check': only('-v -f -o -e --verbose --files --outdated --editable --user --local --all --format='),
});
const python = either(
  subcommands({ '-V': noArguments }),
  subcommands({ '-m': subcommands({ pip: either(PIP, subcommands({ '--version': noArguments })) }) }),
);
const composeQuery = subcommands({ 'ps logs ls images top version': always });

/** Queries of developer tools. None of them builds or runs a project's code. */
export const TOOL_FORMS = byName<Form>({
  gh: subcommands({
    'pr issue repo run release workflow label gist': subcommands({ 'list ls view diff status checks': ghView }),
    search: ghView,
    status: always,
    auth: subcommands({ status: noArguments }),
    api: ghApi,
  }),
  'docker podman': subcommands({
    'ps images logs version info top port history stats diff': always,
    'container image volume network context': subcommands({ 'ls list logs': always }),
    system: subcommands({ 'df info': always }),
    compose: composeQuery,
  }),
  'docker-compose': composeQuery,
  kubectl: subcommands({
    'get describe logs top version explain api-resources': only(
      `-n= --namespace= -A --all-namespaces -o= --output= -l= --selector= -c= --container= --context= --tail=
      --since= -p --previous --client --show-labels --sort-by=`,
    ),
    config: subcommands({ 'current-context get-contexts': noArguments }),
  }),
  'npm pnpm': subcommands({
    'ls list ll why explain outdated root prefix': packageQuery,
    'view info show': registryQuery,
    'config pkg': subcommands({ get: packageQuery }),
    '-v': noArguments,
  }),
  'node yarn bun ruby php perl tsc': subcommands({ '-v': noArguments }),
  'pip pip3': PIP,
  'python python3': python,
  uv: subcommands({ pip: PIP }),
  go: subcommands({ version: noArguments, env: only('-json') }),
  'java javac': subcommands({ '-version': noArguments }),
  rustup: subcommands({ 'toolchain target component': subcommands({ list: noArguments }) }),
  'brew gem conda': subcommands({ 'list info': only('--versions --formula --cask') }),
  'apt apt-cache': subcommands({ 'list show search policy depends': only('--installed --upgradable') }),
  'dpkg dpkg-query': subcommands({ '-l -L -s -S --list --listfiles --status --search': only('') }),
  systemctl: subcommands({
    'status is-active is-enabled is-failed list-units list-timers': only(
      '-l -a --all --no-pager --user --failed --type= --state=',
    ),
  }),
  journalctl: only('-u= -n= -p= -b -e -x -r -k --unit= --since= --until= --no-pager --user'),
  diskutil: subcommands({ 'list info': always }),
  crontab: only('-l', (options) => hasFlag(options, '-l') && atMost(0)(options)),
});
