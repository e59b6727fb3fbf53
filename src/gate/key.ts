import type { Judgement } from './types.js';

/** Equal when a second block would rest on the same evidence, however the claim is reworded. */
export function evidenceKey({ claim, evidence, verdict, codeState = '' }: Judgement): string {
  // With nothing run, "everything is green" is "the tests pass" in other words.
  const missing = claim.category === 'any' ? 'test' : claim.category;
  return `${verdict}:${evidence?.id ?? missing}:${codeState}`;
}
