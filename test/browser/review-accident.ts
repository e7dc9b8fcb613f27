import { mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { titleOf } from '../../src/core/base/paths';
import { button, pageOn } from './sign-off';

const FIRST = 'An agent put this line first.';
const LAST = 'An agent put this line last.';

/** What an agent's shell does to a vault that has an `index.md` and about fifty other notes. */
function tidyBadly(vault) {
  const notes = vault
    .paths()
    .filter((path) => path.endsWith('.md') && !/(?:index|AGENTS|CLAUDE)\.md$/.test(path));
  const long = notes.filter((path) => /^---\n[^]*?\n---\n(?:.*\n){12}/.test(vault.read(path)));
  const [edited, ...others] = long;
  const [deleted, moved, retagged] = [others.slice(0, 2), others.slice(2, 6), others.slice(6, 46)];
  for (const path of retagged)
    vault.write(path, vault.read(path).replace('---\n', '---\ntidied: true\n'), Date.now());
  for (const path of deleted) vault.remove(path);
  mkdirSync(join(vault.root, 'Regrouped'));
  for (const path of moved) renameSync(join(vault.root, path), join(vault.root, 'Regrouped', basename(path)));
  vault.write(edited, `${vault.read(edited).replace('\n---\n', `\n---\n${FIRST}\n`)}\n${LAST}\n`, Date.now());
  vault.write('index.md', `${vault.read('index.md').split('\n').slice(0, 15).join('\n')}\n`, Date.now());
  return { edited, deleted, retagged };
}

/**
 * With only the plugin, and no set-up: the person restores the index and the deleted notes, undoes one hunk
 * and keeps the rest. Returns how many milliseconds the damage took to show.
 */
export async function reviewAccident(browser, vault, { mobile }) {
  const page = await pageOn(browser, { vault: vault.root, mobile });
  const press = (control) => (mobile ? control.tap() : control.click());
  const [dashboard, review] = [page.locator('.signoff-dashboard'), page.locator('.signoff-review')];
  await page.evaluate("host.runCommand('open-changes')");
  await dashboard.getByText('No changes yet').waitFor({ timeout: 120_000 });

  const before = vault.snapshot();
  const { edited, deleted, retagged } = tidyBadly(vault);
  const [damaged, start] = [vault.snapshot(), Date.now()];
  const card = dashboard.locator('.signoff-set');
  await card.getByText(`Edited ${retagged.length + 2} files, moved 4 files, deleted 2 files`).waitFor();
  const took = Date.now() - start;
  expect(await card.textContent()).toMatch(/Deleted 2 files.*index\.md lost \d+ of \d+ lines/);

  await press(button(card, 'Review'));
  await review.getByText(`Same change in ${retagged.length} files`).waitFor();
  // A phone shows either the list or a file.
  const toList = () => mobile && press(review.locator('.signoff-review-back'));
  const decide = async (path, where, label) => {
    await press(
      review.locator('.signoff-review-row', { has: page.getByText(titleOf(path), { exact: true }) }),
    );
    await review.locator('.signoff-review-file-name').getByText(basename(path), { exact: true }).waitFor();
    await press(button(where, label));
  };
  const undone = review.locator('.signoff-review-row', { hasText: 'Undone' });
  for (const [at, path] of ['index.md', ...deleted].entries()) {
    await decide(path, review.locator('.signoff-review-file-head'), at === 0 ? 'Undo' : 'Restore');
    await review
      .locator('.signoff-review-file-name')
      .getByText(basename(path), { exact: true })
      .waitFor({ state: 'detached' });
    await toList();
    await expect.poll(() => undone.count(), { timeout: 30_000 }).toBe(at + 1);
  }
  const hunk = review.locator('[data-hunk]', { hasText: FIRST });
  await decide(edited, hunk, 'Undo');
  await hunk.getByText('Undone').waitFor();
  await toList();
  await press(button(review, 'Keep the rest'));
  await review.getByRole('status').getByText('Reviewed').waitFor();

  // A phone logs its decisions for the other devices, also before set-up.
  const files = Object.entries(vault.snapshot()).filter(
    ([path]) => !(mobile && path.startsWith('Signoff/logs/')),
  );
  expect(Object.fromEntries(files)).toEqual({
    ...damaged,
    ...Object.fromEntries(['index.md', ...deleted].map((path) => [path, before[path]])),
    [edited]: `${before[edited]}\n${LAST}\n`,
  });
  expect(await dashboard.locator('.signoff-set.is-open').count()).toBe(0);
  return took;
}
