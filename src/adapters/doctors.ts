import type { AgentDoctor } from '../install/doctor/types.js';
import { claudeDoctor } from './claude/doctor.js';
import { codexDoctor } from './codex/doctor.js';
import { dshDoctor } from './dsh/doctor.js';

export const DOCTORS: AgentDoctor[] = [claudeDoctor, codexDoctor, dshDoctor];
