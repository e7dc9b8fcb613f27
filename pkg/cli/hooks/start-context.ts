import { join } from 'node:path';
import { contextAtStart } from '../../../src/core/app/agent-context/operations';
import { settledFiles } from '../../../src/core/app/agent-context/recent-records';
import { openContext, perform } from '../../../src/core/app/perform';
import { lazy } from '../../../src/core/base/lazy';
import { createLinkResolver, type LinkResolver } from '../../../src/core/markdown/links/link-resolver';
import { rememberRules } from '../../../src/core/vault/config/control-plane';
import type { Context } from '../../../src/core/vault/context';
import { orNothing } from '../../node/file-errors';
import { walkStored } from '../../node/walk';
import { thisMachine } from '../clients/machine';
import { clientKindNamed } from '../clients/registry';
import { instructionsFixFor, instructionWarnings, readVaultInstructions } from '../install/instructions';
import type { Hook } from './hook';
import { sessionOf } from './hook-session';
import { SavedValue } from './saved-values';
import { nameIn } from './vault-changes';

/** The text that a conversation starts with. */
export async function startContext(hook: Hook): Promise<string> {
  const opened = await openContext(sessionOf(hook));
  await rememberRules(opened.files, opened.control);
  const context = { ...opened, resolveLink: resolverOf(hook, opened) };
  return perform(context, contextAtStart, {
    hasInstructions: await hasInstructions(hook, context).catch(() => false),
    settled: await settledIn(hook, context),
  });
}

/** Whether the client, started where it was, loads the whole of the vault's instructions by itself. */
async function hasInstructions({ client: name, protocol, root, payload, env }: Hook, context: Context) {
  const below = nameIn(root, payload.cwd);
  const kind = clientKindNamed(name);
  // A client that does not report its working folder may be anywhere.
  if (!kind || below === undefined || protocol.workingFolderVariable) return false;
  const machine = thisMachine({ env, argv: [] });
  const [setup] = kind.find(machine, root);
  const instructions = await readVaultInstructions.run(context, {});
  if (!setup?.instructionsFix || !instructions.path) return false;
  const client = { ...setup, kind, name };
  return (
    instructionsFixFor(machine, root, client, instructions) === undefined &&
    instructionWarnings(client, instructions).length === 0 &&
    (below === '' || client.loadsInstructionsBelow?.(instructions.path, join(root, below)) === true)
  );
}

/** Finding the settled records means reading them all, so that is done once and then remembered for some days. */
export async function settledIn({ root, env }: Hook, context: Context): Promise<ReadonlySet<string>> {
  const saved = new SavedValue(env, 'settled', [root]);
  const known = saved.read();
  if (Array.isArray(known)) return new Set(known as string[]);
  const found = await settledFiles(context);
  orNothing(() => saved.write(found));
  return new Set(found);
}

/** A fact's source is seldom one of the product's own notes, so those are listed only for a link that no other fits. */
function resolverOf({ root }: Hook, { control }: Context): LinkResolver {
  const among = (skipped: readonly string[]) =>
    lazy(() => createLinkResolver([...walkStored(root, '', skipped).files.keys()]));
  const { jobs, handoffs, proposals, logs } = control.folders;
  const [notes, all] = [among([jobs, handoffs, proposals, logs]), among([])];
  return (...link) => notes()(...link) ?? all()(...link);
}
