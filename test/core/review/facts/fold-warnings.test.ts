import { describe, expect, test } from 'vitest';
import { openReview } from '../../../../src/core/app/views/operations';
import { factsIn, readFactTables } from '../../../../src/core/review/facts/fact-table';
import { verifyFacts } from '../../../../src/core/review/facts/operations';
import { mendHandoff, showHandoff, submitHandoff } from '../../../../src/core/review/handoffs/operations';
import { validateHandoff } from '../../../../src/core/review/handoffs/validate';
import { en } from '../../../../src/locales/en';
import { CANONICAL, draft, factVault, handOver, HEADER, ratings, row } from '../../../support/facts';
import { decideOn, HANDOFF } from '../../../support/records';

const saying = (text) => [expect.stringContaining(text)];
const editHandoff = (vault, change) => vault.edit(vault.paths('Signoff/handoffs')[0], change);

/** What the review warned of, and the rows afterwards. */
async function applied(vault, id) {
  const proposal = await draft(vault, id);
  const { warnings } = (await vault.person(openReview, { id: proposal })).preview;
  await decideOn(vault, proposal, 'approve');
  const rows = factsIn(readFactTables(vault.read(CANONICAL)));
  return { warnings, rows: rows.map(({ key, value, domains }) => `${key}=${value} ${domains.join()}`) };
}
const reviewed = async (vault, facts, fields = {}) => applied(vault, await handOver(vault, facts, fields));

describe('a key that one handoff has twice', () => {
  const twice = (value) => [
    { key: 'port', value: '443', domain: 'nginx' },
    { key: 'Port', value, domain: 'db' },
  ];

  test('with two values makes it untriaged and not valid, until it is mended', async () => {
    const vault = factVault(null);
    const id = await handOver(vault, twice('5432'));
    const verdict = { status: 'untriaged', problems: saying('"Port" has more than one value') };
    expect(await vault.person(showHandoff, { id })).toMatchObject(verdict);
    const fileText = JSON.stringify({ ...HANDOFF, facts: twice('5432') });
    expect(validateHandoff({ fileName: 'a.json', fileText }, en)).toEqual({ ...verdict, valid: false });
    await vault.as('codex')(mendHandoff, { id, handoff: { facts: { 'web.port': 443, 'db.port': 5432 } } });
    expect((await applied(vault, id)).rows).toHaveLength(2);
  });

  test('with one value is one row in both domains', async () => {
    expect(await reviewed(factVault(null), twice('443'))).toEqual({
      warnings: [],
      rows: ['port=443 nginx,db'],
    });
  });

  test('is not folded when the second value was typed in later', async () => {
    const vault = factVault(null);
    const id = await handOver(vault, twice('`443`'));
    editHandoff(vault, (text) => text.replace('"`443`"', '"5432"'));
    await expect(draft(vault, id)).rejects.toThrow('more than one value');
  });
});

describe("a change to another domain's row", () => {
  const port = (domain) => row({ key: 'port', value: '443', domain });

  test.each([
    ['nginx', ['db'], { value: '5432' }, 'port=5432 db', saying('of nginx, and folding moves it to db')],
    ['nginx', ['nginx'], { value: '443', domain: 'db' }, 'port=443 db', saying('moves it to db')],
    ['nginx', [], { value: '80' }, 'port=80 nginx', saying('of nginx, which this handoff does not name')],
    ['nginx', ['db'], { value: '443' }, 'port=443 nginx', []],
    ['nginx, web', ['db'], { value: '80', domain: 'WEB' }, 'port=80 nginx,web', []],
    ['', ['db'], { value: '80' }, 'port=80 db', []],
  ])('in %j, by a handoff in %j with %j, leaves %s', async (domain, domains, fact, after, warnings) => {
    const vault = factVault(HEADER + port(domain));
    expect(await reviewed(vault, [{ key: 'port', ...fact }], { domains })).toEqual({
      warnings,
      rows: [after],
    });
  });

  test('is not made where its own domain has a row of that key', async () => {
    const vault = factVault(HEADER + port('nginx') + port('db'));
    expect(await reviewed(vault, [{ key: 'port', value: '5432' }], { domains: ['db'] })).toEqual({
      warnings: [],
      rows: ['port=443 nginx', 'port=5432 db'],
    });
  });
});

