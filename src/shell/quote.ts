const PLAIN_WORD = /^[\w@%+:,./-][\w@%+=:,./-]*$/;

/** Makes any text one literal word for sh, bash and zsh. */
export function quote(text: string): string {
  return PLAIN_WORD.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function quoteAll(argv: readonly string[]): string {
  return argv.map(quote).join(' ');
}
