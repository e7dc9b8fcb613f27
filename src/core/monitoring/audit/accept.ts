import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { defineOperation } from '../../vault/operation';
import { appendLog } from '../../writes/log/append-log';
import { auditFindings } from './findings';
import { saveReceipts } from './receipts';
import { shortHash } from './version';

const MOST_LOGGED = 200;

/** Accepts changes as the person's own ("That was me"). Each is named with the hash that the person was shown. */
export const acceptChanges = defineOperation({
  name: 'audit.accept',
  access: 'decide',
  input: z.object({ changes: z.array(z.object({ path: z.string(), subject: z.string() })) }),
  run: async (context, { changes }) => {
    const findings = await auditFindings(context);
    const now = context.clock.now().getTime();
    const receipts = changes.flatMap(({ path, subject }) => {
      const open = findings.filter((finding) => finding.path === path);
      const shown = open.find((finding) => finding.subject === subject);
      if (open.length > 0 && !shown) throw new SignoffError('conflict', (t) => t.audit.changedAgain(path));
      if (!shown) return [];
      // The clock of the device that saw it may be ahead.
      const at = Math.max(now, shown.at);
      return { path, at, version: shown.version, via: shown.seenHash ? [shortHash(shown.seenHash)] : [] };
    });
    const paths = [...new Set(receipts.map(({ path }) => path))];
    if (paths.length === 0) return { accepted: paths };
    await saveReceipts(context, 'Accepted', receipts);
    const summary = context.t.audit.accepted(paths.length);
    await appendLog(context, { action: 'audit.accept', summary, paths: paths.slice(0, MOST_LOGGED) });
    return { accepted: paths };
  },
});
