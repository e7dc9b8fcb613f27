import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Config } from '../../../pkg/cli/install/config/edit-config';

const SERVER = { command: '/opt/我的 node', args: ['C:\\a "b"\\signoff.js', "it's #1: on"] };
const HOOK = { matcher: 'a|b', command: 'node hook' };

const LAYOUTS = {
  'a.json': [
    null,
    '',
    '{}',
    '{ }\n',
    '{\n}\n',
    '// only a comment\n',
    '{"a":1}',
    '{"servers":{"x":{"command":"y"}},"hooks":{"start":[{"a":1}]}}',
    '{\n\t"servers": {},\n\t"hooks": { "start": [ ] }\n}',
    '{\n  "servers": null\n}\n',
    '{\n  "a": 1 // last\n}\n',
    '{\n  "a": "http://x", // trailing comma\n}\n',
    '{\n  "a": 1 /* , */\n  ,\n  "servers": {\n    // none yet\n  }\n}\n',
    '{ /* empty */ }',
    '{\n  "big": 12345678901234567890, "hooks": {"start": [\n    {"a": 1}, // theirs\n  ]}\n}\n',
  ],
  'a.yaml': [
    null,
    '',
    '# only a comment',
    '---\n# top\nmodel: x # why\n\n# end\n',
    'servers:\nhooks:\n',
    'servers:',
    'servers: {} # none\nhooks: ~\n',
    'servers: null\nhooks:\n  start: []\nlast: 1',
    'servers:\n  # x:\n  #   command: y\nmodel: x\n',
    'servers:\n    x:\n        command: y # theirs\n        env:\n\n    # about z\nz: 1\n',
    'hooks:\n  start:\n  - command: a\n    timeout: 1\n  - b\n  stop:\n  - c\n',
    'servers: {x: {command: y}}\nhooks: {start: [a, b]}\n',
    '{}\n',
    'base: &base\n  a: 1\nother:\n  <<: *base\nprompt: |\n  text\n  # no comment\n\n',
    'servers:\n  x:\n    note: "folded\n      text"\nkeep: >\n  a\n',
  ],
  'a.toml': [
    null,
    '',
    'model = "x"',
    '# top\nmodel = "x" # why\n\n\n',
    '[servers]\n',
    'servers.x.command = "y"\n',
    '[servers.x]\ncommand = "y"\n\n[servers.x.env]\nA = "1"\n\n[projects."/a b"]\nat = 2026-01-02T03:04:05Z\n',
    'text = """\n[servers.ours]\n"""\nlist = [\n  ["servers"],\n]\nbig = 9007199254740993\n',
  ],
};

const variantsOf = (text) => (text ? [text, text.replaceAll('\n', '\r\n'), `\ufeff${text}`] : [text]);

function isSubsequence(text, longer) {
  let at = 0;
  return text.split('').every((character) => (at = longer.indexOf(character, at) + 1) > 0);
}

describe.each(Object.entries(LAYOUTS))('%s', (file, layouts) => {
  const hasLists = file !== 'a.toml';

  test.each(layouts.flatMap(variantsOf))('adds to %j, and gives back the same bytes', (text) => {
    const original = new Config(file, text);
    const server = original.add(['servers'], { name: 'ours', value: SERVER });
    const hook = hasLists
      ? server.config.add(['hooks', 'start'], { value: HOOK })
      : { ...server, scaffolds: [] };
    const { config } = hook;
    const scaffolds = [...server.scaffolds, ...hook.scaffolds];

    expect(config.data.servers.ours).toEqual(SERVER);
    expect(isSubsequence(original.text.replace(/ (?:\{\}|\[\]|~|null)/g, ''), config.text)).toBe(true);
    if (text?.includes('\r\n')) expect(config.text).not.toMatch(/[^\r]\n/);

    const removeServer = (each) => each.remove(['servers', 'ours'], scaffolds);
    const removeHook = (each) =>
      hasLists ? each.remove(['hooks', 'start', each.data.hooks.start.length - 1], scaffolds) : each;
    expect(removeServer(removeHook(config)).text).toBe(original.text);
    expect(removeHook(removeServer(config)).text).toBe(original.text);
  });

  test('carries any text in a value', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (command, argument) => {
        const value = { command, args: [argument] };
        const { config } = new Config(file, null).add(['servers'], { name: 'ours', value });
        expect(config.data).toEqual({ servers: { ours: value } });
      }),
    );
  });
});

test('follows the indentation of the file', () => {
  const add = (file, text) => new Config(file, text).add(['s'], { name: 'o', value: { a: 1 } }).config.text;
  expect(add('a.json', '{\n\t"x": 1 // why\n}\n')).toBe(
    '{\n\t"x": 1, // why\n\t"s": {\n\t\t"o": {\n\t\t\t"a": 1\n\t\t}\n\t}\n}\n',
  );
  expect(add('a.yaml', 's:\n    x: 1\n# next\ny: 2\n')).toBe(
    's:\n    x: 1\n    o:\n        a: 1\n# next\ny: 2\n',
  );
});

test.each([
  [
    'a.json',
    '{\n  "s": {\n    "o": {},\n    // mine\n    "z": 1\n  }\n}',
    '{\n  "s": {\n    // mine\n    "z": 1\n  }\n}',
  ],
  ['a.json', '{"s": {\n  "a": 1, // mine\n  "o": {}}}', '{"s": {\n  "a": 1 // mine\n  }}'],
  ['a.json', '{"s": {\n  // mine\n  "o": {}\n}}', '{"s": {\n  // mine\n}}'],
  ['a.yaml', 's:\n  o:\n    a: 1\n  # mine\n  z: 1\n', 's:\n  # mine\n  z: 1\n'],
  ['a.toml', '[s.o]\na = 1\n\n# mine\n[z]\nb = 1\n\n[s."o".env]\nA = "1"\n', '\n# mine\n[z]\nb = 1\n'],
])('keeps what was put beside the entry in %s', (file, text, left) => {
  expect(new Config(file, text).remove(['s', 'o'], [{ keys: ['s'], blank: null }]).text).toBe(left);
});

test.each([
  ['a.toml', 's = { x = { command = "y" } }\n', 'layout'],
  ['a.json', '{"s": {"a": 1}, "s": {"b": 1}}', 'layout'],
  ['a.yaml', 's: &shared\n  a: 1\nother: *shared\n', 'layout'],
  ['a.json', '{"s": []}', 's in it is not a map'],
  ['a.json', '[1]', 'map of settings'],
])('refuses an edit that would do more than add the entry: %s %j', (file, text, cause) => {
  expect(() => new Config(file, text).add(['s'], { name: 'o', value: { a: 1 } })).toThrow(cause);
});

test.each([
  ['a.json', '{\n"key": hunter2 }', 'it is not valid JSON (line 2)'],
  ['a.toml', 'a = 1\nkey = hunter2\n', 'it is not valid TOML (line 2)'],
  ['a.yaml', 'a: 1\nkey: hunter2: x\n', 'it is not valid YAML (line 2)'],
  ['a.yaml', 'key: *hunter2\n', 'it is not valid YAML'],
])('says where %s is broken without quoting it', (file, text, message) => {
  expect(() => new Config(file, text)).toThrow(expect.objectContaining({ message }));
});
