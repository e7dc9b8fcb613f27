import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import manifest from '../manifest.json';
import project from '../package.json';
import versions from '../versions.json';
import { makeVault } from './support/vault';

const read = (file) => readFileSync(file, 'utf8');

describe('the manifest', () => {
  it("meets the community directory's rules", () => {
    expect(manifest).toEqual({
      id: 'vault-signoff',
      name: expect.stringMatching(/^[A-Za-z\d ()+-]+$/),
      version: project.version,
      minAppVersion: Object.values(versions).at(-1),
      description: expect.stringMatching(/^[A-Z][\w\s.,!?'"-]{8,248}\.$/),
      author: expect.any(String),
      isDesktopOnly: false,
    });
    expect(manifest.version).toMatch(/^\d+\.\d+\.\d+$/);
    expect(`${manifest.name} ${manifest.description}`).not.toMatch(/obsi|sidian|plugin/i);
  });

  it.each([
    ['1.13.0', { '0.1.0': '1.13.0' }],
    ['1.14.0', { '0.1.0': '1.13.0', '0.9.0': '1.14.0' }],
  ])('gets a new version from the package, when the app must be %s', (minAppVersion, wanted) => {
    const folder = makeVault({
      'package.json': { version: '0.9.0' },
      'manifest.json': { ...manifest, minAppVersion },
      'versions.json': { '0.1.0': '1.13.0' },
    });
    execFileSync(process.execPath, [resolve('scripts/stamp-version.mjs')], { cwd: folder.root });
    expect(JSON.parse(folder.read('manifest.json')).version).toBe('0.9.0');
    expect(JSON.parse(folder.read('versions.json'))).toEqual(wanted);
  });
});

describe('main.js', () => {
  const [code, notices] = read('main.js').split('/*! Bundled packages');

  it('holds nothing that a phone lacks', () => {
    const required = [...code.matchAll(/(\.?)require\("([^"]+)"\)/g)].map(([, dot, name]) => dot + name);
    // Those with a dot are asked of the desktop app's window, and only when the Hermes import runs.
    const ofObsidian = ['obsidian', '@codemirror/state', '@codemirror/view'];
    expect(new Set(required)).toEqual(
      new Set([...ofObsidian, '.node:fs/promises', '.node:os', '.node:path']),
    );
    // Lookbehind is a syntax error before iOS 16.4, and would stop the whole plugin from loading.
    // The `yaml` package has some that it tries, and does without.
    const untried = code.replace(/try\{[\w$]+=new RegExp\([^]{0,200}?\}catch/g, '');
    expect(untried.match(/\(\?<[=!].{0,40}/g)).toBeNull();
  });

  it('runs no text as code, and has no way to the network or the clipboard', () => {
    const banned =
      /new Function|\beval\(|\bfetch\(|requestUrl|XMLHttpRequest|WebSocket|sendBeacon|\.clipboard\b/g;
    expect(code.match(banned)).toBeNull();
  });

  it('carries the licences of what it bundles', () => {
    expect(notices).toMatch(/^preact: Copyright[^]*Permission is hereby granted[^]*^yaml: Copyright/m);
  });

  it('does not grow unnoticed', () => {
    expect(Buffer.byteLength(code)).toBeLessThan(1_330_000);
  });
});

it('styles.css styles only our own classes, with the colours of the theme', () => {
  const css = read('styles.css').replace(/\/\*[^]*?\*\//g, '');
  expect(css.match(/!important|#[\da-f]{3,8}\b|\b(?:rgb|hsl)a?\(|url\(|@import/gi)).toBeNull();
  const selectors = [...css.matchAll(/([^{};]+)\{/g)].map(([, selector]) => selector.trim());
  const rules = selectors.filter((selector) => !/^(?:@|from$|to$|\d)/.test(selector));
  expect(rules.flatMap((rule) => rule.split(/,\n/)).filter((each) => !each.includes('signoff'))).toEqual([]);
});

it("a version's tag attaches the three files that Obsidian and BRAT install, and the command's package", () => {
  const { steps } = parse(read('.github/workflows/release.yml')).jobs.release;
  expect(steps.at(-1).run.split(' ')).toEqual(
    expect.arrayContaining(['main.js', 'manifest.json', 'styles.css', 'vault-signoff.tgz']),
  );
});
