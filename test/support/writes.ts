import { writeNote } from '../../src/core/app/write';
import { makeVault } from './vault';

/** One folder for each write mode, named after it. */
export const MAP = {
  routes: {
    ...Object.fromEntries(
      ['Free', 'Append', 'Create', 'Propose', 'None'].map((path) => [
        path.toLowerCase(),
        { path, write: path.toLowerCase() },
      ]),
    ),
    private: { path: 'Free/Riêng tư', write: 'none' },
    archive: 'Archive',
  },
  exclude: ['Free/drafts'],
  policy: { timezone: 'Asia/Shanghai' },
};

/** The folders that `MAP` closes to agents. Without them, each of those rules comes to the Inbox. */
export const CLOSED_FOLDERS = { 'None/': '', 'Free/Riêng tư/': '', 'Free/drafts/': '' };

/** `write(target, mode, text, options)` writes as codex. */
export function writable(files = {}) {
  const vault = makeVault({ '.obsidian/': '', 'routes.json': MAP, ...files });
  const write = (target, mode, text, { agent = 'codex', ...options } = {}) =>
    vault.as(agent)(writeNote, { target, mode, text, ...options });
  return { vault, write };
}

// Put together here, so that no scanner takes this repository for a leak.
const noise = (length) => 'a1B2c3D4e5F6g7H8i9J0kLmNoPqRsTuVwXyZ'.repeat(4).slice(0, length);
export const TOKEN = `ghp_${noise(36)}`;
export const SECRETS = {
  'anthropic-key': `sk-ant-api03-${noise(80)}`,
  'api-key': `sk-proj-${noise(60)}`,
  'github-token': TOKEN,
  'gitlab-token': `glpat-${noise(20)}`,
  'aws-key': `AKIA${noise(16).toUpperCase()}`,
  'google-key': `AIza${noise(35)}`,
  'cloud-key': `LTAI${noise(20)}`,
  'stripe-key': `sk_live_${noise(24)}`,
  'service-token': `hf_${noise(34)}`,
  'slack-token': `xoxb-${1234567890}-${noise(24)}`,
  'telegram-token': `7123456789:AA${noise(33)}`,
  'discord-token': `M${noise(25)}.${noise(6)}.${noise(38)}`,
  jwt: `eyJ${noise(20)}.eyJ${noise(30)}.${noise(43)}`,
  'private-key': `-----BEGIN OPENSSH ${'PRIVATE'} KEY-----\n${noise(70)}\n${noise(70)}\n-----END OPENSSH PRIVATE KEY-----`,
};
