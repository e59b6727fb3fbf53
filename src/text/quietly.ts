/** The result, or undefined if the action throws. For questions to which any failure is just "no". */
export function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function succeeds(action: () => unknown): boolean {
  return quietly(() => [action()]) !== undefined;
}
