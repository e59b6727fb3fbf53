// Plays a script of steps through a real agent:
//
//   const box = makeWorkplace();
//   const { told, block } = await claude.play(box, ['npm test', EDIT, GREEN], { mode, settings, args, env });
//
// model.ts lists the steps and what comes back. Each agent's file says what its `mode` and `settings` are.
import { claude } from './claude.js';
import { codex } from './codex.js';
import { dsh } from './dsh.js';

export { dshWeb, startWeb } from './dsh-web.js';
export { BREAK, EDIT, FIX, GREEN, makeWorkplace, PIPED } from './workplace.js';
export { claude, codex, dsh };

export const AGENTS = [claude, codex, dsh];
