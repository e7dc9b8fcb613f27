// Run by `npm version`: carries the package's new version into the two files that Obsidian reads.
import { readFileSync, writeFileSync } from 'node:fs';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
const write = (file, value) => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

const { version } = read('package.json');
const manifest = read('manifest.json');
const versions = read('versions.json');

write('manifest.json', { ...manifest, version });
if (Object.values(versions).at(-1) !== manifest.minAppVersion)
  write('versions.json', { ...versions, [version]: manifest.minAppVersion });
