import type { Progress, Task } from './ports';

/** So many notes take a few milliseconds on a phone. */
const SLICE = 50;

/** For work on every note, which would otherwise hold up the app. */
export async function inSlices<Item>(
  { progress }: { readonly progress?: Progress },
  task: Task,
  items: readonly Item[],
  work: (slice: readonly Item[]) => unknown,
): Promise<void> {
  for (let start = 0; start < items.length; start += SLICE) {
    await work(items.slice(start, start + SLICE));
    await progress?.(task, Math.min(start + SLICE, items.length), items.length);
  }
}
