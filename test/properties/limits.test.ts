import { describe, expect, it } from 'vitest';
import { applyHunks } from '../../src/core/app/hooks/apply-hunks';
import { readJson } from '../../src/core/base/json';
import { tally } from '../../src/core/base/tally';
import { readProperties } from '../../src/core/markdown/properties/read-properties';
import { submittedFields } from '../../src/core/records/submissions/submit';
import { contractReader } from '../../src/core/review/jobs/contract';
import { parseRouteMap } from '../../src/core/vault/config/route-map';
import { en } from '../../src/locales/en';

const damageOf = (yaml) => readProperties(`---\n${yaml}\n---\n`).damage?.cause;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

describe('past a limit, input is refused and the limit is named', () => {
  it.each([65, 1_000_000])('JSON that is nested %i deep', (depth) => {
    expect(readJson(nested(depth + 1)).problem.cause(en)).toContain('64');
    expect(readJson(`// lenient\n${nested(depth + 1)}`).problem.cause(en)).toContain('64');
    expect(readJson(nested(60)).problem).toBeUndefined();
  });

  it('properties that are nested, long, or doubled by aliases', () => {
    expect(damageOf(`a: ${nested(100_000)}`)).toBe('Nested more than 64 levels deep');
    expect(damageOf(`a: ${nested(50)}`)).toBeUndefined();
    expect(damageOf(`a: {b: [${'1,'.repeat(300_000)}]}`)).toContain('More than 500000');
    const doubling = Array.from({ length: 40 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]`);
    expect(damageOf(['k0: &k0 []', ...doubling].join('\n'))).toContain('more than 10000 values');
  });

  it('a glob of the route map', () => {
    const { problem } = parseRouteMap(JSON.stringify({ routes: {}, exclude: ['*a'.repeat(501)] }));
    expect(problem.cause(en)).toMatch(/exclude.*1,?000/);
  });

  it('a submission', () => {
    const sent = { fileName: 'job.md', fileText: `## Intent\n${'a'.repeat(200_000)}` };
    expect(() => submittedFields(sent, contractReader)).toThrow(/200,?000/);
  });

  it("a tool's patch whose hunks would each search the whole note", () => {
    const lines = Array.from({ length: 5000 }, (_, at) => `line ${at}`);
    const hunks = lines.map((line) => ({ lines: [`-${line}`, '+new'] })).reverse();
    expect(() => applyHunks(lines.join('\n'), hunks, 'Note.md')).toThrow('more than 200 passes');
  });
});

describe('the names that every object has are only names', () => {
  it.each(['{"__proto__": {"a": 1}}', '{"__proto__": {"a": 1},}'])('in %s', (text) => {
    expect(readJson(text).value.a).toBeUndefined();
    expect(Object.keys(readJson(text).value)).toEqual(['__proto__']);
  });

  it('in a count', () => {
    expect(tally(['constructor', 'constructor']).constructor).toBe(2);
  });
});
