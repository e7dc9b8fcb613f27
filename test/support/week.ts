import { expect } from 'vitest';
import { keepChanges } from '../../src/core/app/changes/decisions';
import { listChanges } from '../../src/core/app/changes/operations';
import { snapshot } from '../../src/core/app/changes/snapshot';
import { applySetup } from '../../src/core/app/setup/operations';
import { listInbox, openReview } from '../../src/core/app/views/operations';
import { showStatus } from '../../src/core/app/views/status';
import { allowHere } from '../../src/core/review/allow';
import { foldHandoff } from '../../src/core/review/handoffs/operations';
import { takeInDrops } from '../../src/core/review/decisions/operations';
import { decideOn } from './records';

export const WEEK = ['04', '05', '06', '07', '08', '09', '10'].map((day) => `2027-01-${day}`);

/**
 * Sets a vault up with the default answer, and plays `work` on each of seven days. A step that is refused fails the test.
 * Each night the person says yes to all that needs them, and archives an incomplete handoff. Returns what that was, by day.
 */
export async function playWeek(vault, work) {
  vault.setNow('2027-01-03T20:00:00+08:00');
  await vault.person(applySetup, {});
  await vault.person(snapshot);
  const decisions = [];
  for (const [index, day] of WEEK.entries()) {
    const at = (time) => vault.setNow(`${day}T${time}:00+08:00`);
    at('09:00');
    await work({ day, index, at });
    at('23:00');
    decisions.push(await decideAll(vault));
    expect(await vault.person(showStatus), day).toMatchObject({ needsPerson: [], alarms: [], problem: null });
  }
  return decisions;
}

async function decideAll(vault) {
  const made = [];
  await vault.person(takeInDrops, {});
  for (const { id, needsPerson, warnings } of (await vault.person(listChanges)).sets) {
    if (!needsPerson) continue;
    made.push(warnings.join());
    await vault.person(keepChanges, { id });
  }
  for (let id; ([id] = await vault.person(listInbox)) && id !== undefined && made.length < 20;) {
    const { row, allowance } = await vault.person(openReview, { id });
    if (row.step === 'fold') {
      await vault.person(foldHandoff, { id });
      continue;
    }
    made.push(row.title);
    if (allowance?.approvals) await vault.person(allowHere, { id, shown: allowance });
    await decideOn(vault, id, row.step === 'mend' ? 'archive' : 'approve');
  }
  return made;
}
