import type { Tool } from '../types.js';
import { ANALYSERS } from './analysers.js';
import { JAVASCRIPT } from './javascript.js';
import { MANAGED } from './managed.js';
import { MISHAPS } from './mishaps.js';
import { NATIVE } from './native.js';
import { PYTHON } from './python.js';
import { SCRIPTING } from './scripting.js';
import { TASK_RUNNERS } from './tasks.js';

export const AROUND_ANY_STEP: Tool[] = [...TASK_RUNNERS, MISHAPS];

export const TOOLS: Tool[] = [
  ...JAVASCRIPT,
  ...PYTHON,
  ...NATIVE,
  ...MANAGED,
  ...SCRIPTING,
  ...ANALYSERS,
  ...AROUND_ANY_STEP,
];
