import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { snapshot } from '../../src/core/app/changes/snapshot';
import { listLog } from '../../src/core/app/list-log';
import { showStatus } from '../../src/core/app/views/status';
import { listJobs } from '../../src/core/review/jobs/operations';
import { listProposals } from '../../src/core/review/proposals/operations';
import { plannedJob } from '../support/records';
import { scheduled } from '../support/schedules';
import { makeVault } from '../support/vault';
import { writable } from '../support/writes';
import { launchChromium } from './chromium';
import { button, pageOn, settled } from './sign-off';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function middleOf(control) {
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/**
 * Each gesture presses a control, and presses again in the same place once `changed` says that something else is there.
 * Those that the event gives away come late, so that only that sign can stop them.
 */
const REPEATS = {
  'double-click': async (page, control, changed) => {
    await page.mouse.click(...(await middleOf(control)));
    await changed();
    await settled(page);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  },
  'second click': async (page, control, changed) => {
    const place = await middleOf(control);
    await page.mouse.click(...place);
    await changed();
    await page.mouse.click(...place);
  },
  'double tap': async (page, control, changed) => {
    const place = await middleOf(control);
    await page.touchscreen.tap(...place);
    await changed();
    await page.touchscreen.tap(...place);
  },
  'held Enter': (page, control, changed) => hold(page, control, changed, 'Enter'),
  'second Enter': (page, control, changed) => pressTwice(page, control, changed, 'Enter'),
  'held letter': (page, control, changed) => hold(page, control, changed, 'a'),
  'second letter': (page, control, changed) => pressTwice(page, control, changed, 'a'),
};
const BY_POINTER = ['double-click', 'second click', 'double tap'];

async function hold(page, control, changed, key) {
  await middleOf(control);
  await control.focus();
  await page.keyboard.down(key);
  await changed();
  await settled(page);
  await page.keyboard.down(key);
  await page.keyboard.up(key);
}

async function pressTwice(page, control, changed, key) {
  await middleOf(control);
  await control.press(key);
  await changed();
  await page.keyboard.press(key);
}

/** A repeat that only its timing gives away gets a longer wait, so that it is in time on a busy machine too. */
async function pageFor(gesture, vault) {
  const page = await pageOn(browser, {
    vault: vault.root,
    hasTouch: gesture === 'double tap',
    enable: false,
  });
  // In the stand-in a notice covers the header, and would take the second click itself.
  await page.addStyleTag({ content: '.notice-container, .notice { pointer-events: none }' });
  await page.evaluate(
    (longer) => {
      const Plugin = window.evaluatePlugin();
      function WithDelay(...given) {
        const plugin = new Plugin(...given);
        Object.assign(plugin.delays, longer);
        return plugin;
      }
      return window.host.loadPlugin(WithDelay, window.served.manifest, { userEnabled: true });
    },
    /^second|tap$/.test(gesture) ? { repeat: 1200 } : {},
  );
  return page;
}

/** Puts a dialog's main button in one place, whatever the size of the dialog. */
const pinAt = (page, [x, y]) =>
  page.addStyleTag({ content: `.modal .mod-cta { position: fixed; left: ${x - 20}px; top: ${y - 10}px }` });

/** Looks on every frame, where a locator would look less and less often. */
const shown = (page, text) => () =>
  page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text);

const logged = async (vault, action) =>
  (await vault.person(listLog)).entries.filter((entry) => entry.action === action).length;

async function twoJobs() {
  const vault = makeVault({ '.obsidian/': '' });
  for (const jobId of ['j1', 'j2']) await plannedJob(vault, { jobId, intent: `Deploy ${jobId}` });
  const queued = async () => (await vault.person(listJobs)).jobs.filter((job) => job.status === 'queued');
  return { vault, queued };
}

