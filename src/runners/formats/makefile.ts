export interface Rule {
  prerequisites: string[];
  recipe: string[];
}

export interface Makefile {
  rules: Map<string, Rule>;
  variables: Map<string, string>;
  includes: string[];
}

const ASSIGNMENT = /^(?:export +|override +)?([\w.-]+)[ \t]*(:{0,3}|[?+!])=(.*)/;
const RULE = /^([^:=#]+)::?(.*)/;
const INCLUDE = /^[-s]?include +(.*)/;
const CONDITIONAL = /^ *(?:ifn?eq|ifn?def|else|endif)\b/;
const REFERENCE = /\$(?:\$|\(([\w.-]+)\)|\{([\w.-]+)\})/g;
const DEEPEST_REFERENCE = 6;
/** Variables that double each other would otherwise fill the memory. */
const LONGEST_EXPANSION = 8192;
const MOST_TARGETS = 100;

/** The rules and variables of a Makefile, added to `makefile`. Conditions are not evaluated: all branches count. */
export function readMakefile(text: string, makefile: Makefile): void {
  let open: Rule[] = [];
  let inDefine = false;
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (inDefine || line.startsWith('define ')) {
      inDefine = !line.startsWith('endef');
    } else if (line.startsWith('\t')) {
      for (const rule of open) rule.recipe.push(line.trim());
    } else if (line.trim() && !line.trimStart().startsWith('#') && !CONDITIONAL.test(line)) {
      open = readStatement(line.trim(), makefile);
    }
  }
}

/** Returns the rules that the following recipe lines belong to. */
function readStatement(line: string, { rules, variables, includes }: Makefile): Rule[] {
  const [, name, operator, value = ''] = ASSIGNMENT.exec(line) ?? [];
  if (name) {
    const before = operator === '+' ? `${variables.get(name) ?? ''} ` : '';
    if (operator !== '?' || !variables.has(name)) variables.set(name, before + value.replace(/#.*/, '').trim());
    return [];
  }
  const included = INCLUDE.exec(line)?.[1];
  if (included) includes.push(...splitWords(expandVariables(included, variables)));

  const [, targets = '', tail = ''] = RULE.exec(line) ?? [];
  const [needs = '', ...inline] = tail.replace(/#.*/, '').split(';');
  if (needs.includes('=')) return [];
  const prerequisites = splitWords(expandVariables(needs, variables));
  return splitWords(expandVariables(targets, variables))
    .slice(0, MOST_TARGETS)
    .map((target) => {
      const rule = rules.get(target) ?? { prerequisites: [], recipe: [] };
      rules.set(target, rule);
      rule.prerequisites.push(...prerequisites.slice(0, MOST_TARGETS));
      if (inline.length > 0) rule.recipe.push(inline.join(';').trim());
      return rule;
    });
}

/** An unset variable is empty, as in make. Functions such as `$(shell ...)` stay as they are written. */
export function expandVariables(text: string, variables: Map<string, string>): string {
  let room = LONGEST_EXPANSION;
  const expand = (part: string, depth: number): string =>
    part.replace(REFERENCE, (_, round?: string, curly?: string) => {
      const name = round ?? curly;
      if (name === undefined) return '$';
      const value = variables.get(name) ?? '';
      room -= value.length;
      return depth < DEEPEST_REFERENCE && room > 0 ? expand(value, depth + 1) : '';
    });
  return expand(text, 0);
}

function splitWords(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}
