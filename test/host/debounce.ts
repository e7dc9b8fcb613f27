import type * as Api from 'obsidian';

/** Without `resetTimer`, the first call sets the deadline and later ones only replace the arguments. */
export function debounce<Args extends unknown[], Result>(
  callback: (...args: [...Args]) => Result,
  timeout = 0,
  resetTimer = false,
): Api.Debouncer<Args, Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let waiting: [...Args] | undefined;

  function cancel(): Api.Debouncer<Args, Result> {
    clearTimeout(timer);
    timer = waiting = undefined;
    return debouncer;
  }

  function run(): Result | undefined {
    const args = waiting;
    cancel();
    return args && callback(...args);
  }

  function request(...args: [...Args]): Api.Debouncer<Args, Result> {
    if (resetTimer) cancel();
    waiting = args;
    timer ??= setTimeout(run, timeout);
    return debouncer;
  }

  const debouncer: Api.Debouncer<Args, Result> = Object.assign(request, { cancel, run });
  return debouncer;
}
