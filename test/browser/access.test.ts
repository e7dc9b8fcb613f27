import axe from 'axe-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { makeDemo } from '../../scripts/demo/make-demo';
import { catalogueFor } from '../../src/locales/for-language';
import { plannedJob } from '../support/records';
import { makeVault, scratchFolder, vaultAt } from '../support/vault';
import { launchChromium } from './chromium';
import { visitScreens } from './screens';
import { button, deadLink, pageOn } from './sign-off';

const LONG = 'Averylongnamewithoutanyspace'.repeat(3) + '很长的中文名称'.repeat(4);

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function demoWithLongNames() {
  const vault = vaultAt(scratchFolder());
  await makeDemo(vault.root);
  vault.setNow(new Date().toISOString());
  vault.write(`${LONG}/${LONG}.md`, `[[${LONG}x]]`);
  await plannedJob(vault, { intent: LONG, actor: { entrypoint: 'telegram', userId: '42' } });
  return vault.root;
}

/** The elements that stick out of the side of a screen, other than in a field that scrolls its own text. */
const overflowIn = (root) => {
  const { left, right } = root.getBoundingClientRect();
  return [...root.querySelectorAll('*')]
    .filter((el) => {
      const box = el.getBoundingClientRect();
      return box.width > 0 && (box.right > right + 1 || box.left < left - 1);
    })
    .map((el) => `${el.tagName}.${el.getAttribute('class')}`);
};

