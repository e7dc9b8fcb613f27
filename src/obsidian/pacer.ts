/** This is well below the 50 ms at which typing starts to stutter, since the step that is under way runs over it. */
const SLICE_MS = 10;
/** So many notes or records take a few milliseconds on a phone. */
export const SLICE_SIZE = 50;

/** Gives a function to await between small steps of long work. It lets the app draw once a slice's time is used up. */
export function pacer(): () => Promise<void> | undefined {
  let until = 0;
  return () =>
    performance.now() < until
      ? undefined
      : nextTask().then(() => void (until = performance.now() + SLICE_MS));
}

/** Waits for the next task. A timer would not do, since a window in the background gets one only once a second. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
