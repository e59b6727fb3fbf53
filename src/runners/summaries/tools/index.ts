import type { Tool } from '../types.js';
import { ANALYSERS } from './analysers.js';
import { JAVASCRIPT } from './javascript.js';
import { MANAGED } from './managed.js';
import { MISHAPS } from './mishaps.js';
import { NATIVE } from './native.js';
import { PYTHON } from './python.js';
import { SCRIPTING } from './scripting.js';
import { TASK_RUNNERS } from './tasks.js';

export const TOOLS: Tool[] = [
  ...JAVASCRIPT,
  ...PYTHON,
  ...NATIVE,
  ...MANAGED,
  ...SCRIPTING,
  ...ANALYSERS,
  ...TASK_RUNNERS,
  MISHAPS,
];
