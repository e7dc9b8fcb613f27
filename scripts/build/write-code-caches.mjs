import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Runs `warm-up.ts` on the bundle `main` and those beside it, with V8's default flags and a scratch home folder. */
export async function writeCodeCaches(main) {
  const scratch = mkdtempSync(join(tmpdir(), 'signoff-build-'));
  try {
    const outfile = join(scratch, 'warm-up.cjs');
    await build({
      entryPoints: [join(import.meta.dirname, 'warm-up.ts')],
      outfile,
      bundle: true,
      platform: 'node',
    });
    execFileSync(process.execPath, [outfile, dirname(main)], {
      cwd: scratch,
      env: { HOME: scratch, USERPROFILE: scratch },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
