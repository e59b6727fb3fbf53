import { readRules } from '../../approval/rules.js';
import type { Rule, Ruling } from '../../approval/types.js';
import { stalegreenHome } from '../../config/home.js';
import { findWorkTree } from '../../tree/git-layout.js';
import { UserError } from '../errors.js';
import { colors, type Paint } from '../terminal.js';

export const DECISION_PAINTS: Record<Ruling['decision'], Paint> = {
  allow: colors.green,
  ask: colors.yellow,
  deny: colors.red,
};

export function currentProject(): string {
  return findWorkTree(process.cwd());
}

export function loadRules(project?: string): Rule[] {
  try {
    return readRules(stalegreenHome(), project);
  } catch (error) {
    throw new UserError((error as Error).message);
  }
}
