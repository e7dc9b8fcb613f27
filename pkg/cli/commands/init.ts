import { existsSync, mkdirSync } from 'node:fs';
import * as z from 'zod/mini';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import {
  applySetup,
  previewSetup,
  setupIntro,
  type SetupSummary,
} from '../../../src/core/app/setup/operations';
import { PRESETS } from '../../../src/core/app/setup/plan-setup';
import { en } from '../../../src/locales/en';
import { fileError } from '../../node/file-errors';
import { findVault, locateVault } from '../find-vault';
import { copyPlugin, planPluginCopy, type PluginCopy } from '../install/copy-plugin';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { declined, table, type Reply } from '../program/output';

const initInput = z.extend(applySetup.input, {
  plugin: z.optional(z.boolean()),
  dryRun: z.optional(z.boolean()),
});

export const initCommand = defineCommand({
  usage: 'init',
  description: 'set up this vault: propose routes from its folders, or lay out an empty one',
  input: initInput,
  options: {
    preset: `<name> the layout for an empty vault: ${PRESETS.join(', ')}`,
    askFirst: 'agents ask before every change, instead of writing in your content folders',
    plugin: 'also copy the Obsidian plugin into the vault, or update it there',
    dryRun: 'show what would change',
  },
  run: init,
});

async function init(call: Invocation, given: z.input<typeof initInput>): Promise<Reply> {
  const { dryRun, plugin: withPlugin, ...choice } = given;
  const root = locateVault(call.terminal, call.options.vault) ?? call.terminal.cwd();
  call.vault = existsSync(root) ? findVault(call.terminal, root) : root;
  const mayAsk = call.mayBePerson && !choice.askFirst;
  const plan = await (mayAsk
    ? call.performAsPerson(previewSetup, choice)
    : call.perform(previewSetup, choice));
  const plannedCopy = withPlugin ? planPluginCopy(call.terminal, root) : undefined;
  if (dryRun)
    return reply({ ...plan, plugin: plannedCopy, dryRun: true }, 'Nothing was changed: this was a dry run.');

  const isAsked = mayAsk && plan.asks;
  const askFirst = isAsked ? await askHowAgentsWrite(call, plan) : choice.askFirst;
  if (askFirst === null) {
    return declined({ ...plan, dryRun: true });
  }
  try {
    mkdirSync(root, { recursive: true });
  } catch (error) {
    throw fileError(root, error);
  }
  const input = { ...choice, askFirst };
  const done = await (isAsked ? call.performAsPerson(applySetup, input) : call.perform(applySetup, input));
  await call.perform(snapshot, {});
  const plugin = withPlugin ? copyPlugin(call.terminal, root) : undefined;
  return reply(
    { ...done, plugin, dryRun: false },
    done.changes.length > 0 ? en.setup.done : en.setup.upToDate,
    ...(plugin ? [pluginLine(plugin)] : []),
  );
}

async function askHowAgentsWrite(call: Invocation, plan: SetupSummary): Promise<boolean | null> {
  const { setup } = en;
  let lines = [
    setupIntro(plan, en),
    ...table(
      plan.routes.map(({ route, path, write }) => [route, path || '/', setup.modes[write]]),
      '  ',
    ),
    '',
    `${setup.question}:`,
    `  1. ${setup.agentsWrite}. ${setup.agentsWriteDetail}`,
    `  2. ${setup.askFirst}. ${setup.askFirstDetail}`,
    setup.honesty,
  ];
  for (; ; lines = []) {
    const answer = await call.ask(lines, 'Choose 1 or 2 [1]:');
    if (answer === null) return null;
    if (['', '1', '2'].includes(answer)) return answer === '2';
  }
}

function pluginLine({ action, path, version }: PluginCopy): string {
  return {
    added: `The plugin is in ${path}. In Obsidian, switch on Vault Signoff under Settings, Community plugins.`,
    updated: `The plugin is now ${version}. Restart Obsidian to load it.`,
    unchanged: `The plugin is up to date.`,
    kept: `The vault has a newer plugin, ${version}, which was left as it is. Update this command too.`,
  }[action];
}

function reply(json: SetupSummary & { plugin?: PluginCopy; dryRun: boolean }, ...closing: string[]): Reply {
  const { routes, routeMap, changes, remarks, asks, plugin } = json;
  const routeRows = routes.map(({ route, write, path, staleAfterDays }) => [
    route,
    write,
    `${path || '/'}${staleAfterDays ? ` (${en.setup.staleAfter(staleAfterDays)})` : ''}`,
  ]);
  const changeRows = changes.map(({ action, path }) => [en.setup.changes[action], path]);
  if (plugin?.action === 'added') changeRows.push([en.setup.changes.folder, plugin.path]);
  if (plugin?.action === 'updated') changeRows.push(['Update', plugin.path]);
  return {
    json,
    lines: () => [
      ...(asks ? [`Routes, in ${routeMap}:`, ...table(routeRows, '  '), ''] : [en.setup.keeping(routeMap)]),
      ...(changeRows.length > 0 ? ['Files:', ...table(changeRows, '  '), ''] : []),
      ...remarks.map((remark) => `Note: ${remark}`),
      ...(asks ? [en.setup.honesty] : []),
      ...closing,
    ],
  };
}
