import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { afterEach, beforeEach, vi } from 'vitest';

/** Spies on these functions of `node:fs` in each test. `vi.mock` would miss the modules that an earlier file loaded. */
export function spyOnFs(...names) {
  beforeEach(() => {
    for (const name of names) vi.spyOn(fs, name);
    syncBuiltinESMExports();
  });
  afterEach(() => {
    for (const name of names) fs[name].mockRestore();
    syncBuiltinESMExports();
  });
}
