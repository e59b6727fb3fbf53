import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseJsonc } from '../text/jsonc.js';
import { DEFAULT_CONFIG } from './defaults.js';
import { LIMITS } from './limits.js';
import { CONFIG_SCHEMA } from './schema.js';
import type { Config } from './types.js';
import { isRecord, problemsIn } from './validate.js';

export const PROJECT_CONFIG = '.stalegreen.json';

export interface LoadedConfig {
  config: Config;
  /** Each names its file. A key with a problem keeps its default. */
  problems: string[];
}

interface SettingsFile {
  settings: Partial<Config>;
  problems: string[];
}

/** The defaults, then the user's file, then the repository's. Lists add up; other keys are replaced. */
export function loadConfig(home: string, directory: string): LoadedConfig {
  const user = readSettings(userConfigFile(home));
  const project = readSettings(findProjectConfig(directory));
  // The store is shared, so one repository does not decide how long the others' receipts last.
  const { prune: _, ...projectSettings } = project.settings;
  const config = [user.settings, projectSettings].reduce(merge, DEFAULT_CONFIG);
  return { config, problems: [...user.problems, ...project.problems] };
}

export function userConfigFile(home: string): string {
  return join(home, 'config.json');
}

/** The nearest one at or above `directory`, within its repository. */
export function findProjectConfig(directory: string): string | undefined {
  const holds = (name: string): boolean => statSync(join(directory, name), { throwIfNoEntry: false }) !== undefined;
  if (holds(PROJECT_CONFIG)) return join(directory, PROJECT_CONFIG);
  return holds('.git') || dirname(directory) === directory ? undefined : findProjectConfig(dirname(directory));
}

function merge(config: Config, settings: Partial<Config>): Config {
  return {
    ...config,
    ...settings,
    categories: { ...config.categories, ...settings.categories },
    ignoreCommands: [...config.ignoreCommands, ...(settings.ignoreCommands ?? [])],
    extraRunners: [...(settings.extraRunners ?? []), ...config.extraRunners],
    fingerprintIgnore: [...config.fingerprintIgnore, ...(settings.fingerprintIgnore ?? [])],
  };
}

function readSettings(file: string | undefined): SettingsFile {
  try {
    const content = (file && readJsonc(file)) ?? {};
    const entries = isRecord(content) ? Object.entries(content) : [];
    const valid = entries.filter(([key, value]) => problemsIn({ [key]: value }, CONFIG_SCHEMA).length === 0);
    const problems = problemsIn(content, CONFIG_SCHEMA).map((problem) => `${file}: ${problem}`);
    return { settings: Object.fromEntries(valid), problems };
  } catch (error) {
    return { settings: {}, problems: [`${file}: ${(error as Error).message}`] };
  }
}

export function readJsonc(file: string): unknown {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error('not a regular file');
  if (stats.size > LIMITS.configBytes) throw new Error(`larger than the limit of ${LIMITS.configBytes} bytes`);
  return parseJsonc(readFileSync(file, 'utf8'));
}
