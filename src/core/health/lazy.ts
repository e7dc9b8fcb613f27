/** Computes a value when it is first asked for, so that a vault pays only for the look-ups that it needs. */
export function lazy<T extends object>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}
