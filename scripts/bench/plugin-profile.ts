import type { CDPSession } from 'playwright-core';

/** In the page's milliseconds. */
export interface LongTask {
  readonly startTime: number;
  readonly duration: number;
}

export async function startProfile(cdp: CDPSession): Promise<void> {
  await cdp.send('Performance.enable');
  await cdp.send('Profiler.enable');
  await cdp.send('Profiler.setSamplingInterval', { interval: 500 });
  await cdp.send('Profiler.start');
}

/**
 * The time of the samples with a function of main.js on the stack, in all and in the worst of the long tasks. The rest
 * of such a task is the stand-in's, the browser's layout, or the collector's, which has no stack.
 */
export async function timeInPlugin(cdp: CDPSession, longTasks: readonly LongTask[]) {
  const { profile } = await cdp.send('Profiler.stop');
  const { metrics } = await cdp.send('Performance.getMetrics');
  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const ours = new Set(
    profile.nodes.flatMap(({ id, callFrame }) => (callFrame.url.endsWith('/main.js') ? id : [])),
  );
  for (const id of ours) for (const child of nodes.get(id)?.children ?? []) ours.add(child);

  let at =
    profile.startTime / 1000 - (metrics.find(({ name }) => name === 'NavigationStart')?.value ?? NaN) * 1000;
  const samples = (profile.samples ?? []).flatMap((id, index) => {
    const ms = (profile.timeDeltas?.[index] ?? 0) / 1000;
    at += ms;
    return ours.has(id) ? { at, ms } : [];
  });
  const within = ({ startTime, duration }: LongTask) =>
    samples.reduce((sum, { at, ms }) => sum + (at >= startTime && at <= startTime + duration ? ms : 0), 0);
  return {
    ourMs: within({ startTime: 0, duration: Infinity }),
    worstMs: Math.max(0, ...longTasks.map(within)),
  };
}
