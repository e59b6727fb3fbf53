import type { AgentDoctor } from '../../install/doctor/types.js';
import { dshInstaller } from './install.js';
import { rehearseDsh } from './rehearsal.js';

export const dshDoctor: AgentDoctor = { installer: dshInstaller, rehearse: rehearseDsh };
