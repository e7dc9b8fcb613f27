import type { LongTask, ProgressOptions } from './ports';

const LARGE_SLICE = 5000;

/** For work on every note, which would otherwise hold up the app. */
export async function inSlices<Item>(
  { progress, sliceSize = LARGE_SLICE }: ProgressOptions,
  task: LongTask,
  items: readonly Item[],
  work: (slice: readonly Item[]) => unknown,
): Promise<void> {
  for (let start = 0; start < items.length; start += sliceSize) {
    await work(items.slice(start, start + sliceSize));
    await progress?.(task, Math.min(start + sliceSize, items.length), items.length);
  }
}
