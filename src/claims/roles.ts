import type { Token } from './tokens.js';
import type { Role } from './vocabulary.js';

export type RoleTest = (token: Token | undefined) => boolean;

/** A test for any of the given roles, to pass to `some`, `every` and `findIndex`. */
export function is(...roles: Role[]): RoleTest {
  return (token) => token !== undefined && roles.includes(token.role);
}

/** The first index from `start`, going by `step`, whose token fails the test. */
export function skip(tokens: Token[], start: number, test: RoleTest, step: 1 | -1 = 1): number {
  let index = start;
  while (test(tokens[index])) index += step;
  return index;
}
