import fc from 'fast-check';
import { beforeEach } from 'vitest';

/** All chance in a test's own process follows from this. `TEST_SEED=7 npm test` tries other cases. */
const SEED = Number(process.env.TEST_SEED ?? 1);

fc.configureGlobal({ seed: SEED });

// Ids and the waits between tries. Each test starts anew, so that it runs alone as it does among the others.
beforeEach(() => {
  let state = (SEED * 7919) % 2_147_483_647 || 1;
  Math.random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => Math.random() * 256));
    return array;
  };
});
