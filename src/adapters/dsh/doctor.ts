import { execa } from 'execa';
import { ok, problem } from '../../install/doctor/findings.js';
import type { AgentDoctor, Finding } from '../../install/doctor/types.js';
import type { Target } from '../../install/types.js';
import { dshInstaller, pluginUrl } from './install.js';

/** In a process of its own, so that a broken plugin cannot take the doctor with it. */
const LOAD_PLUGIN = `import(process.argv[1]).then(
  ({ apply }) => typeof apply === 'function' || console.log('it exports no apply'),
  (error) => console.log(error.message),
)`;

export const dshDoctor: AgentDoctor = {
  installer: dshInstaller,
  inspect: ({ scopes }) => Promise.all(scopes.map(inspectPlugin)),
};

/** The loader keeps quiet about a plugin that does not load, so that DSH still starts. */
async function inspectPlugin({ home }: Target): Promise<Finding> {
  const { stdout, message } = await execa(process.execPath, ['-e', LOAD_PLUGIN, pluginUrl(home)], {
    timeout: 20_000,
    reject: false,
  });
  const cause = stdout || message;
  return cause ? problem('plugin', `does not load: ${cause}`, 'stalegreen install --dsh') : ok('plugin', 'loads');
}
