import type { LongTask, ProgressOptions } from './ports';

const LARGE_SLICE = 5000;

/** Works through many items a slice at a time, and reports progress in between, so that the app stays responsive. */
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
