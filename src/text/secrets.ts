const HIDDEN = '***';

const SECRET_WORD =
  '(?:token|secret|passw(?:or)?d|passphrase|credentials?|cookie|(?:api|access|private|secret)[_-]?key)';
/** Too common inside other words (`bypass`, `monkey`, `author`) to count there. */
const SECRET_PART = '(?:pass|pwd|key|auth|authorization|pat|dsn|sig|signature)';
/** Also after an escaped line break, as in JSON or `printf`. */
const NAME_START = '(?:(?<![\\w.-])|(?<=\\\\n))';
const SECRET_NAME = `(?:[\\w.-]{0,60}${SECRET_WORD}|(?:[\\w.-]{0,60}[_.-])?${SECRET_PART})(?:[_-][\\w-]{0,60})?`;
const SECRET_FLAG = `--?(?:[\\w-]{0,60}${SECRET_WORD}|pass|auth|key)`;
const VALUE = `(?!\\*{3}(?:[,)]|$))(?:"[^"\\n]*"|'[^'\\n]*'|[^\\s"'&;|]+)`;
const ARGUMENTS = '[^\\n;|&]{0,200}?';
const ISSUED_PREFIX = '(?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|xox[abprs]-|npm_|pypi-|hf_|AIza|eyJ)';

/** In each, the first group is what stays. */
const SECRETS = [
  /()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,
  /(:\/\/[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)/g,
  /(https?:\/\/)[^\s/:@]{16,500}(?=@)/g,
  /(\b(?:Bearer|Authorization: ?(?:Basic|Token)) )[\w.~+/=-]{6,}/gi,
  /((?:^|\s)(?:-u|--user)[ =]['"]?[\w.@-]{1,200}:)(?!\d+\b)[^\s'"]+/g,
  new RegExp(
    `(\\b(?:(?:mysql\\w*|mariadb)${ARGUMENTS} -p|(?:sshpass|login${ARGUMENTS}) -p ?|redis-cli${ARGUMENTS} -a ))${VALUE}`,
    'g',
  ),
  new RegExp(`(\\becho )${VALUE}(?= ?\\|${ARGUMENTS}(?:sudo -S|--password-stdin|--with-token))`, 'g'),
  new RegExp(`(\\bset [\\w.:/-]{0,60}${SECRET_WORD} )${VALUE}`, 'gi'),
  new RegExp(`('${SECRET_NAME}=)[^'\\n]+(?=')`, 'gi'),
  new RegExp(`(${NAME_START}${SECRET_NAME}(?:=(?!=)|": ?))${VALUE}`, 'gi'),
  new RegExp(`(${NAME_START}[\\w.-]{0,60}${SECRET_WORD}: )${VALUE}`, 'gi'),
  new RegExp(`(${NAME_START}${SECRET_FLAG} +)(?!-)${VALUE}`, 'gi'),
  new RegExp(`()${NAME_START}${ISSUED_PREFIX}(?=[\\w.-]{0,40}[A-Z0-9])[\\w.-]{16,}`, 'g'),
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
];

/** Every secret above holds one of these. Most commands hold none, and then no pattern has to be compiled. */
const HINT = /[=:]|-[upas]|key|token|secret|pass|auth|cred|cookie|bearer|[\w.-]{19}/i;

/** Hides what is named like a secret, or shaped like a well-known one. */
export function redactSecrets(text: string): string {
  if (!HINT.test(text)) return text;
  return SECRETS.reduce((result, secret) => result.replace(secret, `$1${HIDDEN}`), text);
}

/** The values that `redactSecrets` hides, without their quotes. */
export function secretsIn(text: string): string[] {
  const matches = HINT.test(text) ? SECRETS.flatMap((secret) => [...text.matchAll(secret)]) : [];
  return matches.map(([whole, kept = '']) => whole.slice(kept.length).replace(/^["']|["']$/g, ''));
}
