import type { AllowedWrite } from '../../../src/core/app/hooks/check-tool-change';
import { logToolWrites } from '../../../src/core/app/hooks/log-tool-writes';
import { perform } from '../../../src/core/app/perform';
import type { Hook } from './hook';
import { toolSessionOf } from './hook-session';
import { callMemo, sessionMemo } from './memo';
import type { VaultChange } from './vault-changes';

export async function afterTool(
  hook: Hook,
  changes: readonly VaultChange[],
  hasFailed: boolean,
): Promise<void> {
  const paths = changes.map(({ path }) => path);
  const memo = callMemo(hook, paths);
  const allowed = memo.read() as AllowedWrite[] | undefined;
  memo.forget();
  if (allowed ? allowed.length === 0 : hasFailed) return;

  const { fields, run } = hook.payload;
  const changed = await perform(toolSessionOf(hook), logToolWrites, {
    tool: String(fields.tool_name),
    run,
    hasFailed,
    allowed: allowed ?? [],
    unchecked: allowed ? [] : paths,
  });
  // The first are enough to say what a handoff is wanted for.
  const written = sessionMemo(hook, 'written');
  if (changed.length > 0 && !written.read()) written.write({ at: Date.now(), paths: changed });
}
