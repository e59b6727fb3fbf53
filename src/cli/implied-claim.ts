import type { Claim, ClaimCategory } from '../claims/types.js';

/** The claim that a person makes by asking, with no message. */
export function impliedClaim(category: ClaimCategory): Claim {
  const text = category === 'any' ? 'every check passes' : `${category} passes`;
  return { category, text, scope: 'unstated', qualified: false, subjects: [], tools: [], disclosures: [] };
}
