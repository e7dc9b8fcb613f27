import { hashVault } from '../../../../pkg/node/disk-hashes';
import { textHash } from '../../../../src/core/base/hash';
import { acceptChanges } from '../../../../src/core/monitoring/audit/accept';
import { openBreaches } from '../../../../src/core/monitoring/audit/findings';
import { saveReceipts } from '../../../../src/core/monitoring/audit/receipts';
import { auditOperation } from '../../../../src/core/monitoring/audit/run-audit';
import { shortHash, versionOf } from '../../../../src/core/monitoring/audit/version';
import { scratchFolder } from '../../../support/vault';
import { writable } from '../../../support/writes';

export const DAY = '---\nupdated: 2026-12-01\n---\n# 周五\n\n## Log\n- one\n- two\n\n## Ghi chú\ntext';
export const FILES = {
  'AGENTS.md': '# Rules\n',
  'Append/Day.md': DAY,
  'Create/Raw.md': 'raw\n',
  'None/Person.md': 'private\n',
  'Free/Board.md': 'board\n',
};

/** A vault whose first baseline has been taken, at 10:00. */
export async function audited(files = {}) {
  const { vault, write } = writable({ ...FILES, ...files });
  const device = auditing(vault);
  await device.audit();
  device.at('10:01');
  return { write, ...device, on: (name) => auditing(vault.onDevice(name)) };
}

export function auditing(vault) {
  const home = { XDG_STATE_HOME: scratchFolder() };
  const report = () => vault.as('cron')(auditOperation(() => hashVault(vault.root, home)));
  const at = (time) => vault.setNow(`2026-12-25T${time}Z`);
  return {
    vault,
    at,
    report,
    /** The paths that it reports. */
    audit: async (time?) => (time && at(time), (await report()).findings.map(({ path }) => path).sort()),
    /** The same without looking at the disk, as the Inbox has them. */
    open: async (time?) => (
      time && at(time),
      (await openBreaches(await vault.context())).open.map(({ path }) => path)
    ),
    accept: async () => vault.person(acceptChanges, { changes: (await report()).findings }),
    /** What the plugin leaves for an edit from one text to another. */
    async receipt(path, before, after, via = []) {
      const context = await vault.context();
      const receipt = {
        path,
        at: context.clock.now().getTime(),
        version: versionOf(after, true),
        before: before === undefined ? undefined : versionOf(before, false).hash,
        via: via.map((text) => shortHash(textHash(text))),
      };
      await saveReceipts(context, 'Receipts', [receipt]);
    },
  };
}
