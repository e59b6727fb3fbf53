export { assessCommand } from './approval/risk/assess.js';
export type { Assessment, AssessOptions, Risk } from './approval/risk/types.js';
export { findClaims } from './claims/find.js';
export type { Claim, ClaimCategory, Disclosure } from './claims/types.js';

export { findChecks } from './runners/find.js';
export type { Category, Check, Step } from './runners/types.js';
