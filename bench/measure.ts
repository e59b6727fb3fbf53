export type Timed = () => unknown;

export interface Row {
  what: string;
  ratio: number;
  /** What the ratio is measured in. */
  unit: string;
  goal?: number;
}

const WARM_UP_ROUNDS = 2;

/** The median milliseconds of each action. They take turns, so that a busy moment weighs on all alike. */
export function race<Name extends string>(rounds: number, actions: Record<Name, Timed>): Record<Name, number> {
  const samples = Object.entries<Timed>(actions).map(([name, action]) => ({ name, action, times: [] as number[] }));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round += 1) {
    for (const { action, times } of samples) {
      const started = performance.now();
      const result = action();
      // An action that has to prepare something returns the time of the part that counts.
      if (round >= 0) times.push(typeof result === 'number' ? result : performance.now() - started);
    }
  }
  return Object.fromEntries(samples.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

export function timeOf(action: Timed): number {
  const started = performance.now();
  action();
  return performance.now() - started;
}

/** A figure is worth nothing if the thing measured did not do its job. */
export function expectText(text: string, expected: RegExp): void {
  if (!expected.test(text)) throw new Error(`expected ${expected}, but got: ${text.slice(0, 500)}`);
}

function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1] ?? Number.NaN;
}
