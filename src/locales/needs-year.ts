const HALF_A_YEAR_MS = 183 * 24 * 3_600_000;

/** A day and a month alone are taken for the nearest such day. */
export function needsYear(at: string): boolean {
  return Math.abs(new Date(at).getTime() - Date.now()) > HALF_A_YEAR_MS;
}
