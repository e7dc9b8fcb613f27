import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { posixWord, shellLine, wordsOf } from '../../../pkg/cli/clients/quoting';
import { isPresent, knownClients } from '../../../pkg/cli/clients/registry';
import { launcherOn } from '../../../pkg/cli/install/launcher';
import { ourHook, serverNames } from '../../../pkg/cli/install/our-entries';

/** A machine whose disk holds these paths. `links` maps a link to where it leads. */
function machineWith({ paths = [], links = {}, ...fields }) {
  const below = (folder) =>
    paths.filter((path) => path.startsWith(folder) && /^[\\/]/.test(path.slice(folder.length)));
  return {
    env: {},
    exists: (path) => paths.includes(path) || path in links || below(path).length > 0,
    list: (folder) => [...new Set(below(folder).map((path) => path.slice(folder.length).split(/[\\/]/)[1]))],
    realPath: (path) => links[path] ?? path,
    setting: () => undefined,
    ...fields,
  };
}

const mac = (fields) =>
  machineWith({
    platform: 'darwin',
    home: '/Users/an',
    temp: '/var/folders/x/T',
    node: '/usr/local/bin/node',
    script: '/opt/s/signoff.js',
    ...fields,
  });
const windows = (fields) =>
  machineWith({
    platform: 'win32',
    home: 'C:\\Users\\An',
    temp: 'C:\\Users\\An\\AppData\\Local\\Temp',
    node: 'C:\\Program Files\\nodejs\\node.exe',
    script: 'C:\\Users\\An\\AppData\\Roaming\\npm\\node_modules\\vault-signoff\\dist\\signoff.js',
    ...fields,
  });
const configsOn = (machine, vault = '/v') =>
  Object.fromEntries(knownClients(machine, vault).map(({ name, servers }) => [name, servers[0].file]));

describe('where configs are', () => {
  test('on Windows', () => {
    expect(configsOn(windows(), 'D:\\v')).toEqual({
      hermes: 'C:\\Users\\An\\AppData\\Local\\hermes\\config.yaml',
      claude: 'C:\\Users\\An\\.claude.json',
      'claude-desktop': 'C:\\Users\\An\\AppData\\Roaming\\Claude\\claude_desktop_config.json',
      codex: 'C:\\Users\\An\\.codex\\config.toml',
      gemini: 'C:\\Users\\An\\.gemini\\settings.json',
      opencode: 'C:\\Users\\An\\.config\\opencode\\opencode.json',
      cursor: 'C:\\Users\\An\\.cursor\\mcp.json',
    });
  });

  test('for Claude Desktop as an MSIX package, and on macOS', () => {
    const packaged = 'C:\\Users\\An\\AppData\\Local\\Packages\\Claude_pzs8';
    expect(configsOn(windows({ paths: [packaged] }))['claude-desktop']).toBe(
      `${packaged}\\LocalCache\\Roaming\\Claude\\claude_desktop_config.json`,
    );
    expect(configsOn(mac())['claude-desktop']).toBe(
      '/Users/an/Library/Application Support/Claude/claude_desktop_config.json',
    );
  });

  test('where the clients’ own variables say', () => {
    const env = {
      HERMES_HOME: '/h/profiles/a',
      CLAUDE_CONFIG_DIR: '~/c',
      CODEX_HOME: '/x',
      GEMINI_CLI_HOME: '/g',
      XDG_CONFIG_HOME: '/o',
    };
    const paths = ['/h/profiles/a/config.yaml', '/h/profiles/b/SOUL.md', '/h/profiles/.DS_Store'];
    expect(configsOn(mac({ env, paths }))).toMatchObject({
      hermes: '/h/config.yaml',
      'hermes/a': '/h/profiles/a/config.yaml',
      'hermes/b': '/h/profiles/b/config.yaml',
      claude: '/Users/an/c/.claude.json',
      codex: '/x/config.toml',
      gemini: '/g/.gemini/settings.json',
      opencode: '/o/opencode/opencode.json',
    });
  });

  test('Claude Code’s project is the repository, with forward slashes', () => {
    const claude = knownClients(windows({ paths: ['D:\\repo\\.git'] }), 'D:\\repo\\notes').find(
      ({ name }) => name === 'claude',
    );
    expect(claude.servers[1].keys).toEqual(['projects', 'D:/repo', 'mcpServers']);
  });

  test('a client is found by its folder or by its command', () => {
    const machine = windows({
      env: { PATH: 'C:\\a;C:\\npm' },
      paths: ['C:\\npm\\codex.cmd', 'C:\\Users\\An\\.cursor'],
    });
    const found = knownClients(machine, 'D:\\v').filter((client) => isPresent(machine, client));
    expect(found.map(({ name }) => name)).toEqual(['codex', 'cursor']);
  });
});

