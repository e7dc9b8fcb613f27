import Ajv from 'ajv';
import { expect, it } from 'vitest';
import { Dice } from '../../scripts/bench/dice';
import { validateHandoff } from '../../src/core/review/handoffs/validate';
import { parseRouteMap } from '../../src/core/vault/config/route-map';
import { en } from '../../src/locales/en';
import { HANDOFF } from '../support/records';
import { signoffIn } from '../support/signoff';
import { scratchFolder } from '../support/vault';
import { MAP } from '../support/writes';

async function validatorOf(name) {
  return new Ajv().compile(JSON.parse((await signoffIn(scratchFolder())(`schema ${name}`)).stdout));
}

const FACT = { key: 'a', value: '1', source_path: 'A.md', owner: 'hermes', domain: 'db' };
const VALUES = [
  undefined,
  null,
  '',
  ' \u3000\n',
  '文本',
  'a: b',
  0,
  true,
  [],
  [''],
  ['x'],
  [1],
  [['x']],
  {},
  FACT,
  [FACT],
];

it('a standard validator agrees with handoff validate on 5,000 random handoffs', async () => {
  const validator = await validatorOf('handoff');
  const dice = new Dice(5);
  const pick = (items) => items[dice.below(items.length)];
  const altered = (sound, extra) => ({ ...sound, [pick([...Object.keys(sound), ...extra])]: pick(VALUES) });
  const counts = { true: 0, false: 0 };
  for (let round = 0; round < 5000; round++) {
    const sound = {
      ...HANDOFF,
      domains: ['db'],
      risks: [],
      job: 'j1',
      facts: [pick([FACT, altered(FACT, ['note'])])],
    };
    const fileText = JSON.stringify(
      pick([sound, altered(sound, ['extra', 'status', 'Summary']), pick(VALUES) ?? null]),
    );
    const { valid, status } = validateHandoff({ fileName: 'a.json', fileText }, en);
    expect([fileText, valid]).toEqual([fileText, validator(JSON.parse(fileText))]);
    if (valid) expect(status).toBe('submitted');
    counts[valid]++;
  }
  expect(Math.min(counts.true, counts.false)).toBeGreaterThan(1000);
});

it.each([
  ['job', { jobId: '部署-1', intent: 'Deploy', extra: 1 }, { jobId: 'a/b', intent: 'Deploy' }],
  ['plan', { plan: ['Upload'] }, { plan: [] }],
  ['report', { summary: 'Done', checks: ['Tests pass'] }, { summary: ' ' }],
])('the schema of a %s tells a sound one from a faulty one', async (name, sound, faulty) => {
  expect([sound, faulty].map(await validatorOf(name))).toEqual([true, false]);
});

it('the schema of the route map agrees with its reader', async () => {
  const validator = await validatorOf('routes');
  const maps = [
    MAP,
    { routes: { a: { path: 'A', write: 'always' } } },
    { routes: { a: { path: 'A', staleAfterDays: 0 } } },
    { policy: { freshness: { hold: { high: 'never' } } } },
  ];
  expect(maps.map((map) => [validator(map), !parseRouteMap(JSON.stringify(map)).problem])).toEqual(
    [true, false, false, false].map((isSound) => [isSound, isSound]),
  );
});
