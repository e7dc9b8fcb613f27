// @vitest-environment jsdom
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { makeDemo } from '../../scripts/demo/make-demo';
import { troubleJobs } from '../../scripts/demo/troubled-jobs';
import { unsettleFacts } from '../../scripts/demo/unsettled-facts';
import { entryText } from '../../src/core/app/views/plain-summary';
import { writeNote } from '../../src/core/app/write';
import { phraseOf } from '../../src/core/base/errors';
import { titleOf } from '../../src/core/base/paths';
import { startRun } from '../../src/core/monitoring/schedules/runs/operations';
import { decide } from '../../src/core/review/decisions/operations';
import { en } from '../../src/locales/en';
import { screenCatalogueFor } from '../../src/locales/for-language';
import { openReview } from '../../src/ui/changes/open-review';
import { reviewRecords } from '../../src/ui/dialogs/review/review-dialog';
import { press } from '../host/fixture';
import { click, closes, eventually, monitorOf, pluginOn, shows, uiOf } from '../support/plugin';
import { decideOn, plannedJob } from '../support/records';
import { makeVault, QUICK_DISK, scratchFolder, vaultAt } from '../support/vault';

const INTERNAL = {
  'a record’s id': /\b(?:job|handoff|proposal)-(?:\d{8}-\w{8}|[\da-f]{12})\b/g,
  'a random id or a hash': /\b(?=[a-z]*\d)(?=\d*[a-z])(?:[0-9a-z]{8}|[\da-f]{12,})\b/g,
  'an operation or action':
    /\b(?:note|job|handoff|proposal|record|memory|health|schedule|run|route|file|audit|log|setup)\.(?!md\b|json\b)[a-z-]+/g,
  'a field or state': /\b[a-z]+(?:_[a-z]+)+\b|\b[a-z]+(?:[A-Z][a-z]+)+\b/g,
  'a quoted field': /["“](?:until|reason|tool|summary|changes|verification|rollback|facts[\w.]*)["”]/g,
  'a rule’s name': /\b(?:broken-link|index-only|stray-file|protected-change|unlogged-write)\b/g,
  'the caller’s name': /(?<!\b(?:the|a|A|The) )\bperson\b(?! only)|You was/g,
  'a missing value': /\b(?:undefined|null|NaN|Invalid Date)\b|\[object/g,
};

/** Names that the person or an agent gave: two routes, a job's title, a folder, the job to look for in Hermes, and a setting. */
const THEIR_OWN = [
  'policy.freshness.maxAgeDays',
  'hot_memory',
  'reading_queue',
  'Try write_files',
  'node_modules',
  '3fa9c01b77de',
];

/** What the screen says, tooltips and labels for screen readers included. A note's own text is not the product's. */
function textsOnScreen(scope) {
  return [...document.querySelectorAll(`${scope}, ${scope} *`)]
    .filter((el) => !el.closest('.signoff-diff, textarea'))
    .flatMap((el) => [
      [...el.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : ' ')).join(''),
      ...['aria-label', 'placeholder', 'title'].map((name) => el.getAttribute(name) ?? ''),
    ]);
}

/** Goes through every tab, the newest change sets, and the dialog of everything in the Inbox. Gives the internal words that it saw. */
async function internalWordsIn(vault, language) {
  const t = screenCatalogueFor(language);
  const names = [...THEIR_OWN, ...vault.paths().map(titleOf)].filter((name) =>
    Object.values(INTERNAL).some((pattern) => name.match(pattern)),
  );
  // A tall window has every row of every list drawn.
  vi.stubGlobal('innerHeight', 1e6);
  const host = await pluginOn(vault, { language });
  const found = new Set();
  const look = async (scope) => {
    await host.settle();
    await eventually(() => expect(document.querySelector('.signoff-unread, .signoff-reading')).toBeNull());
    for (const shown of textsOnScreen(scope)) {
      const text = names.reduce((rest, name) => rest.replaceAll(name, ''), shown);
      for (const [kind, pattern] of Object.entries(INTERNAL))
        for (const word of text.match(pattern) ?? []) found.add(`${word} (${kind}) in: ${shown.trim()}`);
    }
  };
  const drawn = (scope) => eventually(() => expect(document.querySelector(scope)).not.toBeNull());
  const lookAtTabs = async (view) => {
    await drawn(`${view} :is(.signoff-item, .signoff-data)`);
    for (const tab of document.querySelectorAll(`${view} [role=tab]`)) {
      tab.click();
      await eventually(() => expect(tab.getAttribute('aria-selected')).toBe('true'));
      await drawn(
        `${view} :is(.signoff-item, .signoff-data, .signoff-group, .signoff-track, .signoff-empty)`,
      );
      await look(view);
      for (const fold of document.querySelectorAll(`${view} [aria-expanded=false]`)) fold.click();
      await look(view);
    }
  };

  await lookAtTabs('.signoff-dashboard');
  await host.runCommand('open-overview');
  await lookAtTabs('.signoff-overview');
  const { inbox, sets } = monitorOf(host).snapshot.overview;
  for (const { id } of sets.slice(0, 3)) {
    openReview(uiOf(host), { set: id });
    await drawn('.signoff-review-file');
    await look('.signoff-review');
  }
  const ids = inbox.flatMap(({ rows }) => rows.map(({ id }) => id));
  reviewRecords(uiOf(host), ids);
  for (let at = 1; at <= ids.length; at++) {
    await shows('.modal-title', t.review.position(at, ids.length));
    await look('.modal');
    await click('.modal', t.review.skip);
  }
  await closes();
  for (const id of ['set-up', 'new-job', 'remember', 'add-log-entry', 'tidy-up']) {
    await host.runCommand(id);
    await drawn('.modal .modal-button-container');
    await look('.modal');
    press('Escape');
    await closes();
  }
  return [...found];
}

