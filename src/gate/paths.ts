/** What a path's name says about the file. Paths are relative to the work tree, with forward slashes. */

const words = (text: string): Set<string> => new Set(text.split(' '));

const FIXTURE_FOLDERS = words(
  'fixtures fixture __fixtures__ testdata test-data test_data snapshots __snapshots__ golden',
);
const TEST_FOLDERS = words('test tests __tests__ spec specs e2e');
/** Markdown in these is read by the program: a prompt, a template, a page. */
const PROGRAM_FOLDERS = words('src lib app templates prompts content');
const DOCS_FOLDERS = words('docs doc documentation');
const ARTEFACT_FOLDERS = words(
  'dist build out target obj _build coverage htmlcov test-results playwright-report TestResults .next .nuxt .svelte-kit .build',
);
const CACHE_FOLDERS = words(
  '__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .venv node_modules .nyc_output .turbo .nx .gradle .cache .dart_tool',
);
/** Where editors and agents keep their own settings and notes. */
const TOOL_FOLDERS = words('.claude .codex .dsh .agents .cursor .idea .vscode');

const PROSE_EXTENSIONS = words('md markdown rst adoc asciidoc');
const PICTURE_EXTENSIONS = words('png jpg jpeg gif svg webp pdf');
const PROSE_NAMES = words(
  'readme changelog changes history news license licence copying notice authors contributing todo',
);
const SCRATCH_EXTENSIONS = words('log orig rej bak tmp swp swo pid pyc');
/** Text written for a commit or a pull request, and coverage drawn as a page. */
const SCRATCH_NAME = /^\.?(?:(?:pr|commit)[-_.]?(?:body|desc|description|msg|message)(?:\.txt)?|cover(?:age)?\.html)$/i;
const UPKEEP_PATH =
  /^\.github\/(?:workflows\/[^/]+|ISSUE_TEMPLATE\/.+|[^/]+)\.ya?ml$|^\.circleci\/config\.yml$|^\.gitlab-ci\.yml$|(?:^|\/)(?:\.gitignore|CODEOWNERS|renovate\.json5?)$/;
const SCRATCH_NAMES = words('.stalegreen.json .DS_Store Thumbs.db nohup.out');
const ARTEFACT_EXTENSIONS = words('tsbuildinfo o class lcov gcda gcno profraw trx');
const ARTEFACT_NAMES = words(
  '.coverage .eslintcache .phpunit.result.cache coverage.xml coverage.out cover.out junit.xml lcov.info',
);
const SOURCE_EXTENSIONS = words(
  'js jsx mjs cjs ts tsx mts cts vue svelte astro css scss less py pyi go rs java kt kts scala groovy clj cs fs vb rb php ' +
    'ex exs erl swift dart c h cc cpp cxx hpp m mm zig lua hs ml sh bash zsh sql proto graphql tf toml yaml yml gradle mod',
);
const MANIFEST_NAMES = words(
  'package.json tsconfig.json composer.json pom.xml requirements.txt CMakeLists.txt Makefile Gemfile',
);

const TEST_WORD_IN_NAME = /(^|[._-])(tests?|spec|cy)[._-]/;
const TEST_CLASS_NAME = /[a-z](Tests?|Spec|IT)\.\w+$/;

/** Written for people: no test, type check, code linter or code build reads it. */
export function isProse(path: string): boolean {
  const { folders, stem, extension } = partsOf(path);
  if (hasAny(folders, FIXTURE_FOLDERS)) return false;
  const isMarkup = PROSE_EXTENSIONS.has(extension);
  if (PROSE_NAMES.has(stem.toLowerCase()) && (isMarkup || extension === 'txt')) return true;
  if (extension === '') return stem === stem.toUpperCase() && PROSE_NAMES.has(stem.toLowerCase());
  if (hasAny(folders, TEST_FOLDERS) && !DOCS_FOLDERS.has(folders[0] ?? '')) return false;
  if (hasAny(folders, DOCS_FOLDERS)) return isMarkup || PICTURE_EXTENSIONS.has(extension);
  return isMarkup && !hasAny(folders, PROGRAM_FOLDERS);
}

/** Left behind by work, and no part of the project unless somebody tracks it. */
export function isScratch(path: string): boolean {
  const { folders, name, extension } = partsOf(path);
  if (hasAny(folders, CACHE_FOLDERS)) return true;
  if (hasAny(folders, FIXTURE_FOLDERS)) return false;
  const isEditorCopy = name.endsWith('~') || name.startsWith('.#');
  const isNamedSo = SCRATCH_NAMES.has(name) || SCRATCH_NAME.test(name) || SCRATCH_EXTENSIONS.has(extension);
  return isEditorCopy || isNamedSo || hasAny(folders, TOOL_FOLDERS);
}

/** Read by git or by the service that hosts the repository, and not by the code: CI workflows, `.gitignore`. */
export function isUpkeep(path: string): boolean {
  const { folders } = partsOf(path);
  const mayBeData = [FIXTURE_FOLDERS, TEST_FOLDERS, PROGRAM_FOLDERS].some((names) => hasAny(folders, names));
  return !mayBeData && UPKEEP_PATH.test(path);
}

/** A place where checks are well known to write. */
export function isArtefact(path: string): boolean {
  const { folders, name, extension } = partsOf(path);
  if (ARTEFACT_NAMES.has(name) || ARTEFACT_EXTENSIONS.has(extension)) return true;
  // `src/build/` holds code about building.
  const outermost = folders.find(
    (folder) => folder === 'src' || ARTEFACT_FOLDERS.has(folder) || folder.endsWith('.egg-info'),
  );
  return outermost !== undefined && outermost !== 'src';
}

export function isSource(path: string): boolean {
  const { name, extension } = partsOf(path);
  return (SOURCE_EXTENSIONS.has(extension) || MANIFEST_NAMES.has(name)) && !isArtefact(path);
}

/** Its name alone, without its folder, marks it as tests. */
export function hasTestFileName(path: string): boolean {
  const { name } = partsOf(path);
  return isSource(name) && (TEST_WORD_IN_NAME.test(name) || TEST_CLASS_NAME.test(name));
}

export function isTestFile(path: string): boolean {
  const { folders } = partsOf(path);
  if (hasAny(folders, FIXTURE_FOLDERS) || !isSource(path)) return false;
  return hasTestFileName(path) || hasAny(folders, TEST_FOLDERS);
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  if (!path.startsWith(folder)) return false;
  return path.length === folder.length || /[/\\]$/.test(folder) || /[/\\]/.test(path.charAt(folder.length));
}

function partsOf(path: string): { folders: string[]; name: string; stem: string; extension: string } {
  const folders = path.split('/');
  const name = folders.pop() ?? '';
  const dot = name.lastIndexOf('.');
  if (dot <= 0) return { folders, name, stem: name, extension: '' };
  return { folders, name, stem: name.slice(0, dot), extension: name.slice(dot + 1).toLowerCase() };
}

function hasAny(folders: string[], names: Set<string>): boolean {
  return folders.some((folder) => names.has(folder));
}
