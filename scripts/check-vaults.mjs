import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const [folder, ...rest] = process.argv.slice(2);
if (!folder || !existsSync(join(folder, 'garden.tar.gz'))) {
  process.stderr.write(
    'Name the folder with the vault archives (see docs/dev/testing.md): npm run check:vaults -- DIR\n',
  );
  process.exit(2);
}
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', '--project', 'vaults', ...rest],
  {
    stdio: 'inherit',
    env: { ...process.env, VAULT_ARCHIVES: resolve(folder) },
  },
);
process.exitCode = status ?? 1;
