import type { Catalogue } from '../../../locales/catalogue';
import type { Schedule } from '../schedule';
import { timingKey } from '../timing';
import type { ScheduleFinding } from './schedule-finding';

/** What people add to a name when they make the job again somewhere else. */
const FILLER = /^(?:copy|new|old|v\d+|job|cron|task|hermes|codex|claude|the|a|副本|新|旧)$/;
const LEAST_PROMPT_LENGTH = 20;
const LEAST_LIKENESS = 0.9;

/** One finding for each schedule that repeats an earlier one. */
export function duplicateOwner(active: readonly Schedule[], t: Catalogue): ScheduleFinding[] {
  const known = active.map((schedule) => ({
    schedule,
    name: nameKey(schedule.name),
    prompt: trigramsOf(schedule.prompt),
  }));
  return known.flatMap((later, at) => {
    for (const earlier of known.slice(0, at)) {
      const [a, b] = [earlier.schedule, later.schedule];
      const shared = sharedBy(a, b, earlier.name === later.name, () =>
        likeness(earlier.prompt, later.prompt),
      );
      if (!shared) continue;
      const message = t.scheduleView.rules.duplicate(shared, a.name, a.owner, b.owner);
      return {
        rule: 'duplicate-owner',
        severity: 'warning',
        path: b.path,
        subject: a.id,
        message,
        remedies: [{ kind: 'open', path: a.path }],
      } as const;
    }
    return [];
  });
}

function sharedBy(a: Schedule, b: Schedule, hasSameName: boolean, promptLikeness: () => number) {
  // Two duties that differ are the person's word that these are two jobs.
  if (a.duty && b.duty) return wordsOf(a.duty).join() === wordsOf(b.duty).join() ? 'duty' : undefined;
  if (hasSameName) return 'name';
  const [placesA = [], placesB = []] = [a, b].map(({ writes, expects }) =>
    [...writes, ...expects].map((each) => each.toLowerCase()),
  );
  const writeApart =
    placesA.length > 0 && placesB.length > 0 && !placesA.some((place) => placesB.includes(place));
  // In one scheduler, one prompt at two times of day is how people say "twice a day".
  const isDeliberate = writeApart || (a.owner === b.owner && timingKey(a.timing) !== timingKey(b.timing));
  return !isDeliberate && promptLikeness() >= LEAST_LIKENESS ? 'prompt' : undefined;
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** By whole words, since `news-am` and `news-pm` are as few letters apart as a typo. */
function nameKey(name: string): string {
  const words = wordsOf(name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/\(\d+\)$/, ''));
  const telling = words.filter((word) => !FILLER.test(word));
  return (telling.length > 0 ? telling : words)
    .map((word) => word.replace(/s$/, ''))
    .sort()
    .join('');
}

/** Of characters, since Chinese has no spaces to count words by. */
function trigramsOf(prompt: string): Set<string> {
  const text = wordsOf(prompt).join('');
  return new Set(
    text.length < LEAST_PROMPT_LENGTH
      ? []
      : Array.from({ length: text.length - 2 }, (_, at) => text.slice(at, at + 3)),
  );
}

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (2 * [...a].filter((trigram) => b.has(trigram)).length) / (a.size + b.size || 1);
}
