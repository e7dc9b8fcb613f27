import { tzOffset } from '@date-fns/tz/tzOffset';
import type { addRecipe } from '../../../src/core/assistant/routines/add-recipe';
import { hermesCommand } from '../clients/hermes';
import { posixWord } from '../clients/quoting';
import { clientKindNamed } from '../clients/registry';

type Added = Awaited<ReturnType<typeof addRecipe.run>>;

/** Shell lines that register a schedule. Null for one with no cron expression. */
export function registration({ id, name, owner, cron }: Added, vault: string) {
  if (!cron) return null;
  const folder = posixWord(vault);
  const prompt = `"$(signoff --vault ${folder} schedule show ${posixWord(id)} --prompt)"`;
  const agent = clientKindNamed(owner.replace(/[/-].*/, ''))?.promptCommand?.(owner) ?? 'YOUR-AGENT';
  return {
    // Without a workdir, Hermes loads no AGENTS.md.
    hermes: `${hermesCommand(owner)} cron create ${posixWord(cron)} ${prompt} --name ${posixWord(name)} --workdir ${folder}`,
    // In a crontab, a bare % ends the command.
    cron: `${cron} cd ${folder} && ${agent} ${prompt}`.replaceAll('%', '\\%'),
  };
}

export function adviceLines(added: Added, vault: string, machineZone: string): string[] {
  const { id, owner, timezone = machineZone, closedRoutes } = added;
  const lines = registration(added, vault);
  const now = new Date();
  return [
    '',
    ...(lines
      ? [
          'Nothing runs it yet. Register it with Hermes, adding --deliver telegram or the like to get its reply:',
          `  ${lines.hermes}`,
          'Or add this with crontab -e, where PATH must hold both programs:',
          `  ${lines.cron}`,
        ]
      : [
          `Nothing runs it yet. Give your scheduler this prompt, with the vault as its folder: signoff schedule show ${posixWord(id)} --prompt`,
        ]),
    ...(tzOffset(timezone, now) === tzOffset(machineZone, now)
      ? []
      : [
          `Its times are in ${timezone}, but this machine is in ${machineZone}. Set timezone in Hermes's config.yaml, or CRON_TZ if your cron has it.`,
        ]),
    ...(closedRoutes.length > 0
      ? [
          `${owner} may not write directly to: ${closedRoutes.join(', ')}. Unless the route map and AGENTS.md allow it, runs will ask you or be refused.`,
        ]
      : []),
  ];
}