describe.each(['en', 'zh'])('in the language %s', (language) => {
  const t = screenCatalogueFor(language);

  it('no screen of the demo, with its troubles, has an internal word', async () => {
    const root = scratchFolder(QUICK_DISK);
    await makeDemo(root);
    const vault = vaultAt(root);
    vault.setNow(new Date().toISOString());
    const { id: run } = await vault.as('hermes')(startRun, { name: 'release-watch' });
    for (const target of ['One.md', 'Two.md'])
      await vault.as('hermes')(writeNote, { target, mode: 'create', text: 'New', run });
    await unsettleFacts(root);
    await troubleJobs(root);
    expect(await internalWordsIn(vault, language)).toEqual([]);
  });

  it('no screen of a vault that 0.2.0 wrote has one', async () => {
    const kept = 'test/compat/versions/0.2.0';
    const root = scratchFolder(QUICK_DISK);
    cpSync(join(kept, 'vault'), root, { recursive: true });
    const { now } = JSON.parse(readFileSync(join(kept, 'answers.json'), 'utf8'));
    vi.useFakeTimers({ now: Date.parse(now), toFake: ['Date'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    expect(await internalWordsIn(vaultAt(root), language)).toEqual([]);
  });

  it('a decision that fails names no id, state or field, though the command does', async () => {
    const vault = makeVault();
    const { id } = await plannedJob(vault, { jobId: undefined });
    const errors = await Promise.all(
      [
        vault.person(decide, { id, decision: 'defer', until: '', shown: { hash: 'a', event: 'b' } }),
        vault.person(decide, { id, decision: 'approve', shown: { hash: 'a', event: 'b' } }),
        decideOn(vault, id, 'archive'),
        decideOn(vault, 'job-20261225-k3f9a2bq', 'approve'),
      ].map((failing) => failing.catch((error) => error)),
    );
    const hasInternal = (text) => Object.values(INTERNAL).some((pattern) => text.match(pattern));
    expect(errors.map(({ message }) => hasInternal(message))).toEqual([true, true, true, true]);
    expect(errors.map((error) => phraseOf(error)(t)).filter(hasInternal)).toEqual([]);
  });
});

it.each([
  ['refused', 'memory.remember: Nothing was written.', 'Nothing was written.'],
  ['refused', 'job.claim: job-20261225-k3f9a2bq is waiting_approval.', '“Deploy” is waiting for approval.'],
  ['refused', 'job.claim: job-20261225-00000000 is assigned.', 'A job is assigned.'],
  ['write', 'Remember: Stop it (change x2nngkef)', 'Remember: Stop it'],
  [
    'undo',
    'Promote 0a1b2c3d 4e5f6a7b from the hot memory (change x2nngkef)',
    'Promote 2 entries from the hot memory',
  ],
  ['write', 'Edited the note with apply_patch', 'Edited the note'],
  ['write', 'Edited the note with care and love', 'Edited the note with care and love'],
  ['health.ignore', 'Ignored protected-change "3427f8545d8b1e15"', 'Protected files that changed'],
  ['health.restore', 'Brought back stale', 'Stale notes'],
  [
    'health.snooze',
    'Snoozed broken-link "Old plan" until 2027-01-26',
    'Broken links · Old plan · Snoozed until 2027-01-26',
  ],
  ['health.snooze', '将 index-only 推迟到 2027年1月2日', 'Only in the index · Snoozed until 2027-01-02'],
  ['route.repoint', 'Set the route "a" to A, none', 'Set the route "a" to A, off limits'],
  ['note', 'Remember: mine (change x2nngkef)', 'Remember: mine (change x2nngkef)'],
])('the stored %s "%s" reads well', (action, summary, shown) => {
  const titleOfRecord = (id) => (id.endsWith('k3f9a2bq') ? 'Deploy' : undefined);
  expect(entryText(en, { action, summary, paths: [] }, titleOfRecord)).toBe(shown);
});
