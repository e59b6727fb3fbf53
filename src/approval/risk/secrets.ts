import { homedir } from 'node:os';
import { posix } from 'node:path';
import { names } from './options.js';
import { canName, canonical, followLinks, globMatches, liesIn, resolvePath, segmentsOf } from './paths.js';
import type { AssessOptions } from './types.js';

export interface SecretOptions extends Pick<AssessOptions, 'cwd' | 'home'> {
  /** Everything below the path is read too, as by a search. */
  recursive?: boolean;
}

const FOLDERS = names('.ssh .gnupg .aws .azure .kube .password-store .secrets');
const FILES =
  names(`.env .env.local .env.production .envrc .netrc .npmrc .pypirc .pgpass .my.cnf .git-credentials .htpasswd
  .vault-token .dev.vars .bash_history .zsh_history id_rsa id_dsa id_ecdsa id_ed25519`);
const NAME_PATTERNS = [
  /^\.env[._-]|\.env$/,
  /\.(?:pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfstate|tfvars|keychain(?:-db)?)$/,
  /^\.?(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|txt|xml|csv))?$/,
  /^(?:service[-_]?account|client_secret).*\.json$|^ssh_host_\w+_key$|^kubeconfig$/,
  /^(?:\w+[-_])?token\.(?:json|txt|pickle)$|^\.token$|^wallet\.dat$/,
];
const TEMPLATE = /\.(?:example|sample|template|dist|defaults)$/;
const SYSTEM_PLACES =
  names(`/etc/shadow /etc/shadow- /etc/gshadow /etc/master.passwd /etc/sudoers /etc/ssl/private /run/secrets
  /var/run/secrets /proc/*/environ /proc/*/task /proc/*/mem /proc/*/root /~/Library/Keychains`);
/** Tools keep their tokens in hidden files of the home folder, under too many names to list. These hold none. */
const OPEN_IN_HOME =
  names(`.gitconfig .gitignore .editorconfig .vimrc .cache .npm .nvm .pyenv .rustup .rbenv .venv .virtualenvs
  .cargo/registry .cargo/bin .local/bin .local/lib .m2/repository .gradle/caches`);
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH|COOKIE|PRIVATE|DSN|_UR[LI]$|_PAT$|_PWD$/i;

/** Whether reading `path` may show a secret. It may be relative, start with `~`, hold globs or be a symbolic link. */
export function isSecretPath(
  path: string,
  { cwd = process.cwd(), home = homedir(), recursive = false }: SecretOptions = {},
): boolean {
  const absolute = resolvePath(
    cwd,
    path.replace(/^~(?=\/|$)/, () => home),
  );
  return [absolute, followLinks(absolute)].some((spelling) => {
    return hasSecretName(spelling) || inSecretPlace(spelling, home, recursive) || isHiddenInHome(spelling, home, cwd);
  });
}

export function isSecretVariable(name: string): boolean {
  return SECRET_VARIABLE.test(name);
}

export function inSecretFolder(path: string): boolean {
  return segmentsOf(path).some((segment) => segment !== '.*' && FOLDERS.some((name) => globMatches(segment, name)));
}

function hasSecretName(path: string): boolean {
  const name = posix.basename(path).toLowerCase();
  if (inSecretFolder(path)) return true;
  if (TEMPLATE.test(name)) return false;
  const canBe = (file: string) => /^[^*?]/.test(name) && globMatches(name, file);
  return FILES.some(canBe) || NAME_PATTERNS.some((pattern) => pattern.test(name.replace(/\*+$/, '')));
}

function inSecretPlace(path: string, home: string, recursive: boolean): boolean {
  const segments = segmentsOf(canonical(path, home));
  const isDeep = recursive || segments.includes('**');
  if (isDeep && liesIn(home, path.replace(/(?:\/\*+)+$/, '') || '/')) return true;
  const places = isDeep ? [...SYSTEM_PLACES, '/~/.ssh', '/home/*', '/Users/*'] : SYSTEM_PLACES;
  return places.map(segmentsOf).some((place) => {
    const shared = Math.min(place.length, segments.length);
    if (shared < place.length && !isDeep) return false;
    return canName(segments.slice(0, shared).join('/'), place.slice(0, shared).join('/'));
  });
}

function isHiddenInHome(path: string, home: string, cwd: string): boolean {
  const isHidden = (candidate: string) => canonical(candidate, home).startsWith('/~/.');
  // Agents keep work trees in their own hidden folders.
  if (!isHidden(path) || (liesIn(path, cwd) && segmentsOf(canonical(cwd, home)).length > 3)) return false;
  return !OPEN_IN_HOME.some((open) => liesIn(canonical(path, home), `/~/${open}`));
}
