import { routeNamed } from '../control/route';
import type { Context } from '../operation';
import { withoutBom } from '../text/decode';
import { joinPath } from '../vault/paths';
import { fillTemplate } from './fill-template';
import { DAILY_TEMPLATE } from './sections';

export interface NewDailyNote {
  readonly text: string;
  /** Why it is not all that the person's template would give. */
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
  if (path && hasLostCode) return { text, remark: t.daily.codeLeftOut(path) };
  return { text, remark: path && dailyTemplate && template === null ? t.daily.noTemplate(path) : undefined };
}
