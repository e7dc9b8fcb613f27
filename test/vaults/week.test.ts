import { expect, it } from 'vitest';
import { writeNote } from '../../src/core/app/write';
import { hashOf } from '../../src/core/base/hash';
import { playWeek } from '../support/week';
import { unpack } from './unpack';

// Its guide says that an ingest makes pages, lists them in the index, logs at the top of the log, and rewrites the hot cache.
it.each(['tools', 'shell'])('a week of ingests in llm-wiki by the %s needs few decisions', async (way) => {
  const vault = unpack('llm-wiki');
  const claude = vault.as('claude');
  const edit = (target, change) => {
    if (way === 'shell') return vault.edit(target, change);
    const text = vault.read(target);
    return claude(writeNote, { target, mode: 'replace', text: change(text), base: hashOf(text) });
  };
  const create = (target, text) =>
    way === 'shell' ? vault.write(target, text) : claude(writeNote, { target, mode: 'create', text });

  const decisions = await playWeek(vault, async ({ day, index }) => {
    const [source, concept] = [`Source ${index}`, `Concept ${index}`];
    await create(`sources/${source}.md`, `---\ntype: source\n---\n\nSays that [[${concept}]] matters.\n`);
    await create(`concepts/${concept}.md`, `---\ntype: concept\n---\n\nFrom [[${source}]].\n`);
    for (const [path, name] of [
      ['sources/_index.md', source],
      ['concepts/_index.md', concept],
      ['index.md', concept],
    ])
      await edit(path, (text) =>
        text.replace(/^updated: .*/m, `updated: ${day}`).replace(/^- \[\[/m, `- [[${name}]]\n- [[`),
      );
    await edit('concepts/Hot Cache.md', (text) => `${text}\nSee [[${concept}]].\n`);
    await edit('log.md', (text) =>
      text.replace(/^## \[2/m, `## [${day}] ingest | ${source}\n- Pages: [[${concept}]]\n\n## [2`),
    );
    await edit('overview.md', (text) => `${text}\nNew: [[${concept}]].\n`);
    await create(`meta/lint-report-${day}.md`, `---\ntype: meta\n---\n\nChecked [[${concept}]].\n`);
    const summary = Array.from(
      { length: 25 },
      (_, at) => `- Point ${at} on [[${concept}]], as it stands on ${day}.\n`,
    );
    await edit(
      'hot.md',
      () => `---\ntype: meta\nupdated: ${day}\n---\n\n# Recent Context\n\n${summary.join('')}`,
    );
  });
  expect(decisions.flat()).toEqual([expect.stringContaining('hot.md lost')]);
});
