import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { causeOf } from '../../src/core/base/errors';
import { makeDemo, REPOSITORY } from './make-demo';

async function main(root: string): Promise<void> {
  await makeDemo(root);
  execFileSync(process.execPath, [join(REPOSITORY, 'dist/signoff.js'), 'status', '--vault', root], {
    stdio: 'inherit',
  });
  process.stdout.write(`
The demo vault is ${root}
Running the demo again replaces it.

In Obsidian 1.13 or later: Manage vaults, Open folder as vault, choose that folder and trust it.
Then click the stamp in the ribbon.

Without Obsidian, in a stand-in: npm run preview -- --vault "${root}"
`);
}

main(resolve(process.argv[2] ?? 'demo-vault')).catch((error: unknown) => {
  process.stderr.write(`${causeOf(error)}\n`);
  process.exitCode = 1;
});
