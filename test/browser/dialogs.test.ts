import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { undo } from '../../src/core/app/undo/operations';
import { reportJob, showJob } from '../../src/core/review/jobs/operations';
import { listProposals } from '../../src/core/review/proposals/operations';
import { plannedJob, runningJob } from '../support/records';
import { makeVault } from '../support/vault';
import { MAP, writable } from '../support/writes';
import { launchChromium } from './chromium';
import { button, pageOn, settled } from './sign-off';

const PATH = 'Propose/a.md';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function open(vault) {
  const page = await pageOn(browser, { vault: vault.root });
  return { page, dialog: page.locator('.modal').first(), dashboard: page.locator('.signoff-dashboard') };
}

const openTab = (page, name) => page.getByRole('tab', { name }).click();
const focusIn = (page) =>
  page.evaluate(() => document.activeElement.closest('.modal') && document.activeElement.tagName);
const clickOutside = (page) => page.mouse.click(5, 5);

function writableNow(files) {
  const made = writable(files);
  // On disk from the start, so that the plugin shares the command's history, as it does on one computer.
  void made.vault.root;
  made.vault.setNow(new Date(Date.now() - 60_000).toISOString());
  return made;
}

async function reportedJob() {
  const vault = makeVault();
  await runningJob(vault);
  const report = { summary: 'Uploaded the draft', changedFiles: [], checks: ['Opened it'] };
  await vault.as('codex')(reportJob, { id: 'j1', report });
  return vault;
}

describe('the focus', () => {
  it.each([
    [
      'Archive',
      'Health',
      async (page) => {
        await button(page.locator('.signoff-item', { hasText: 'Lost' }), 'Next steps')
          .first()
          .click();
        await page.locator('.menu-item', { hasText: 'Archive' }).click();
      },
    ],
    ['Undo', 'Log', (page) => button(page, 'Undo').click()],
    ['Move', 'Health', (page) => button(page, 'Move to scratch').click()],
  ])('is not on %s when its dialog opens, so Enter confirms nothing', async (label, tab, ask) => {
    const { vault, write } = writableNow({
      'routes.json': { routes: { free: MAP.routes.free, archive: 'Archive', scratch: 'Scratch' } },
      'Free/Lost.md': 'lost\n',
      'fix.py': 'print()',
    });
    await write('Free/Lost.md', 'append', 'more');
    const { page, dialog } = await open(vault);
    await openTab(page, tab);
    await settled(page);
    for (const head of await page.locator('.signoff-group-head').all())
      if ((await head.getAttribute('aria-expanded')) === 'false') await head.click();
    await ask(page);
    await button(dialog, label).click({ trial: true });
    await page.keyboard.press('Enter');
    await settled(page);
    expect([vault.read('Free/Lost.md'), vault.read('fix.py'), await focusIn(page)]).toEqual([
      'lost\nmore\n',
      'print()',
      'DIV',
    ]);
  });

  it('stays inside after a refused decision, where the keys still work', async () => {
    const vault = makeVault();
    const { path } = await plannedJob(vault);
    const { page, dialog } = await open(vault);
    await button(page, 'Review next').click();
    await dialog.getByText('Upload').waitFor();
    vault.edit(path, (text) => text.replace('"Upload"', '"Wipe the disk"'));
    await button(dialog, 'Approve').click();
    await dialog.getByText('changed while you were looking').waitFor();
    await settled(page);
    expect(await focusIn(page)).toBe('DIV');
    await page.keyboard.press('r');
    await dialog.waitFor({ state: 'detached' });
  });

  it('goes to the comment that a refusal asks for, so that typing it presses no key', async () => {
    const vault = await reportedJob();
    const { page, dialog } = await open(vault);
    await button(page, 'Review next').click();
    await button(dialog, 'Send back').click();
    await dialog.getByText('Say what should change').waitFor();
    await page.keyboard.type('add a date');
    expect(await dialog.locator('textarea').inputValue()).toBe('add a date');
  });
});

