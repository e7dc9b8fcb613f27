import { toPlainCaseless, toPlainForms } from '../../base/text/normalize';
import type { Schedule } from '../../monitoring/schedules/schedule';
import { timingKey } from '../../monitoring/schedules/timing';
import type { ActivityData, HealthRule, RuleFinding } from '../rule';

/** Words that people add to a name when they make the job again somewhere else. */
const FILLER = /^(?:copy|new|old|v\d+|job|cron|task|hermes|codex|claude|the|a|副本|新|旧)$/;
/** Such additions where spaces do not mark them off as one word. 新 and 旧 are left out, since they begin many words. */
const FILLER_PHRASE =
  /^(?:copy of|副本|复件)|bản sao|(?:的?(?:副本|复件|拷贝|新版|旧版)\d*|(?:定时)?任务)+$/gi;
const LONGEST_NAME = 500;
const LEAST_PROMPT_LENGTH = 20;
const LEAST_LIKENESS = 0.9;

/** Reports each schedule that repeats an earlier one. */
export const duplicateOwner: HealthRule = { checkActivity };

async function checkActivity({ context: { t }, recurring }: ActivityData): Promise<RuleFinding[]> {
  const known = (await recurring()).map(({ schedule }) => ({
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
        severity: 'warning',
        path: b.path,
        subject: a.id,
        message,
        fixes: [{ kind: 'open', path: a.path }],
      } as const;
    }
    return [];
  });
}

function sharedBy(a: Schedule, b: Schedule, hasSameName: boolean, promptLikeness: () => number) {
  // By giving two different duties, the person has said that these are two jobs.
  if (a.duty && b.duty) return wordsOf(a.duty).join() === wordsOf(b.duty).join() ? 'duty' : undefined;
  if (hasSameName) return 'name';
  const [placesA = [], placesB = []] = [a, b].map(({ writes, expects }) =>
    [...writes, ...expects].map((each) => each.toLowerCase()),
  );
  const writeApart =
    placesA.length > 0 && placesB.length > 0 && !placesA.some((place) => placesB.includes(place));
  // In one scheduler, one prompt at two times of day is how people say "twice a day".
  const isDeliberate = writeApart || (a.owner === b.owner && timingKey(a.timing) !== timingKey(b.timing));
  return !isDeliberate && promptLikeness() >= LEAST_LIKENESS && !differAsNamed(a, b) ? 'prompt' : undefined;
}

/** Whether the prompts differ only in words that the names differ in too, as one job for each of two cities would. */
function differAsNamed(a: Schedule, b: Schedule): boolean {
  const termsOf = (text: string) => wordsOf(text.replace(/[\u3400-\u9fff]|\d+/g, ' $& '));
  const [nameA, nameB] = [termsOf(a.name), termsOf(b.name)];
  const [promptA, promptB] = [termsOf(a.prompt), termsOf(b.prompt)];
  const rest = (terms: string[]) =>
    terms.filter((term) => nameA.includes(term) === nameB.includes(term)).join();
  return promptA.join() !== promptB.join() && rest(promptA) === rest(promptB);
}

function wordsOf(text: string): string[] {
  return toPlainCaseless(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/**
 * Reduces a name to its telling words. Whole words are compared, since `news-am` and `news-pm` are as close as a typo.
 */
function nameKey(name: string): string {
  const words = wordsOf(
    toPlainForms(name.slice(0, LONGEST_NAME))
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/\(\d+\)$/, '')
      .replace(/[a-z]\w*(?=[\u3400-\u9fff])|[\u3400-\u9fff](?=[a-z])/gi, '$& '),
  );
  const telling = wordsOf(words.join(' ').replace(FILLER_PHRASE, ' ')).filter((word) => !FILLER.test(word));
  return (telling.length > 0 ? telling : words)
    .map((word) => word.replace(/s$/, ''))
    .sort()
    .join('');
}

/** Splits a prompt into runs of three characters. Words would not do, since Chinese has no spaces. */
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
