import { ownEnvironment } from './environment.js';
import { runGit } from './git.js';
import { gitDirectory } from './git-layout.js';

/** The name under which the person commits in this work tree. */
export function authorName(root: string): string | undefined {
  const directory = gitDirectory(root);
  if (directory === undefined) return undefined;
  const repository = { directory: root, gitDirectory: directory, environment: ownEnvironment() };
  return runGit(repository, ['config', 'user.name'])?.output.toString().trim() || undefined;
}
