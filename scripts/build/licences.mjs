import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const COPYRIGHT = /^\s*(?:Copyright (?:\(c\)|©|\d|[A-Z]).*|All rights reserved\.)$/gm;
const TITLE = /^\s*\(?(?:The )?(?:MIT|ISC|BSD 3-Clause) License\)?(?: \(MIT\))?\s*$/im;

/** Obsidian installs no file but the plugin's three, so the notices go into the bundle itself. */
export function appendLicences(file, root, metafile) {
  appendFileSync(file, `/*! ${noticesFor(root, metafile).replaceAll('*/', '* /')}*/\n`);
}

export function writeLicences(file, root, metafile) {
  writeFileSync(file, noticesFor(root, metafile));
}

/** The bundled packages with their copyright lines. Terms that several share stand once. */
function noticesFor(root, metafile) {
  const holdersByTerms = new Map();
  const passedOn = [];
  for (const folder of bundledPackages(metafile)) {
    const { name } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const licence = readdirSync(join(root, folder)).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} is bundled, but has no licence file.`);
    const text = readFileSync(join(root, folder, licence), 'utf8').replaceAll('\r', '');
    const terms = oneLine(text.replace(COPYRIGHT, '').replace(TITLE, ''));
    const holder = `${name}: ${oneLine(text.match(COPYRIGHT)?.join(' ') ?? '')}`;
    holdersByTerms.set(terms, [...(holdersByTerms.get(terms) ?? []), holder]);
    // opencc-js has its tables from OpenCC, under other terms than its own.
    const thirdParty = join(root, folder, 'THIRD_PARTY_LICENSES.md');
    if (existsSync(thirdParty)) passedOn.push(`${name} also says:\n\n${readFileSync(thirdParty, 'utf8')}`);
  }
  const notices = [...holdersByTerms].map(([terms, holders]) => `${holders.join('\n')}\n\n${terms}\n`);
  return `Bundled packages and their licences\n\n${[...notices, ...passedOn].join('\n')}`;
}

function bundledPackages({ outputs }) {
  const folders = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders)].sort();
}

function oneLine(text) {
  return text.replace(/\s+/g, ' ').trim();
}
