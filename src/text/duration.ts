export const DAY = 86_400_000;
const UNITS = { w: 7 * DAY, d: DAY, h: 3_600_000, m: 60_000, s: 1000 };

export const DURATION_PATTERN = '^[1-9][0-9]*[smhdw]$';

/** Milliseconds in `30d`, `12h` and the like. */
export function parseDuration(text: string): number | undefined {
  if (!new RegExp(DURATION_PATTERN).test(text)) return undefined;
  return Number.parseInt(text, 10) * UNITS[text.at(-1) as keyof typeof UNITS];
}

/** In its largest whole unit, up to days: `45s`, `3h`. */
export function formatDuration(milliseconds: number): string {
  const [unit, size] = Object.entries(UNITS).find(([name, size]) => name !== 'w' && milliseconds >= size) ?? [
    's',
    1000,
  ];
  return `${Math.max(0, Math.floor(milliseconds / size))}${unit}`;
}
