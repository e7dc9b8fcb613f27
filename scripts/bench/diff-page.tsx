import { makePatch } from '../../src/core/base/patch/make-patch';
import { en } from '../../src/locales/en';
import { Diff } from '../../src/ui/parts/diff';
import { mount, unmount, type UiContext } from '../../src/ui/ui-context';

/** Runs in the page. Times each task with its layout: making the patch, the first rows, and the slowest of five clicks. */
async function timeDiff(before: string, after: string): Promise<number[]> {
  const el = document.body.createDiv('signoff');
  const timed = async (work: () => void) => {
    // The rest of a page is drawn in later tasks.
    await new Promise((resolve) => setTimeout(resolve, 300));
    const start = performance.now();
    work();
    // Preact draws in a microtask.
    await Promise.resolve();
    el.getBoundingClientRect();
    return performance.now() - start;
  };
  let patch = makePatch('', '');
  const times = [
    await timed(() => (patch = makePatch(before, after))),
    await timed(() => mount(el, { t: en } as UiContext, <Diff patch={patch} before={before} />)),
  ];
  let slowest = 0;
  for (let page = 0; page < 5; page++) {
    const button = el.querySelector<HTMLElement>('.signoff-more') ?? el.querySelector('button');
    slowest = Math.max(slowest, await timed(() => button?.click()));
  }
  unmount(el);
  el.remove();
  return [...times, slowest];
}

Object.assign(window, { timeDiff });
