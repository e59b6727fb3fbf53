import { editCommand, ok, problem, warning } from '../../install/doctor/findings.js';
import { findRivalHooks } from '../../install/doctor/rivals.js';
import { stagedCommands } from '../../install/doctor/self-test.js';
import type { AgentDoctor, Finding, Installation } from '../../install/doctor/types.js';
import { followLinks, replaceFile } from '../../install/files.js';
import { hookNameOf } from '../../install/hook-command.js';
import type { Target } from '../../install/types.js';
import { layout } from '../../receipts/layout.js';
import { oneLine, plural } from '../../text/plain.js';
import { codexInstaller, HOW_TO_TRUST, hooksFile, ruleEdit } from './install.js';
import { preludePrefix } from './prefix.js';
import { type HookListing, listCodexHooks } from './probe.js';
import { rehearseCodex } from './rehearsal.js';

const NEEDS_REVIEW = ['untrusted', 'modified'];

export const codexDoctor: AgentDoctor = {
  installer: codexInstaller,
  async inspect(installation) {
    const { target } = installation;
    const files = [{ ...target, project: undefined }, target].map(hooksFile);
    return [...(await inspectTrust(installation)), ...inspectPreludePath(target), ...findRivalHooks(files, target)];
  },
  rehearse(stage, { target, scopes: [scope = target] }) {
    const rule = ruleEdit({ home: stage.home, env: stage.env });
    replaceFile(rule.file, rule.add(undefined));
    return rehearseCodex(stage, stagedCommands(hooksFile(scope), scope, stage));
  },
};

function inspectPreludePath({ home }: Target): Finding[] {
  if (preludePrefix(layout.prelude(home))) return [];
  const text = `Codex's rules cannot name ${home}, so checks are only observed. Set STALEGREEN_HOME to a plainer path`;
  return [warning('recording', text)];
}

async function inspectTrust({ program, scopes, target }: Installation): Promise<Finding[]> {
  const unknown = (cause: string) => [
    warning('trust', `unknown, as ${cause}. If the hooks never fire, ${HOW_TO_TRUST}`),
  ];
  if (!program) return unknown('codex is not on the PATH');
  try {
    const listing = await listCodexHooks(program, target.project, target.env);
    return scopes.map((scope) => judgeTrust(listing, scope));
  } catch (error) {
    return unknown(`Codex did not answer (${oneLine((error as Error).message, 120)})`);
  }
}

function judgeTrust({ hooks, warnings }: HookListing, scope: Target): Finding {
  const file = hooksFile(scope);
  const ours = hooks.filter((hook) => hookNameOf(hook.command) && followLinks(hook.sourcePath) === followLinks(file));
  if (ours.length === 0) {
    const complaint = warnings.find((text) => text.includes(file));
    if (complaint) return problem('trust', `Codex says: ${complaint}`, editCommand(file));
    if (scope.project)
      return problem('trust', `Codex does not load ${file}`, 'start `codex` in this repository and trust the folder');
    return problem('trust', `Codex does not load ${file}, so its hooks feature is off`, 'codex features enable hooks');
  }
  const skipped = ours.filter((hook) => !hook.enabled || NEEDS_REVIEW.includes(hook.trustStatus));
  if (skipped.length === 0) return ok('trust', `Codex trusts the ${plural(ours.length, 'hook')} in ${file}`);
  return problem(
    'trust',
    `Codex skips ${skipped.length} of the ${ours.length} hooks in ${file}: not trusted, or switched off`,
    HOW_TO_TRUST,
  );
}