describe('an edit to a proposal', () => {
  async function editing(mode = 'append', options = {}) {
    const { vault, write } = writableNow({ [PATH]: 'one\ntwo\n' });
    await write(PATH, mode, 'theirs', options);
    const opened = await open(vault);
    await button(opened.dashboard, 'Review').click();
    await button(opened.dialog, 'Edit').click();
    const box = opened.dialog.locator('.signoff-hunk');
    await box.fill('mine');
    return { ...opened, vault, box };
  }

  it.each([
    ['a click outside', clickOutside],
    ['a double-click outside', (page) => page.mouse.dblclick(5, 5)],
    ['Escape', (page) => page.keyboard.press('Escape')],
    ['Close', (page) => button(page.locator('.signoff-dialog'), 'Close').click()],
  ])('is not lost to %s without a question', async (_, leave) => {
    const { page, dialog, box, vault } = await editing();
    await leave(page);
    await button(page, 'Keep editing').click();
    await page.keyboard.type(' again');
    expect(await box.inputValue()).toBe('mine again');

    await leave(page);
    await button(page, 'Discard').click();
    await dialog.waitFor({ state: 'detached' });
    expect(vault.read(PATH)).toBe('one\ntwo\n');
  });

  it('can be seen as a diff, taken up again, and dropped', async () => {
    const { page, dialog, box } = await editing();
    const added = () => dialog.locator('.signoff-diff-line.is-added').allTextContents();
    await button(dialog, 'Show the diff').click();
    expect(await added()).toEqual(['+mine']);
    await page.keyboard.down('e');
    await box.waitFor();
    await page.keyboard.down('e');
    await page.keyboard.up('e');
    expect(await box.inputValue()).toBe('mine');
    await button(dialog, 'Discard my edits').click();
    expect(await added()).toEqual(['+theirs']);
    await clickOutside(page);
    expect(await page.locator('.modal').count()).toBe(0);
  });

  it('is appended after a line that the note has gained, and marked in the Log', async () => {
    const { page, dialog, vault } = await editing();
    vault.write(PATH, 'one\ntwo\nthree\n');
    await button(dialog, 'Approve with my edits').click();
    await expect.poll(() => vault.read(PATH)).toBe('one\ntwo\nthree\nmine\n');
    await openTab(page, 'Log');
    await expect
      .poll(() => page.locator('.signoff-entry-who').allTextContents())
      .toEqual(['You approved With edits', 'You applied a change by codex With edits', 'codex proposed']);
  });

  it('that changes nothing is not called one', async () => {
    const { dialog, box, vault } = await editing();
    await box.fill('theirs');
    await button(dialog, 'Approve').click();
    await dialog.waitFor({ state: 'detached' });
    expect((await vault.person(listProposals)).proposals).toMatchObject([
      { status: 'applied', amended: false },
    ]);
  });

  it('stays on screen to be copied when it no longer fits', async () => {
    const { dialog, vault } = await editing('edit', { find: 'two' });
    vault.write(PATH, 'one\nother\n');
    await button(dialog, 'Approve with my edits').click();
    expect(await dialog.getByLabel('Your edits no longer fit').inputValue()).toBe('mine');
    expect(vault.read(PATH)).toBe('one\nother\n');
  });
});

it('any dialog asks before it drops typed text', async () => {
  const { page } = await open(makeVault());
  await page.evaluate("host.runCommand('new-job')");
  await page.locator('.modal textarea').waitFor();
  await page.keyboard.type('Sort the inbox');
  await clickOutside(page);
  await button(page, 'Keep editing').click();
  expect(await page.locator('.modal textarea').inputValue()).toBe('Sort the inbox');
});

