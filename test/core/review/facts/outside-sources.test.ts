import { createHash } from 'node:crypto';
import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { outsideFiles } from '../../../../pkg/node/outside-files';
import { listChanges } from '../../../../src/core/app/changes/operations';
import { snapshot } from '../../../../src/core/app/changes/snapshot';
import { verifyFacts } from '../../../../src/core/review/facts/operations';
import { checkSources, hasChecksToRecord } from '../../../../src/core/review/facts/record-checks';
import { showGate } from '../../../../src/core/review/gate/gate';
import { CANONICAL, factVault, fold, HEADER, ratings, row } from '../../../support/facts';
import { NOW, scratchFolder } from '../../../support/vault';

const SOURCE = '~/site.conf';
const CONTENT = 'password hunter2;';

/** A vault as a phone sees it, and machines with the command. Each has a home folder of its own. */
function devices({ day = '2026-12-20', source = SOURCE } = {}) {
  const phone = factVault(HEADER + row({ source, day }));
  function machine(name, content) {
    const home = scratchFolder();
    const file = join(home, 'site.conf');
    const outside = { ...outsideFiles({ HOME: home, USERPROFILE: home }), machine: () => name };
    const vault = phone.onDevice(name.padEnd(8, '0'), { outside });
    const save = (text, at = NOW) => {
      writeFileSync(file, text);
      utimesSync(file, new Date(at), new Date(at));
    };
    if (content) save(content);
    return { vault, save, remove: () => rmSync(file), check: () => vault.as('hermes')(checkSources) };
  }
  return { phone, machine, server: machine('server', CONTENT) };
}

describe('a source outside the vault', () => {
  it('is unchecked until its machine reports it, and then has that result and its time', async () => {
    const { phone, server } = devices();
    expect((await phone.person(showGate)).domains).toMatchObject([{ unchecked: ['blog.port'], outside: [] }]);
    await server.check();
    const checkedAt = expect.stringContaining('2026-12-25T10:00');
    expect((await phone.person(showGate)).domains).toMatchObject([
      {
        status: 'OK',
        unchecked: [],
        outside: [{ path: SOURCE, machine: 'server', state: 'found', checkedAt }],
      },
    ]);
  });

  it('closes the gate when it goes: at once on its machine, and elsewhere after the check', async () => {
    const { phone, server } = devices();
    await server.check();
    server.remove();
    expect(await ratings(server.vault)).toEqual({ nginx: 'WARN_HIGH source-missing' });
    await server.check();
    expect(await phone.person(verifyFacts, { keys: ['blog.port'] })).toMatchObject({ missing: [SOURCE] });
    expect(await ratings(phone)).toEqual({ nginx: 'WARN_HIGH source-missing' });
    server.save(CONTENT);
    await server.check();
    expect(await ratings(phone)).toEqual({ nginx: 'OK' });
  });

  it('is checked again without that showing as a change to the vault', async () => {
    const { phone, server } = devices();
    await server.check();
    await phone.person(snapshot);
    server.remove();
    await server.check();
    await phone.person(snapshot);
    expect((await phone.person(listChanges)).sets).toEqual([]);
  });

  it('raises no alarm and leaves no note on a machine that never had it', async () => {
    const { phone, machine, server } = devices();
    await server.check();
    const laptop = machine('laptop');
    await laptop.check();
    expect(await ratings(laptop.vault)).toEqual({ nginx: 'OK' });
    expect(phone.paths('Signoff/source-checks')).toHaveLength(1);
  });

  it.each(['2026-12-20', '2026-12-25'])('has changed since %s until the person verifies it', async (day) => {
    const { phone, server } = devices({ day });
    await server.check();
    server.save(CONTENT, '2026-12-25T10:00:01Z');
    expect(await ratings(server.vault)).toEqual({ nginx: 'OK' });
    server.save('listen 80;', '2020-01-01');
    await server.check();
    expect(await ratings(phone)).toEqual({ nginx: 'WARN_HIGH source-changed' });
    await phone.person(verifyFacts, { keys: ['blog.port'] });
    await server.check();
    expect(await ratings(phone)).toEqual({ nginx: 'OK' });
    server.save('listen 81;');
    expect(await ratings(server.vault)).toEqual({ nginx: 'WARN_HIGH source-changed' });
  });

  it('counts as verified by a typed date, and by a fold, which writes it as plain text', async () => {
    const { phone, server } = devices();
    await server.check();
    server.save('listen 80;');
    await server.check();
    phone.edit(CANONICAL, (text) => text.replace('2026-12-20', '2026-12-25'));
    await server.check();
    expect(await ratings(phone)).toEqual({ nginx: 'OK' });
    server.save('listen 81;');
    await fold(server.vault, [{ key: 'blog.port', value: '81', source_path: SOURCE }]);
    await server.check();
    expect(await ratings(phone)).toEqual({ nginx: 'OK' });
    expect(phone.read(CANONICAL)).toContain(`| ${SOURCE} |`);
  });

  it('that moved to another machine is missing only until the fact has a later date', async () => {
    const { phone, machine, server } = devices();
    await server.check();
    server.remove();
    await server.check();
    await machine('new', CONTENT).check();
    expect(await ratings(phone)).toEqual({ nginx: 'WARN_HIGH source-missing' });
    phone.edit(CANONICAL, (text) => text.replace('2026-12-20', '2026-12-25'));
    await server.check();
    expect(await ratings(phone)).toEqual({ nginx: 'OK' });
  });

  it('leaves neither its content nor a hash of it in the vault', async () => {
    const { phone, machine, server } = devices();
    await server.check();
    await machine('twin', CONTENT).check();
    await phone.person(verifyFacts, { keys: ['blog.port'] });
    const all = Object.values(phone.snapshot()).join();
    expect(all).not.toContain('hunter2');
    expect(all).not.toContain(createHash('sha256').update(CONTENT).digest('hex').slice(0, 8));
    expect(new Set(all.match(/ mark `\w+`/g)).size).toBe(2);
  });

  it('is reported again after six hours, and a report counts for thirty days', async () => {
    const { phone, server } = devices();
    await server.check();
    server.vault.setNow('2026-12-25T15:00:00Z');
    expect(await server.vault.person(hasChecksToRecord)).toBe(false);
    server.vault.setNow('2026-12-25T17:00:00Z');
    expect(await server.vault.person(hasChecksToRecord)).toBe(true);
    phone.setNow('2027-01-25T00:00:00Z');
    expect((await phone.person(showGate)).domains).toMatchObject([{ unchecked: ['blog.port'], outside: [] }]);
  });

  it.each([
    [`me@${hostname()}:${SOURCE}`, true],
    ['`$HOME/site.conf:12`', true],
    [`some-other-host:${SOURCE}`, false],
    ['https://example.invalid/site.conf', false],
  ])('named as %s is checked here: %s', async (source, isChecked) => {
    expect(await devices({ source }).server.vault.person(hasChecksToRecord)).toBe(isChecked);
  });
});
