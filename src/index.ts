export type { Claim, ClaimCategory, Disclosure } from './claims/types.js';

export type { Category, Check, Step } from './runners/types.js';