describe("a fold's review", () => {
  test.each([
    ['docs/deploy.md', [], 'OK'],
    [
      'Work/Gone.md',
      saying('The source of a is not in this vault: Work/Gone.md'),
      'WARN_HIGH source-missing',
    ],
  ])('of the source %s agrees with the gate afterwards', async (source_path, warnings, nginx) => {
    const vault = factVault(null);
    expect((await reviewed(vault, [{ key: 'a', value: '1', source_path }])).warnings).toEqual(warnings);
    expect(await ratings(vault)).toEqual({ nginx });
  });

  test.each([
    [undefined, saying('Work/Proxy.md has changed since blog.port was verified')],
    ['Work/Proxy.md', []],
  ])('tells of a changed source unless the fact names it: %s', async (source_path, warnings) => {
    const vault = factVault(HEADER + row({ source: '[[Proxy]]' }));
    await vault.person(verifyFacts, { keys: ['blog.port'] });
    vault.write('Work/Proxy.md', 'Rewritten');
    expect((await reviewed(vault, [{ key: 'blog.port', value: '1', source_path }])).warnings).toEqual(
      warnings,
    );
  });

  test('tells of a canonical note that is elsewhere, before it makes a second', async () => {
    const vault = factVault(null, { files: { [`System/${CANONICAL}`]: HEADER } });
    expect((await reviewed(vault, [{ key: 'a', value: '1' }])).warnings).toEqual(
      saying(`System/${CANONICAL}`),
    );
  });
});

describe('a secret that is split over a name and a value', () => {
  const key = 'aws_secret_access_key';
  const value = 'q7Rk2/Vd9+'.repeat(4);
  const everything = (vault) =>
    vault
      .paths('')
      .map((path) => vault.read(path))
      .join();
  const markdown = `Tool: codex\n\n## Summary\n\nKeys\n\n## Facts\n\n| Key | Value |\n|-|-|\n| \`${key}\` | \`${value}\` |\n`;

  test.each([
    ['a fact', { ...HANDOFF, facts: [{ value, key }] }],
    ['a map', { ...HANDOFF, facts: { [key]: value } }],
    ['a map in a map', { ...HANDOFF, facts: { aws: { [key]: value } } }],
    ['a line', { ...HANDOFF, facts: [`**AWS secret access key**: ${value} (rotated)`] }],
    ['a fact with other names', { ...HANDOFF, facts: [{ name: key, value }] }],
    ['a pair', { ...HANDOFF, facts: [[key, value]] }],
    ['another field', { ...HANDOFF, changes: [{ [key]: value }], env: { [key]: value } }],
    ['a table', { fileName: 'a.md', fileText: markdown }],
  ])('in %s reaches no file', async (_, handoff) => {
    const vault = factVault(null);
    expect(await vault.as('codex')(submitHandoff, { handoff })).toMatchObject({ redaction_applied: true });
    expect(everything(vault)).toContain('[redacted aws-key]');
    expect(everything(vault)).not.toContain(value);
  });

  test('is no secret under another name', async () => {
    expect(await reviewed(factVault(null), [{ key: 'commit', value }])).toEqual({
      warnings: [],
      rows: [`commit=${value} nginx`],
    });
  });

  test.each([value, 'later'])('is folded only as a mark, with a warning (%#)', async (sent) => {
    const vault = factVault(null);
    const id = await handOver(vault, [{ key, value: sent }]);
    editHandoff(vault, (text) => text.replace('"later"', `"${value}"`));
    expect(await applied(vault, id)).toEqual({
      warnings: saying(`A secret was taken out of ${key}`),
      rows: [`${key}=[redacted aws-key] nginx`],
    });
  });
});
