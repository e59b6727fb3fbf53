/** A problem that the user can mend. It is printed without a stack, and the exit status is 2. */
export class UserError extends Error {}