describe('the paths of node and the script', () => {
  test('are absolute under nvm, and behind a Windows shim', () => {
    const nvm = '/Users/an/.nvm/versions/node/v22.1.0';
    const script = `${nvm}/lib/node_modules/vault-signoff/dist/signoff.js`;
    const machine = mac({
      node: `${nvm}/bin/node`,
      script: `${nvm}/bin/signoff`,
      links: { [`${nvm}/bin/signoff`]: script },
    });
    expect(launcherOn(machine)).toEqual({ node: `${nvm}/bin/node`, script, isNodeTemporary: false });
    expect(launcherOn(windows())).toEqual({
      node: windows().node,
      script: windows().script,
      isNodeTemporary: false,
    });
  });

  test('outlast an upgrade by Homebrew, and the shell that fnm linked for', () => {
    const brewed = mac({
      node: '/opt/homebrew/Cellar/node@22/22.1.0/bin/node',
      paths: ['/opt/homebrew/opt/node@22/bin/node'],
    });
    expect(launcherOn(brewed).node).toBe('/opt/homebrew/opt/node@22/bin/node');
    const node = 'C:\\Users\\An\\AppData\\Local\\fnm_multishells\\12_34\\node.exe';
    expect(launcherOn(windows({ node, links: { [node]: 'C:\\fnm\\v22\\node.exe' } })).node).toBe(
      'C:\\fnm\\v22\\node.exe',
    );
  });

  test('pass over a node that npx fetched', () => {
    const node = '/Users/an/.npm/_npx/1a/node_modules/node/bin/node';
    expect(launcherOn(mac({ node, env: { PATH: '/usr/bin' }, paths: ['/usr/bin/node'] })).node).toBe(
      '/usr/bin/node',
    );
    expect(launcherOn(mac({ node }))).toMatchObject({ node, isNodeTemporary: true });
  });

  test.each([
    [windows, 'C:\\Users\\An\\AppData\\Local\\npm-cache\\_npx\\1a\\dist\\signoff.js'],
    [windows, 'c:\\users\\an\\appdata\\local\\temp\\x\\signoff.js'],
    [mac, '/var/folders/x/T/y/signoff.js'],
    [mac, '/Users/an/Library/pnpm/global/5/.pnpm/vault-signoff@0.1.0/dist/signoff.js'],
  ])('lead to a copy where the script can vanish: %#', (machine, script) => {
    expect(launcherOn(machine({ script }))).toMatchObject({
      copyOf: script.slice(0, -'/signoff.js'.length),
      script:
        machine === mac
          ? '/Users/an/.local/share/vault-signoff/command/signoff.js'
          : 'C:\\Users\\An\\AppData\\Local\\vault-signoff\\command\\signoff.js',
    });
  });
});

describe('a hook’s command', () => {
  const vault = "D:\\An's 笔记 ’26";
  const argv = ['C:\\Program Files\\node.exe', 'C:\\s\\signoff.js', 'hook', 'x', '--vault', vault];
  const inPowerShell = `& 'C:\\Program Files\\node.exe' 'C:\\s\\signoff.js' hook x --vault 'D:\\An''s 笔记 ’’26'; exit $LASTEXITCODE`;

  test.each([
    ['claude', { command: argv[0], args: argv.slice(1), timeout: 90 }],
    ['codex', { command: inPowerShell, timeout: 90 }],
    ['gemini', { command: inPowerShell, timeout: 90_000 }],
    [
      'hermes',
      { command: `"C:/Program Files/node.exe" "C:/s/signoff.js" hook x --vault "D:/An's 笔记 ’26"` },
    ],
  ])('suits %s on Windows, and is known again', (client, hook) => {
    const { hooks } = knownClients(windows(), vault).find(({ name }) => name === client);
    const data = { list: [hooks.entry({ name: 'Stop' }, argv)] };
    expect(ourHook(data, ['list'], vault).value).toMatchObject(hook);
    expect(ourHook(data, ['list'], 'D:\\An')).toBeUndefined();
  });

  test.skipIf(process.platform === 'win32')('reaches the program word for word through sh', () => {
    const words = ['a b', `"it's"`, '$HOME `x` \\', '笔记', '~', '*', 'a=b;c', '#'];
    const printed = execFileSync('/bin/sh', ['-c', `printf '%s\\n' ${words.map(posixWord).join(' ')}`], {
      encoding: 'utf8',
    });
    expect(printed).toBe(`${words.join('\n')}\n`);
  });

  test.each([mac(), windows()])('is read back as it was written on $platform', (machine) => {
    fc.assert(
      fc.property(fc.array(fc.string(), { minLength: 1 }), (words) => {
        expect(wordsOf(shellLine(machine, words)).slice(0, words.length)).toEqual(words);
      }),
    );
  });
});

test.each([
  ['/a/Ghi chú của Đức', 'signoff-ghi-chu-cua-duc'],
  ['D:\\第二大脑', 'signoff-vault'],
  ['/a/My_very.long vault - name here', 'signoff-my-very-long-vault-n'],
])('the server of %s is called %s', (vault, name) => {
  expect(serverNames(vault)[0]).toBe(name);
});
