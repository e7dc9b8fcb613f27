import type { Bullet } from './read-day';

/** Telegram's, in UTF-16 units, less one for the line end that the command prints. */
const MAX_LENGTH = 4095;
/** More could never fit. */
const MAX_BULLETS = 1000;

export interface Part {
  readonly title: string;
  readonly bullets: readonly Bullet[];
}

/** Drops whole bullets from the end of whichever part is longest, and says how many. `more` says where they are. */
export function fitMessage(
  head: string,
  parts: readonly Part[],
  more: string,
): { text: string; leftOut: number } {
  const shown = parts
    .filter(({ bullets }) => bullets.length > 0)
    .map((part) => {
      const count = Math.min(part.bullets.length, MAX_BULLETS);
      return { part, count, text: partText(part, count) };
    });
  for (;;) {
    const leftOut = shown.reduce((sum, { part, count }) => sum + part.bullets.length - count, 0);
    const text = [head, ...shown.map((each) => each.text), ...(leftOut > 0 ? [more] : [])].join('\n\n');
    const [longest] = shown.filter(({ count }) => count > 0).sort((a, b) => b.text.length - a.text.length);
    if (text.length <= MAX_LENGTH || !longest) return { text: text.slice(0, MAX_LENGTH), leftOut };
    longest.text = partText(longest.part, --longest.count);
  }
}

function partText({ title, bullets }: Part, count: number): string {
  const lines = bullets
    .slice(0, count)
    .flatMap(({ text, group }, at) => [
      ...(group && group !== bullets[at - 1]?.group ? [`${group}:`] : []),
      `• ${text}`,
    ]);
  return [title, ...lines, ...(count < bullets.length ? [`… and ${bullets.length - count} more`] : [])].join(
    '\n',
  );
}
