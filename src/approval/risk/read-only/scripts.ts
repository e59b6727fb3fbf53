import { hasFlag, valuesOf } from '../options.js';
import { type Form, only } from './forms.js';

// A delimiter inside brackets could be read in two ways, so a pattern with one is not accepted.
const textUpTo = (delimiter: string) => {
  const bracket = String.raw`\[\^?\]?(?:\[:\w+:\]|[^\][\n${delimiter}])*\]`;
  return String.raw`(?:\\.|${bracket}|[^\\[\n${delimiter}])*`;
};
const replacementUpTo = (delimiter: string) => String.raw`(?:\\.|[^\\\n${delimiter}])*`;
const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|\+\d+|/${textUpTo('/')}/I?)`;
const SUBSTITUTIONS = [...'/|#,@:!%'].map(
  (mark) => `s[${mark}]${textUpTo(mark)}[${mark}]${replacementUpTo(mark)}[${mark}][gpiI\\d]*`,
);
const TRANSLITERATION = `y/${replacementUpTo('/')}/${replacementUpTo('/')}/`;
const COMMANDS = ['[pPdDnNgGhHxlz=]', '[qQ]\\d*', TRANSLITERATION, ...SUBSTITUTIONS];
const PRINTING_COMMAND = `(?:${COMMANDS.join('|')})(?= *(?:[;}\\n]|$))`;
const SED_STEP = `[\\s;}]+|(?:${ADDRESS}(?:, *${ADDRESS})? *)?(?:! *)?(?:\\{|${PRINTING_COMMAND})`;
const LONGEST_SCRIPT = 4096;

const AWK_ESCAPES = /system|getline|@|\\\n|ARG[VC]|(?<!\|)\|(?!\|)/;

export const sedForm: Form = only(
  '-n -E -r -s -u -z -e= --quiet --silent --regexp-extended --expression=',
  (options) => {
    const scripts = hasFlag(options, '-e --expression')
      ? valuesOf(options, '-e --expression')
      : options.operands.slice(0, 1);
    return scripts.length > 0 && scripts.every(onlyPrints);
  },
);

export const awkForm: Form = only('-F= -v=', ({ operands: [program, ...files] }) => {
  if (program === undefined || program.length > LONGEST_SCRIPT || files.some((file) => file.startsWith('/inet')))
    return false;
  const code = withoutStrings(withoutLeadingPattern(program));
  return !AWK_ESCAPES.test(code) && !mayRedirect(code);
});

function onlyPrints(script: string): boolean {
  return script.length <= LONGEST_SCRIPT && script.replace(new RegExp(SED_STEP, 'gy'), '') === '';
}

/** At the start of a program a slash can only open a pattern, where `|` is harmless. */
function withoutLeadingPattern(program: string): string {
  return program.replace(/^\s*!?\/[^/\\[\n]*\//, '');
}

/** A quote is sure to open a string only in a program with no pattern or comment. */
function withoutStrings(program: string): string {
  const code = program.replace(/"(?:\\.|[^"\\\n])*"/g, '""');
  return /[/#]/.test(code) ? program : code;
}

/** Before the first `print`, `>` can only compare. After it, only `>=` is sure to. */
function mayRedirect(program: string): boolean {
  const start = program.indexOf('print');
  return start !== -1 && />(?!=)/.test(program.slice(start));
}