it.each([
  { theme: 'light', language: 'en', sidebar: 400 },
  { theme: 'dark', language: 'vi', sidebar: 250 },
  { theme: 'light', language: 'zh-TW', mobile: true, viewport: { width: 250, height: 700 } },
  { theme: 'dark', language: 'en', mobile: true, viewport: { width: 250, height: 700 } },
])('no screen overflows, and axe-core finds nothing serious: %j', { timeout: 180_000 }, async (options) => {
  const page = await pageOn(browser, { vault: await demoWithLongNames(), ...options });
  await page.evaluate(axe.source);
  const faults = [];
  await visitScreens(page, catalogueFor(options.language), async (name, selector) => {
    const ours = selector === '.modal' ? '.signoff-dialog' : selector;
    const { violations } = await page.evaluate(
      (within) => window.axe.run(within, { resultTypes: ['violations'] }),
      ours,
    );
    for (const { id, impact, nodes } of violations)
      if (['serious', 'critical'].includes(impact))
        faults.push(`${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    faults.push(
      ...(await page.locator(selector).first().evaluate(overflowIn)).map((el) => `${name}: ${el} overflows`),
    );
  });
  expect(faults).toEqual([]);
});

it('a job is approved and a route changed by keyboard alone, with the focus in sight', async () => {
  const vault = makeVault({ 'routes.json': { routes: { work: 'Work' } }, 'Work/A.md': '' });
  await plannedJob(vault);
  const page = await pageOn(browser, { vault: vault.root });
  const tabTo = async (locator) => {
    await locator.waitFor();
    for (let presses = 0; !(await locator.evaluate((el) => el.matches(':focus'))); presses++) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press('Tab');
    }
    expect(
      await locator.evaluate((el) => getComputedStyle(el).outlineStyle + getComputedStyle(el).boxShadow),
    ).not.toBe('nonenone');
  };
  const use = async (locator) => {
    await tabTo(locator);
    // A button that decides something takes no key for a moment after it appears.
    await page.locator(':focus:not([aria-disabled])').waitFor();
    await page.keyboard.press('Enter');
  };
  await use(button(page.locator('.signoff-dashboard'), 'Approve'));
  await use(button(page.locator('.modal'), 'Approve'));
  await page.getByText('Nothing needs you').first().waitFor();

  await use(button(page, 'Open overview'));
  await tabTo(page.getByRole('tab', { name: 'Boards' }));
  await page.keyboard.press('End');
  await use(button(page, 'Edit the route work'));
  await tabTo(page.locator('.modal select'));
  await page.keyboard.press('ArrowDown');
  await use(button(page, 'Save'));
  await page.locator('.signoff-data').getByText('Off limits').waitFor();
  expect(JSON.parse(vault.read('routes.json')).routes.work).toEqual({ path: 'Work', write: 'none' });
});

it('a long list follows its scrolling and size in a pop-out window', async () => {
  const links = Array.from({ length: 500 }, (_, at) => deadLink(`Gone ${at + 100}`)).join();
  const page = await pageOn(browser, { vault: makeVault({ 'Note.md': links }).root });
  await page.getByRole('button', { name: /Broken links/ }).waitFor();
  const opening = page.waitForEvent('popup');
  await page.evaluate(
    "moveToWindow(document.querySelector('.signoff-view'), window.open('', '', 'width=400,height=300'))",
  );
  const popOut = await opening;
  await popOut.addStyleTag({ content: '.signoff-view { height: 100vh }' });
  await popOut.setViewportSize({ width: 400, height: 300 });
  await popOut.getByRole('button', { name: /Broken links/ }).click();
  await popOut.getByText('"Gone 100/').waitFor();
  await popOut.setViewportSize({ width: 400, height: 1500 });
  await popOut.getByText('"Gone 120/').waitFor();
  await popOut.locator('.signoff-panel').evaluate((el) => el.scrollTo(0, el.scrollHeight));
  await popOut.getByText('"Gone 595/').waitFor();
  expect(await popOut.locator('.signoff-row').count()).toBeLessThan(60);
});

it('switching it off leaves no listener, timer, observer or element', async () => {
  const page = await pageOn(browser, { vault: await demoWithLongNames(), enable: false });
  await page.evaluate(() => {
    const live = (window.live = new Map());
    const isOurs = () => new Error().stack.includes('/main.js');
    Error.stackTraceLimit = 50;
    const after = (object, name, note) => {
      const original = object[name];
      object[name] = function (...args) {
        const result = original.apply(this, args);
        note(this, args, result);
        return result;
      };
    };
    const { setTimeout: later } = window;
    window.setTimeout = (work, ms, ...args) => {
      const id = later(() => (live.delete(id), work(...args)), ms);
      if (isOurs()) live.set(id, `timeout ${ms}`);
      return id;
    };
    after(window, 'setInterval', (_, [, ms], id) => isOurs() && live.set(id, `interval ${ms}`));
    for (const name of ['clearTimeout', 'clearInterval']) after(window, name, (_, [id]) => live.delete(id));
    for (const target of [window, document]) {
      after(
        target,
        'addEventListener',
        (_, [type, listener]) => isOurs() && live.set(listener, `listener ${type}`),
      );
      after(target, 'removeEventListener', (_, [, listener]) => live.delete(listener));
    }
    for (const source of ['vault', 'workspace', 'metadataCache'].map((name) => window.host.app[name])) {
      after(source, 'on', (_, [name], ref) => isOurs() && live.set(ref, `event ${name}`));
      after(source, 'offref', (_, [ref]) => live.delete(ref));
    }
    after(ResizeObserver.prototype, 'observe', (observer) => live.set(observer, 'observer'));
    after(ResizeObserver.prototype, 'disconnect', (observer) => live.delete(observer));
  });
  const live = () =>
    page.evaluate(() => [...new Set([...window.live.values()].map((each) => each.split(' ')[0]))].sort());
  await page.evaluate('enablePlugin()');
  await button(page, 'Open overview').click();
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.locator('.signoff-entry').first().waitFor();
  await page.evaluate("host.runCommand('tidy-up')");
  expect(await live()).toEqual(expect.arrayContaining(['event', 'interval', 'listener', 'observer']));

  await page.evaluate('host.unloadPlugin()');
  await expect.poll(live, { timeout: 900 }).toEqual([]);
  expect(await page.locator('[class*=signoff], .modal').count()).toBe(0);
});
