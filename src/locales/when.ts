/** How many midnights lie between two times, on this device's clock. */
export function daysBetween(then: number, now: number): number {
  const midnight = (time: number) => new Date(time).setHours(0, 0, 0, 0);
  return Math.round((midnight(now) - midnight(then)) / 86_400_000);
}

/** `toLocaleTimeString` is avoided, because its first call takes 20 ms. */
export function clockTime(time: number): string {
  return new Date(time).toTimeString().slice(0, 5);
}
