import fc from 'fast-check';
import { parseArgs } from 'node:util';
import { causeOf } from '../../src/core/base/errors';
import { propertyOf } from './cases';
import { familiesOf, textOf } from './families';
import { growthFault } from './growth';
import { stepwiseEqualsRebuilt } from './steps';
import type { Target } from './target';
import { loadTargets } from './targets';

const PARTS = ['cases', 'growth', 'steps'];
/** One fault shows in many families, and each takes seconds. */
const MOST_FAULTS = 3;

const { values, positionals: names } = parseArgs({
  options: {
    only: { type: 'string' },
    seed: { type: 'string', default: `${1 + (Date.now() % 1_000_000)}` },
    cases: { type: 'string', default: '10000' },
    families: { type: 'string', default: '200' },
    length: { type: 'string', default: '64000' },
    histories: { type: 'string', default: '500' },
  },
  allowPositionals: true,
});

function count(flag: Exclude<keyof typeof values, 'only'>): number {
  if (!/^[1-9]\d{0,8}$/.test(values[flag])) throw new Error(`--${flag} takes a whole number above 0.`);
  return Number(values[flag]);
}

async function main(): Promise<void> {
  const all = await loadTargets();
  const known = all.map(({ name }) => name);
  if (names.some((name) => !known.includes(name))) throw new Error(`The targets are ${known.join(', ')}.`);
  if (values.only && !PARTS.includes(values.only))
    throw new Error(`--only takes one of ${PARTS.join(', ')}.`);
  const wants = (part: string) => (values.only ?? part) === part;

  print(
    `Seed ${count('seed')}. To replay a line: npm run fuzz -- --seed ${count('seed')} --only PART TARGET`,
  );
  for (const target of all.filter(({ name }) => names.length === 0 || names.includes(name))) {
    if (wants('cases')) await tryCases(`cases ${target.name}`, propertyOf(target), count('cases'));
    if (wants('growth')) await tryFamilies(target);
  }
  if (wants('steps') && names.length === 0)
    await tryCases('steps', stepwiseEqualsRebuilt, count('histories'));
}

async function tryCases<Input>(title: string, property: fc.IAsyncProperty<Input>, numRuns: number) {
  const run = await fc.check(property, { seed: count('seed'), numRuns });
  const fault = `${JSON.stringify(run.counterexample)}\n    ${causeOf(run.errorInstance).slice(0, 600)}`;
  report(title, run.numRuns, run.failed ? [fault] : []);
}

async function tryFamilies(target: Target): Promise<void> {
  const faults = [];
  let tried = 0;
  for (const family of familiesOf(target, count('seed'), count('families'))) {
    const fault = await growthFault(target.read, (length) => textOf(family, length), count('length'));
    tried++;
    if (fault && faults.push(`${JSON.stringify(family)}\n    ${fault}`) === MOST_FAULTS) break;
  }
  report(`growth ${target.name}`, tried, faults);
}

function report(title: string, tried: number, faults: readonly string[]): void {
  print([`${title}: ${tried} ${faults.length > 0 ? 'tried, FAILED' : 'passed'}`, ...faults].join('\n  '));
  if (faults.length > 0) process.exitCode = 1;
}

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

main().catch((error: unknown) => {
  process.stderr.write(`${causeOf(error)}\n`);
  process.exitCode = 2;
});
