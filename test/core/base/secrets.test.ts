import { describe, expect, it } from 'vitest';
import { showHealth } from '../../../src/core/app/health/show-health';
import { undo } from '../../../src/core/app/undo/operations';
import { findSecrets } from '../../../src/core/base/secrets/find-secrets';
import { redact } from '../../../src/core/base/secrets/redact';
import { takeInDrops } from '../../../src/core/review/decisions/operations';
import { submitHandoff } from '../../../src/core/review/handoffs/operations';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { failJob, reportJob } from '../../../src/core/review/jobs/operations';
import { addLogEntry } from '../../../src/core/writes/log/operations';
import { decideOn, HANDOFF, plannedJob } from '../../support/records';
import { SECRETS, TOKEN, writable } from '../../support/writes';

const holding = (vault, secret) =>
  vault.paths().filter((path) => `${path}${vault.read(path)}`.includes(secret));

describe('finding secrets', () => {
  it.each(Object.entries(SECRETS))('knows a %s, also between Chinese words', (kind, value) => {
    expect(findSecrets(`one\n密钥是${value}。`)).toMatchObject([{ kind, line: 2 }]);
    expect(redact(`"${value}" end`)).toBe(`"[redacted ${kind}]" end`);
  });

  it.each(['correct_horse_battery', '%40Zk83hdQ1', '493817'])(
    'knows the password %s in a URL',
    (password) => {
      expect(findSecrets(`redis://:${password}@cache`)).toHaveLength(1);
    },
  );

  const UUID = '693a91f6-7aa2-4bc4-97a0-0ec2d1fa5aaa';
  it.each([
    ['webhook', `oapi.dingtalk.com/robot/send?access_token=${'5ad11d72'.repeat(8)}`],
    ['webhook', `qyapi.weixin.qq.com/cgi-bin/webhook/send?key=${UUID}`],
    ['webhook', `open.feishu.cn/open-apis/bot/v2/hook/${UUID}`],
    ['webhook', `open.larksuite.com/open-apis/bot/v2/hook/${UUID}`],
    ['slack-token', `hooks.slack.com/triggers/T07ABCD12/7012345678901/${'5ad11d72'.repeat(4)}`],
    ['discord-token', `discord.com/api/v10/webhooks/112233445566778899/${'aB3-'.repeat(17)}`],
  ])('knows the %s %s', (kind, address) => {
    expect(redact(`发到https://${address}。`)).toBe(`发到https://[redacted ${kind}]。`);
  });

  it('knows a password in a URL, and a bot token in one', () => {
    expect(redact('postgres://app:S3cr3t!x@db.test/main')).toBe(
      'postgres://app:[redacted url-password]@db.test/main',
    );
    expect(redact(`https://api.telegram.org/bot${SECRETS['telegram-token']}/getMe`)).toContain(
      '/bot[redacted telegram-token]/',
    );
  });

  it.each([
    ...[
      'OPENAI_API_KEY=$OPENAI_API_KEY',
      'key: ${ANTHROPIC_API_KEY}',
      `sk-${'x'.repeat(40)}`,
      'sk-ant-your-api-key-goes-right-here-please',
      'AKIAIOSFODNN7EXAMPLE',
      'https://open.feishu.cn/open-apis/bot/v2/hook/xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx',
      '密码：Xk29fjq8Lp0z',
    ],
    ...[
      'postgres://user:password@localhost/db',
      'redis://:${REDIS_PASSWORD}@cache',
      'https://me:<token>@git.test',
      'mysql://root:***@db',
      'https://a:DB_PASSWORD@h',
    ],
    ...[
      'https://site.test:8080/@me',
      'ssh://git@host:22/repo',
      `task-${'a1b2c3d4'.repeat(5)}`,
      '-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----',
    ],
    ...[
      'com.vendor.AbstractSingletonProxyFactoryBean',
      'postgres://app:[redacted url-password]@db',
      'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
    ],
    ...[
      '服务在http://localhost:3000，有问题找admin@corp.cn',
      'http://localhost:3000?email=an@corp.vn',
      '|http://h:8080|an@corp.vn|',
    ],
    ...[
      'mysql://root:你的密码@h',
      'mysql://root:matkhau@h',
      'postgres://postgres:postgres@h',
      'x://a:%DB_PASS%@h',
    ],
  ])('takes %j for none', (text) => {
    expect(findSecrets(text)).toEqual([]);
  });
});

