import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { parseRouteMap } from '../src/core/control/route-map';
import { scratchFolder, vaultAt } from './support/vault';

const GUIDE = readFileSync('docs/assistant.md', 'utf8');
const blocksOf = (language) =>
  [...GUIDE.matchAll(/^```(\w+)\n([^]*?)^```$/gm)].flatMap(([, each, code]) =>
    each === language ? code : [],
  );

it.skipIf(process.platform === 'win32')(
  "the assistant guide's commands work, in order",
  async () => {
    const home = scratchFolder();
    symlinkSync(resolve('dist/signoff.js'), join(home, 'signoff'));
    const env = { HOME: home, PATH: [home, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) };
    const { stdout } = await promisify(execFile)('sh', ['-ec', blocksOf('sh').join('')], { cwd: home, env });
    expect(stdout).toMatch(/Pay rent[^]*09:30[^]*^https:\/\/example.com\/release-2$/m);
    expect(stdout).not.toContain('utm_source');
    expect(vaultAt(join(home, 'Assistant')).read('System/Assistant/Memory.md')).toMatch(
      /rent is due[^]*landlord/,
    );
  },
  180_000,
);

it("the guide's policy is one that the route map takes", () => {
  expect(parseRouteMap(blocksOf('json')[0])).toMatchObject({
    problem: undefined,
    map: { policy: { noise: ['lunch'] } },
  });
});
