/** Counts how often each value occurs. */
export function tally(values: readonly string[]): Record<string, number> {
  // The object has no prototype, because a value may be `constructor`.
  const counts = Object.create(null) as Record<string, number>;
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