describe('a repeat decides nothing that has just appeared', () => {
  it.each(Object.keys(REPEATS))('in Review next: %s', async (gesture) => {
    const { vault, queued } = await twoJobs();
    const page = await pageFor(gesture, vault);
    await button(page, 'Review next').click();
    const approve = button(page.locator('.modal'), 'Approve');
    await REPEATS[gesture](page, approve, shown(page, '2 of 2'));
    await settled(page);
    expect(await queued()).toHaveLength(1);

    await approve.click();
    await expect.poll(queued).toHaveLength(2);
  });

  it.each(['double-click', 'double tap'])('in a dialog that opens under the pointer: %s', async (gesture) => {
    const { vault, queued } = await twoJobs();
    const page = await pageFor(gesture, vault);
    const opener = button(page.locator('.signoff-dashboard'), 'Approve').first();
    await pinAt(page, await middleOf(opener));
    await REPEATS[gesture](page, opener, shown(page, 'Comment for the agent'));
    await settled(page);
    expect([await queued(), await page.locator('.modal').count()]).toEqual([[], 1]);
  });

  it('nor does it close the dialog that its first click opened', async () => {
    const page = await pageFor('double-click', (await twoJobs()).vault);
    await button(page, 'Review next').dblclick({ delay: 100 });
    await settled(page);
    expect(await page.locator('.modal').count()).toBe(1);
  });

  it('under a dialog that closes', async () => {
    const vault = makeVault({
      'routes.json': { routes: { work: 'Work' }, exclude: ['Gone'] },
      'Work/A.md': '',
    });
    const page = await pageFor('double tap', vault);
    const [x, y] = await middleOf(button(page, 'Keep the rule'));
    await page.evaluate("host.runCommand('new-job')");
    const cancel = button(page.locator('.modal'), 'Cancel');
    await cancel.evaluate(
      (el, css) => (el.style.cssText = css),
      `position:fixed;left:${x - 20}px;top:${y - 10}px`,
    );
    await REPEATS['double tap'](page, cancel, () => undefined);
    await settled(page);
    expect([await page.locator('.modal').count(), await button(page, 'Keep the rule').count()]).toEqual([
      0, 1,
    ]);
  });

  it.each(['double-click', 'second click', 'second letter'])('in the batch dialog: %s', async (gesture) => {
    const { vault, write } = writable({ 'Propose/a.md': 'a\n' });
    await write('Propose/a.md', 'append', 'b', { run: 'tidy' });
    await write('Free/b.md', 'create', '<%* run() %>', { run: 'tidy' });
    const page = await pageFor(gesture, vault);
    await button(page, 'Review').click();
    if (gesture === 'second click') await pinAt(page, [600, 400]);
    await REPEATS[gesture](page, button(page, 'Approve 1'), async () => {
      await shown(page, 'Review 1 proposal')();
      await page.keyboard.press('t');
    });
    await settled(page);
    const { proposals } = await vault.person(listProposals);
    expect(proposals.map(({ status }) => status)).toEqual(['applied', 'pending']);
    expect(await button(page, 'Approve 1').count()).toBe(1);
  });

  const ROWS = {
    'Keep the rule': async () =>
      makeVault({ 'routes.json': { routes: { work: 'Work' }, exclude: ['Aa', 'Bb'] }, 'Work/A.md': '' }),
    async Acknowledge() {
      const { vault, add, start, finish } = scheduled({
        'None/a.md': '',
        'Free/Riêng tư/a.md': '',
        'Free/drafts/a.md': '',
      });
      vault.setNow(new Date(Date.now() - 3_600_000).toISOString());
      for (const name of ['aa', 'bb']) {
        await add(name, { every: '1d', expects: ['free'] });
        await start(name);
        await finish(name);
      }
      return vault;
    },
    async Keep() {
      const vault = makeVault({ 'Aa.md': 'a', 'Bb.md': 'b' });
      vault.setNow(new Date().toISOString());
      await vault.person(snapshot);
      for (const path of ['Aa.md', 'Bb.md']) {
        vault.remove(path);
        await vault.person(snapshot, { endsSet: true });
      }
      return vault;
    },
  };
  it.each(Object.keys(ROWS).flatMap((label) => BY_POINTER.map((gesture) => [label, gesture])))(
    'in an Inbox row that moves up: %s, %s',
    async (label, gesture) => {
      const page = await pageFor(gesture, await ROWS[label]());
      await shown(page, '2 need you')();
      await settled(page);
      const first = button(page, label).first();
      const place = await middleOf(first);
      await REPEATS[gesture](page, first, shown(page, '1 needs you'));
      await settled(page);
      expect(await page.locator('.signoff-summary').textContent()).toContain('1 needs you');
      expect((await middleOf(first)).map(Math.round)).toEqual(place.map(Math.round));

      await first.click();
      await shown(page, 'Nothing needs you')();
    },
  );
});

describe('the pause switch', () => {
  it.each([...BY_POINTER, 'held Enter', 'second Enter'])('stays on after a %s', async (gesture) => {
    const { vault } = await twoJobs();
    const page = await pageFor(gesture, vault);
    const isOn = () => page.waitForFunction(() => document.querySelector('[aria-label="Resume agents"]'));
    await REPEATS[gesture](page, button(page, 'Pause all agents'), isOn);
    await settled(page);
    expect([await logged(vault, 'pause'), await logged(vault, 'resume')]).toEqual([1, 0]);
  });

  it('pauses at once, even straight after a resume', async () => {
    const { vault } = await twoJobs();
    const page = await pageFor('second click', vault);
    await button(page, 'Pause all agents').click();
    const isOff = () => page.waitForFunction(() => document.querySelector('[aria-label="Pause all agents"]'));
    await REPEATS['second click'](page, button(page.locator('.signoff-header'), 'Resume agents'), isOff);
    await expect.poll(() => logged(vault, 'pause')).toBe(2);
    expect((await vault.person(showStatus)).paused).toBeTruthy();
  });
});
