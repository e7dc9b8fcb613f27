import { execFileSync } from 'node:child_process';

/** Tests of the command and in the browser run what users get: the built files. */
export default function build() {
  execFileSync(process.execPath, ['esbuild.config.mjs'], { stdio: 'inherit' });
}
