import * as z from 'zod/mini';
import type { Catalogue } from '../../../locales/catalogue';
import { dropListPath, loadDropList } from '../../records/drops/drop-list';
import { watchDropFolders } from '../../records/drops/read-drops';
import type { Context } from '../../vault/context';
import { handoffsFolderOf } from '../../vault/layout/guess-routes';
import { withoutExcluded } from '../../vault/layout/usual-routes';
import { defineOperation } from '../../vault/operation';
import { createLogged, editLogged, type WriteDetails } from '../../writes/commit';
import { appendLog } from '../../writes/log/append-log';
import { planSetup, PRESETS, type SetupPlan } from './plan-setup';

const choice = z.object({ preset: z.optional(z.enum(PRESETS)), askFirst: z._default(z.boolean(), false) });

export type SetupSummary = Awaited<ReturnType<typeof summarize>>;

export const previewSetup = defineOperation({
  name: 'setup.preview',
  access: 'read',
  input: choice,
  run: async (context, input) => summarize(context, await planSetup(context, input)),
});

export const applySetup = defineOperation({
  name: 'setup.apply',
  access: 'write',
  input: choice,
  run: async (before, input) => {
    const plan = await planSetup(before, input);
    const summary = await summarize(before, plan);
    const context = underPlan(before, plan);
    // List the existing files first, so that a plugin which sees the new map does not import them as new drops.
    const folders = await unmarkedFolders(context);
    if (folders.length > 0) {
      await watchDropFolders(context, folders);
      await appendLog(context, {
        action: 'setup',
        summary: (t) => t.log.stored.dropFolders,
        paths: [dropListPath(context)],
      });
    }
    for (const step of plan.steps) {
      if (step.action === 'folder') await context.files.createFolder(step.path);
      else if (step.action === 'create') await createLogged(context, step.path, step.text, CREATED);
      else await editLogged(context, step.path, step.edit, step.path === plan.mapPath ? ANSWERED : EXTENDED);
    }
    return summary;
  },
});

/** Says what set-up starts from. */
export function setupIntro(
  { preset, newRouteMap, asks, routeMap }: SetupSummary,
  { setup }: Catalogue,
): string {
  if (newRouteMap) return preset ? setup.starting : setup.adopting;
  return asks ? setup.answering(routeMap) : setup.keeping(routeMap);
}

const CREATED: WriteDetails = { action: 'setup', summary: (t) => t.log.stored.created };
const ANSWERED: WriteDetails = { action: 'setup', summary: (t) => t.log.stored.answered };
const EXTENDED: WriteDetails = { action: 'setup', summary: (t) => t.log.stored.instructions };

/** The context as it will be once the map is written, which decides where the log goes. */
function underPlan(context: Context, { routes, systemFolders, mapPath }: SetupPlan): Context {
  return { ...context, control: { ...context.control, routes, folders: systemFolders, mapPath } };
}

async function unmarkedFolders(context: Context): Promise<string[]> {
  const { folders } = await loadDropList(context);
  const { jobs, handoffs } = context.control.folders;
  // Agents leave handoffs in a folder of that name also where they may write in it. One called Jobs may be about anything.
  const { routes, obsidian } = context.control;
  const tree = withoutExcluded(await context.files.list(''), context.control);
  const named = handoffsFolderOf(routes, tree, obsidian) ?? handoffs;
  return [...new Set([jobs, handoffs, named])].filter((folder) => !folders.has(folder));
}

async function summarize(context: Context, plan: SetupPlan) {
  const { t, files } = context;
  const dropList = dropListPath(underPlan(context, plan));
  const marks = (await unmarkedFolders(underPlan(context, plan))).length > 0;
  const dropListStep = {
    action: (await files.stat(dropList)) ? 'extend' : 'create',
    path: dropList,
  } as const;
  return {
    preset: plan.preset ?? null,
    routeMap: plan.mapPath,
    newRouteMap: plan.isNewMap,
    asks: plan.asks,
    routes: plan.routes.map(({ name, ...fields }) => ({ route: name, ...fields })),
    madeOnFirstUse: plan.madeOnFirstUse,
    changes: [...plan.steps.map(({ action, path }) => ({ action, path })), ...(marks ? [dropListStep] : [])],
    remarks: plan.remarks.map((remark) => remark(t)),
  };
}
