import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { propertyOf } from '../../scripts/fuzz/cases';
import { growthFault } from '../../scripts/fuzz/growth';
import { stepwiseEqualsRebuilt } from '../../scripts/fuzz/steps';
import { loadTargets } from '../../scripts/fuzz/targets';
import { rounds } from '../support/rounds';

// `npm run fuzz` runs the same properties for longer, and measures growth.
describe('on random text', async () => {
  it.each(await loadTargets())('$name neither crashes nor breaks its promises', async (target) => {
    await expect(fc.assert(propertyOf(target), { numRuns: 300 })).resolves.toBeUndefined();
  });

  it('a crash is told from a refusal', async () => {
    const read = (text) => text.missing.length;
    const broken = { name: 'broken', pieces: ['a'], frames: ['…'], read };
    expect((await fc.check(propertyOf(broken))).failed).toBe(true);
    expect(await growthFault(read, (length) => 'a'.repeat(length), 8)).toContain('length');
  });
});

it("the server's index, updated step by step, equals one rebuilt", { tags: 'sampled' }, async () => {
  await expect(
    fc.assert(stepwiseEqualsRebuilt, { numRuns: rounds(100), endOnFailure: true }),
  ).resolves.toBeUndefined();
});
