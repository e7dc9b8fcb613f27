const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

type Unit = (typeof UNITS)[number][0];

/** Makes the two ways of writing a length of time, from a language's words for a count of one unit. */
export function durations(say: (count: number, unit: Unit) => string) {
  return {
    /** In the largest unit that divides it evenly. */
    exactly: (milliseconds: number) => {
      const [unit, size] = UNITS.find(([, each]) => milliseconds % each === 0) ?? UNITS[3];
      return say(milliseconds / size, unit);
    },
    about: (milliseconds: number) => {
      const [unit, size] = UNITS.find(([, each]) => milliseconds >= 1.5 * each) ?? UNITS[3];
      return say(Math.round(milliseconds / size), unit);
    },
  };
}
