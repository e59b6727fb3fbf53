import { type Lexicon, longestPhrase } from './lexicon.js';
import type { ClaimCategory } from './types.js';

export interface QuotedCheck {
  category: ClaimCategory;
  tool?: string;
}

const LAUNCHERS =
  'npm|pnpm|yarn|bun|deno|cargo|go|make|just|mise|mvnw?|gradlew?|sbt|dotnet|mix|swift|flutter|rake|rails|ruff|biome';
const TASKS = 'test|lint|build|check|vet|verify|clippy|type-?check|compile|package';
const ARGUMENT = String.raw`(?:--?[a-z][\w=-]*|\./[\w./]*)`;
/** A command written without backticks: `cargo test --workspace`. */
export const BARE_COMMAND = String.raw`(?:\./)?(?:${LAUNCHERS}) (?:run )?(?:${TASKS})(?::\w+)?\b(?: ${ARGUMENT}){0,8}`;

const TEST_FUNCTION = /^(?:Test[A-Z_]|test_)/;
const TEST_CLASS = /[a-z](?:Tests?|Spec|IT)(?:[.#]\w+)?$/;
const TEST_FILE = /[._](?:test|spec)\.\w+(?::\d+)?$|\/test_\w+\.py|\.bats$/;
const FORMATTER = /\b(?:fmt|format|prettier|black|gofmt|rustfmt)\b/;
const CHECK_MODE = /check|--verify|--dry-run|--diff| -l\b/;
const NOT_A_CHECK = /^(?:git|gh|curl|cd|echo|grep|rg|cat|ls|rm|mkdir) |^(?:npm ci|npm install)\b|^[^ ]*[({]/;
const FLAG_WITH_VALUE =
  /^(?:--(?:filter|workspace|project|package|prefix|dir|cwd|with|extra|group)|-[CFp]|-pl|-scheme)$/;
const SCRIPT_FILE = /([\w-]+)\.(?:sh|ps1|bat)$|bin\/([\w-]+)$/;

/** Tasks whose names mean nothing in prose. */
const TASK_CATEGORIES: [RegExp, ClaimCategory][] = [
  [/\bnode .*--test\b|\bmvnw? .*\bverify\b|\bxcodebuild .*\btest\b/, 'test'],
  [/\bmvnw? .*\b(?:package|install)\b|\bgradlew? .*\bassemble/, 'build'],
];
const COMPOSITE_TASK = /[ :](?:ci|verify|validate|precommit|preflight)(?: |$)/;

export function isTestName(text: string): boolean {
  return !text.includes(' ') && [TEST_FUNCTION, TEST_CLASS, TEST_FILE].some((pattern) => pattern.test(text));
}

/**
 * The checks that a reader takes a quoted command for. Names alone decide: `./gradlew build` claims a build,
 * whatever else it runs. What really ran is for the receipts to say.
 */
export function checksInCommand(command: string, lexicon: Lexicon): QuotedCheck[] {
  return command.split(/&&|;/).flatMap((part) => checkIn(part.trim(), lexicon) ?? []);
}

function checkIn(command: string, lexicon: Lexicon): QuotedCheck | undefined {
  if (NOT_A_CHECK.test(command)) return undefined;
  const known = TASK_CATEGORIES.find(([pattern]) => pattern.test(command));
  if (known) return { category: known[1] };

  const words = nameWords(command, lexicon);
  const isFormatter = FORMATTER.test(words.join(' '));
  if (isFormatter && !CHECK_MODE.test(command)) return undefined;

  let isComposite = COMPOSITE_TASK.test(command);
  for (let index = 0; index < words.length; index++) {
    const phrase = longestPhrase(lexicon, words, index);
    const category = phrase?.meaning.category;
    if (category === 'any') isComposite ||= command !== words[index];
    else if (phrase && category) {
      const tool = phrase.meaning.form === 'tool' ? words.slice(index, index + phrase.length).join(' ') : undefined;
      return { category, tool };
    }
  }
  if (isFormatter) return { category: 'lint' };
  return isComposite ? { category: 'any' } : undefined;
}

/** The words that name programs and tasks: no flags, values or paths, and `test:unit` in two. */
function nameWords(command: string, lexicon: Lexicon): string[] {
  const words = command.split(/\s+/);
  const hasProgram = words.length > 1;
  return words.flatMap((word, index) => {
    const script = SCRIPT_FILE.exec(word);
    const name = script?.[1] ?? script?.[2] ?? word;
    if (/^-|[=/.]/.test(name) || FLAG_WITH_VALUE.test(words[index - 1] ?? '')) return [];
    if (lexicon.root.next?.has(name)) return [name];
    // Alone, `buildTree` and `test-utils` are more likely identifiers than tasks.
    const separator = hasProgram || script ? /[:_-]|(?=[A-Z][a-z])/ : ':';
    return name.split(separator).map((part) => part.toLowerCase());
  });
}