describe('the batch dialog', () => {
  async function batch() {
    const { vault, write } = writableNow();
    for (const name of ['a', 'b', 'c']) await write(`Propose/${name}.md`, 'create', name, { run: 'tidy' });
    const opened = await open(vault);
    await button(opened.dashboard, 'Review').click();
    const item = (name) => opened.dialog.locator('.signoff-batch-item', { hasText: `Propose/${name}.md` });
    const outcomes = async () =>
      (await vault.person(listProposals)).proposals.map(({ status, comment }) => [status, comment]);
    return { ...opened, item, outcomes };
  }

  it('stores a comment on the proposal that it was written for', async () => {
    const { page, dialog, item, outcomes } = await batch();
    await item('b').getByRole('checkbox').uncheck();
    await item('b').getByRole('textbox').fill('Wrong folder');
    await button(dialog, 'Approve 2').click();
    await dialog.getByText('Review 1 proposal').waitFor();
    await item('b').getByRole('checkbox').check();
    await button(dialog, 'Reject 1').click({ trial: true });
    await page.keyboard.press('r');
    await expect.poll(outcomes).toEqual([
      ['applied', null],
      ['rejected', 'Wrong folder'],
      ['applied', null],
    ]);
  });

  it('ticks all and none, by button and by key, and gives one comment to all that are ticked', async () => {
    const { page, dialog, item, outcomes } = await batch();
    const ticked = () => dialog.locator(':checked').count();
    const counts = [];
    for (const press of [
      () => button(dialog, 'Tick none').click(),
      () => page.keyboard.press('t'),
      () => page.keyboard.press('n'),
      () => button(dialog, 'Tick all').click(),
    ])
      counts.push(await press().then(ticked));
    expect(counts).toEqual([0, 3, 0, 3]);

    await item('c').getByRole('checkbox').uncheck();
    await item('a').getByRole('textbox').fill('Too short');
    await button(dialog, 'Use for all ticked').click();
    await button(dialog, 'Reject 2').click();
    await expect.poll(outcomes).toEqual([
      ['rejected', 'Too short'],
      ['rejected', 'Too short'],
      ['pending', null],
    ]);
  });
});

describe('a job', () => {
  it('that was sent back says so, with the comment and its report', async () => {
    const { page, dialog, dashboard } = await open(await reportedJob());
    await button(dashboard, 'Send back').click();
    await dialog.locator('textarea').fill('Add a date');
    await button(dialog, 'Send back').click();
    await page.locator('.notice', { hasText: 'Sent back: Deploy the post' }).waitFor();
    await dashboard.getByText('Sent back: Add a date').waitFor();
    await button(dashboard, 'Approve').click();
    await dialog.getByText('Sent back: Add a date').waitFor();
    expect(await dialog.textContent()).toContain('Earlier reportUploaded the draft');
  });

  it('that is rejected is called so, though its status is cancelled', async () => {
    const vault = makeVault();
    await plannedJob(vault);
    const { page, dialog, dashboard } = await open(vault);
    await button(dashboard, 'Reject').click();
    await button(dialog, 'Reject').click();
    await page.locator('.notice', { hasText: 'Rejected: Deploy the post' }).waitFor();
    await openTab(page, 'Jobs');
    await expect.poll(() => dashboard.locator('.signoff-status').allTextContents()).toEqual(['Rejected']);
    expect((await vault.person(showJob, { id: 'j1' })).status).toBe('cancelled');
  });
});

it.each([
  ['who', (page) => page.getByLabel('Who').selectOption('codex')],
  ['day', (page, day) => page.getByLabel('Day', { exact: true }).fill(day)],
])('the Log offers no Undo for what is undone when filtered by %s', async (_, filter) => {
  const { vault, write } = writable({ 'Free/a.md': 'a\n' });
  const day = new Date(Date.now() - 9 * 86_400_000).toISOString().slice(0, 10);
  vault.setNow(`${day}T06:00:00Z`);
  const { id } = await write('Free/a.md', 'append', 'b');
  vault.setNow(new Date().toISOString());
  await vault.person(undo, { id });
  const { page } = await open(vault);
  await openTab(page, 'Log');
  await page.getByText('Undone', { exact: true }).waitFor();
  await filter(page, day);
  await expect
    .poll(() => page.locator('.signoff-entry').allTextContents())
    .toEqual([expect.stringMatching(/^codex wrote.*Undone$/)]);
});
