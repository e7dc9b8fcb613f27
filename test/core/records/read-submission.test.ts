import { describe, expect, it } from 'vitest';
import { readSubmission } from '../../../src/core/records/submissions/read-submission';
import { handoffReader } from '../../../src/core/review/handoffs/handoff';
import { contractReader, contractSchema } from '../../../src/core/review/jobs/contract';

const textOf = (sent) => (typeof sent === 'string' ? sent : JSON.stringify(sent));
const handoff = (sent) => readSubmission(textOf(sent), 'a.md', handoffReader);
const job = (sent) => readSubmission(textOf(sent), 'a.md', contractReader);
const fenced = (value) => `\`\`\`json\n${JSON.stringify(value)}\n\`\`\`\n`;

describe('a Markdown submission', () => {
  it.each([
    '**Tool:** codex\n**Summary:** h\n**Changes:**\n- a\n- b\n\n**Verification:**\n- ok\n\n**Rollback:** x',
    'Tool: codex\nSummary: h\nChanges:\n- a\n- b\nVerification:\n- ok\nRollback:\nx',
    '- **Tool**: codex\n- **Summary**: h\n- **Changes**:\n  - a\n  - b\n- **Verification**: ok\n- **Rollback**: x',
    '**Tool: codex**\n\nHello.\n\n**Summary**\nh\n\n---\n**Changes**\n- a\n- b\n**Verification**\nok\n**Rollback**\nx',
    '**工具：** codex\r\n**摘要：** h\r\n**变更：**\r\n1、a\r\n2、b\r\n**验证：** ok\r\n**回滚：** x',
    '## Tool\ncodex\n## Summary\nh\n## Changes\n- a\n## Verification\nok\n## 变更\n- b\n\n**Rollback:** x',
  ])('has every field read from %j', (text) => {
    const fields = { tool: 'codex', summary: 'h', changes: ['a', 'b'], verification: ['ok'], rollback: 'x' };
    expect(handoff(text)).toEqual(fields);
  });

  it.each([
    '📝 Summary',
    '1. Summary',
    '一、摘要',
    '（二）摘要',
    '1️⃣ **Summary** ✅',
    'II. Tóm tắt',
    '摘要 (Summary)',
  ])('knows the heading %s', (title) => expect(handoff(`## ${title}\nh`)).toEqual({ summary: 'h' }));

  it('reads past closing marks, and ends no field at a heading inside a list item', () => {
    expect(handoff('## Changes ##\n- a\n  # why\n- b').changes).toEqual(['a # why', 'b']);
  });

  it('keeps sub-sections in their field', () => {
    expect(handoff('## Changes\n- top\n### Also\n- deleted the DB').changes).toEqual([
      'top',
      'Also',
      'deleted the DB',
    ]);
    expect(job('## Plan\n### Step 1\nRead\n### Risks\nSlow\n### Step 2\nGoal: sort')).toEqual({
      plan: ['Step 1: Read', 'Step 2: Goal: sort'],
      riskNotes: ['Slow'],
    });
  });

  it('keeps the lines that go on from a label, and items that only look like labels', () => {
    expect(handoff('**Summary:** a\nb\n## Changes\n- Tool: nginx\n## Facts\ndomain: a.vn')).toEqual({
      summary: 'a\nb',
      changes: ['Tool: nginx'],
      facts: [{ key: 'domain', value: 'a.vn' }],
    });
  });

  it.each([
    '## Actions\n- read_files\n### Also\n- deploy',
    '**Actions:** read_files\n- deploy',
    '**Actions:**\n- read_files\n\n- deploy\n\nThank you.',
  ])('loses no action of %j', (text) => expect(job(text).allowedActions.at(-1)).toBe('deploy'));

  it('keeps a sub-section below a label, and takes a name that is given twice once', () => {
    expect(handoff('**Tool:** codex\n**Changes:**\n### DB\nDropped\n## Tool\ncodex')).toMatchObject({
      tool: 'codex',
      changes: ['DB: Dropped'],
    });
  });

  it('counts known fields beside a JSON fence, under those of the fence', () => {
    const text = `# Job\n**Intent:** Other\n## Plan\n- a\n${fenced({ intent: 'Tidy' })}## Notes\n**Requires approval:** yes`;
    expect(job(text)).toEqual({ intent: 'Tidy', intentInNote: 'Other', plan: ['a'], requiresApproval: true });
  });

  it.each([
    '# Diary\n## Monday\nIntent: rest\nSummary: fine\n## Tuesday\n**Changes:** none',
    '## Goal\nRun a marathon\n## Summary\nNot yet',
    '# 任务\n- 买菜',
  ])("is not seen in the person's note %j", (text) => {
    expect([contractReader.recognizes(job(text)), handoffReader.recognizes(handoff(text))]).toEqual([
      false,
      false,
    ]);
  });

  it.each(['*', ' ', '**a', '- a\n', '**Risk:** low\n', '## Plan\n', '#'])(
    'reads on after a long run of %j',
    (run) => {
      const fields = job(`## Risk\nx${run.repeat(150_000 / run.length)}x\n## Intent\nTidy up`);
      expect(JSON.stringify(fields)).toContain('Tidy up');
    },
  );
});

