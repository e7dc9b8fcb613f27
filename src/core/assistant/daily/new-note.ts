import { joinPath } from '../../base/paths';
import { withoutBom } from '../../base/text/decode';
import type { WriteRequest } from '../../review/write-or-propose';
import { obsidiansOwnPath, today } from '../../vault/config/daily-notes';
import { routeNamed } from '../../vault/config/route';
import type { Context } from '../../vault/context';
import { requestedText } from '../../writes/request';
import { fillTemplate } from './fill-template';
import { DAILY_TEMPLATE } from './sections';

export interface NewDailyNote {
  readonly text: string;
  readonly isFromTemplate: boolean;
  /** How it differs from the note that Obsidian would make. */
  readonly remark?: string;
}

/** From the template that Daily notes names, else from `Daily.md` among the templates, else with the five sections. */
export async function newDailyNote(context: Context, day: string): Promise<NewDailyNote> {
  const { control, files, t } = context;
  const { dailyTemplate, templatesFolder } = control.obsidian;
  const folder = routeNamed(control.routes, 'templates')?.path ?? templatesFolder;
  const path = dailyTemplate ? `${dailyTemplate}.md` : folder && joinPath(folder, 'Daily.md');
  const template = path ? await files.read(path) : null;
  const { text, hasLostCode } = fillTemplate(context, withoutBom(template ?? DAILY_TEMPLATE), day);
  const elsewhere = obsidiansOwnPath(context, day);
  const remarks = [
    path && hasLostCode && t.daily.codeLeftOut(path),
    path && dailyTemplate && template === null && t.daily.noTemplate(path),
    elsewhere && t.daily.elsewhere(elsewhere),
  ];
  return { text, isFromTemplate: template !== null, remark: remarks.filter(Boolean).join(' ') || undefined };
}

/**
 * Obsidian applies no template to a note that already exists. So when an append to `daily` would create the day's note,
 * this returns the person's template to create it with, unless the append would not fit that.
 */
export async function dailyTemplateFor(context: Context, request: WriteRequest): Promise<string | undefined> {
  const [isDaily, day = today(context)] = /^daily(?::([\d-]+))?$/i.exec(request.target) ?? [];
  if (!isDaily) return undefined;
  const { text, isFromTemplate } = await newDailyNote(context, day);
  try {
    requestedText(text, request, '');
    return isFromTemplate ? text : undefined;
  } catch {
    return undefined;
  }
}