describe('a secret', () => {
  it.each(['Free/a.md', 'Propose/a.md'])(
    'is refused at %s, by line and kind, and never reaches the disk',
    async (path) => {
      const { vault, write } = writable({ [path]: 'one\n' });
      const { code, message } = await write(path, 'append', `token: ${TOKEN}`).catch((error) => error);
      expect([code, message]).toEqual(['refused', expect.stringMatching(/^Line 2 .* a GitHub token/)]);
      expect([message.includes(TOKEN), holding(vault, TOKEN)]).toEqual([false, []]);
    },
  );

  it('is refused when an edit completes it, or a name holds it', async () => {
    const { vault, write } = writable({ 'Free/a.md': `${TOKEN.slice(0, 20)}?` });
    await expect(write('Free/a.md', 'edit', TOKEN.slice(20), { find: '?' })).rejects.toMatchObject({
      code: 'refused',
    });
    await expect(write(`Free/${TOKEN}.md`, 'create', '')).rejects.toMatchObject({ code: 'refused' });
    expect(holding(vault, TOKEN)).toEqual([]);
  });

  it('that a note already holds stops no other change, is not copied as context, and is a finding', async () => {
    const { vault, write } = writable({ 'Propose/a.md': `${TOKEN}\nold\n` });
    await decideOn(vault, (await write('Propose/a.md', 'edit', 'new', { find: 'old' })).id, 'approve');
    expect(holding(vault, TOKEN)).toEqual(['Propose/a.md']);
    const { findings } = await vault.person(showHealth, { rule: 'secret' });
    expect(findings).toMatchObject([
      { path: 'Propose/a.md', message: expect.stringMatching(/^Line 1: looks like a GitHub token/) },
    ]);
    expect(JSON.stringify(findings)).not.toContain(TOKEN);
  });

  it('stays whole in the patch that takes it out, so that undo can put it back', async () => {
    const { vault, write } = writable({ 'Free/a.md': `key ${TOKEN}\n` });
    await vault.person(undo, { id: (await write('Free/a.md', 'edit', '$KEY', { find: TOKEN })).id });
    expect(vault.read('Free/a.md')).toBe(`key ${TOKEN}\n`);
  });

  it('is redacted in jobs, handoffs, reasons, logs and errors, which say so', async () => {
    const { vault, write } = writable();
    const codex = vault.as('codex');
    const job = await plannedJob(vault, {
      intent: `Use ${TOKEN}`,
      allowedActions: ['read_files'],
      env: { [TOKEN]: [TOKEN] },
    });
    await codex(claimJob, { id: 'j1' });
    await codex(failJob, { id: 'j1', error: `Bad ${TOKEN}`, next: 'Renew' });
    const handoff = await codex(submitHandoff, {
      handoff: { ...HANDOFF, changes: `Added\n${SECRETS['private-key']}` },
    });
    const entry = await codex(addLogEntry, { text: `${'x '.repeat(975)}${TOKEN}`, paths: [`${TOKEN}.md`] });
    await write('Propose/a.md', 'create', 'x', { reason: TOKEN });
    await write('Free/a.md', 'create', 'x', { reason: TOKEN });
    const error = await write('Free/a.md', 'append', 'x', { heading: TOKEN }).catch((failure) => failure);

    expect(job).toMatchObject({ intent: 'Use [redacted github-token]', redaction_applied: true });
    expect(handoff).toMatchObject({
      secret_scan_status: 'redacted',
      redaction_applied: true,
      changes: ['Added', '[redacted private-key]'],
    });
    expect([entry.summary, error.message]).toEqual(
      Array(2).fill(expect.stringContaining('[redacted github-token]')),
    );
    expect(holding(vault, TOKEN.slice(4, 24))).toEqual([]);
  });

  it('that only its name gives away is redacted in a job and its report', async () => {
    const { vault } = writable();
    const key = 'wJa1rXUt'.repeat(5);
    const env = { aws_secret_access_key: key };
    const job = await plannedJob(vault, { allowedActions: ['read_files'], env });
    await vault.as('codex')(claimJob, { id: 'j1' });
    await vault.as('codex')(reportJob, { id: 'j1', report: { summary: 'Done', checks: ['Read it'], env } });
    expect([job.redaction_applied, holding(vault, key)]).toEqual([true, []]);
  });

  it('in a dropped file stays out of its record', async () => {
    const { vault } = writable({ 'Signoff/handoffs/a.json': { ...HANDOFF, summary: TOKEN } });
    await vault.person(takeInDrops);
    expect(holding(vault, TOKEN)).toEqual(['Signoff/handoffs/a.json']);
  });
});
