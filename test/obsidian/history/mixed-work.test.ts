// @vitest-environment jsdom
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { openContext } from '../../../src/core/app/perform';
import { readText } from '../../../src/core/history/store/packs';
import { loadAudit } from '../../../src/core/monitoring/audit/findings';
import { recorderOf, uiOf } from '../../support/plugin';
import { inObsidian, wait } from './recorded';

const STEPS = ['type', 'type', 'save', 'agent', 'plugin', 'command', 'both', 'rename', 'restart', 'pause'];
const count = (text, letter) => text.split(letter).length - 1;
const orders = fc.sample(fc.array(fc.constantFrom(...STEPS), { minLength: 14, maxLength: 14 }), 40);

/** The person only ever types `p`, and the agent only writes `a`. */
it.each(orders.map((steps) => [steps.join(' ')]))(
  'each change has its own author: %s',
  { tags: 'soak' },
  async (order) => {
    let path = 'None/0.md';
    const app = await inObsidian({ [path]: 'T\n\n-\n\nE' });
    const { host, vault } = app;
    const command = () => (vault.setNow(new Date().toISOString()), vault.as('cron')(snapshot));
    const steps = {
      type: () => host.type('p'),
      save: app.save,
      agent: () => app.outside(path, `a${vault.read(path)}`),
      plugin: () => recorderOf(host).flush(),
      command,
      both: () => Promise.all([recorderOf(host).flush(), command()]),
      async rename(at) {
        await host.explorer.rename(path, `${at + 1}`);
        path = `None/${at + 1}.md`;
      },
      restart: () => app.save().then(() => app.restart()),
      pause: () => wait(70),
    };
    await host.openNote(path);
    for (const [at, step] of order.split(' ').entries()) {
      wait(1);
      await steps[step](at);
      await host.settle();
    }
    await app.record();

    for (const context of [await openContext(uiOf(host).session), await vault.context()]) {
      const { history } = await loadAudit(context);
      const added = { person: { p: 0, a: 0 }, nobody: { p: 0, a: 0 } };
      for (const { path, before, after, actor } of history.changes) {
        if (!path.startsWith('None/')) continue;
        const [old = '', text = ''] = [
          await readText(context, history, before),
          await readText(context, history, after),
        ];
        for (const letter of 'pa')
          added[actor?.by ?? 'nobody'][letter] += count(text, letter) - count(old, letter);
      }
      const text = vault.read(path);
      expect(added).toEqual({ person: { p: count(text, 'p'), a: 0 }, nobody: { p: 0, a: count(text, 'a') } });
    }
  },
);
