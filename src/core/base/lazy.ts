/** Computes a value when it is first asked for, and keeps it. */
export function lazy<T extends object>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** Computes a value once for each key. */
export function memoize<T>(compute: (key: string) => T): (key: string) => T {
  const values = new Map<string, T>();
  return (key) => {
    const known = values.get(key);
    if (known !== undefined || values.has(key)) return known as T;
    const value = compute(key);
    values.set(key, value);
    return value;
  };
}

/** Computes a value once for each object, and keeps it only as long as that object lives. */
export function memoizeWeakly<Key extends object, T extends object>(
  compute: (key: Key) => T,
): (key: Key) => T {
  const values = new WeakMap<Key, T>();
  return (key) => {
    const value = values.get(key) ?? compute(key);
    values.set(key, value);
    return value;
  };
}
