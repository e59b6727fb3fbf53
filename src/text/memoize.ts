/** For functions of a few strings. */
export function memoize<Key extends string[], Value>(compute: (...key: Key) => Value): (...key: Key) => Value {
  const known = new Map<string, Value>();
  return (...key) => {
    const name = key.join('\0');
    if (!known.has(name)) known.set(name, compute(...key));
    return known.get(name) as Value;
  };
}
