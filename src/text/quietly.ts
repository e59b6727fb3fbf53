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

/** Undefined for a text that is not JSON. */
export function tryParse(text: string): unknown {
  return quietly(() => JSON.parse(text));
}