describe('a contract', () => {
  it.each([
    { approvalRequired: true },
    { needs_approval: 'yes' },
    { approval: 'Required' },
    { requiresApproval: false, needs_approval: true },
    `---\nrequiresApproval: true\n---\n${fenced({ intent: 'a', requiresApproval: false })}`,
    '## Plan\n### Step 1\nRead\n- Approval: required',
    '**Requires approval:** Yes, it deploys.',
  ])('asks for approval with %j', (sent) => expect(job(sent).requiresApproval).toBe(true));

  it.each([true, 'granted', 'not required', { by: 'person' }])('discards the approval %j', (approval) => {
    expect(job({ intent: 'a', approval })).toEqual({ intent: 'a' });
  });

  it.each(['goal', 'Task', 'objective', '目标', '任务', 'Mục tiêu'])(
    'takes %s for a missing intent',
    (name) => {
      const fields = job(`## ${name}\nTidy\n## Plan\n- Sort`);
      expect([fields, contractReader.recognizes(fields)]).toEqual([{ intent: 'Tidy', plan: ['Sort'] }, true]);
      expect(job({ [name]: 'Tidy' }).intent).toBe('Tidy');
      expect(job({ [name]: 'Other', intent: 'Tidy' }).intent).toBe('Tidy');
    },
  );

  it.each([
    [{ risk: 'Could overwrite notes' }, undefined, ['Could overwrite notes']],
    ['## Risk\nLow. Only reads.', 'low', ['Only reads.']],
    [{ riskLevel: 'Critical' }, 'high'],
    [{ risk: '中等风险，会改文件' }, 'medium', ['会改文件']],
    [{ risk: '中断服务' }, undefined, ['中断服务']],
    [{ risk: 'Trung bình'.normalize('NFD') }, 'medium'],
    [{ risk: '**Low to medium**' }, 'medium'],
    [{ riskLevel: 'low', risk: 'High load may follow' }, 'high', ['High load may follow']],
  ])('has its risk read from %j', (sent, riskLevel, riskNotes = undefined) => {
    expect(job(sent)).toEqual({ riskLevel, riskNotes });
  });

  it.each([{ riskLevel: 'lowish' }, { requiresApproval: false, needsApproval: 'maybe' }])(
    'is refused with %j',
    (sent) => {
      expect(contractSchema.safeParse(job({ intent: 'a', ...sent })).success).toBe(false);
    },
  );

  it('has its id composed', () => {
    expect(contractSchema.parse(job({ intent: 'a', jobId: 'việc-1'.normalize('NFD') })).jobId).toBe('việc-1');
  });
});

describe("a handoff's facts", () => {
  const port = { key: 'port', value: '8443' };

  it('may be a list of lines', () => expect(handoff({ facts: ['port: 8443'] }).facts).toEqual([port]));

  it('are all kept around a table', () => {
    expect(
      handoff('## Facts\nAs of today\n\n| Key | Fact |\n|-|-|\n| a | b |\n### Proxy\n- **port:** 8443'),
    ).toEqual({
      facts: [{ key: 'a', value: 'b' }, port],
      factNotes: ['As of today', '### Proxy'],
    });
  });
});
