import { tzOffset } from '@date-fns/tz/tzOffset';
import { dirname } from 'node:path';
import type { addRecipe } from '../../../src/core/assistant/routines/add-recipe';
import { hermesCommand } from '../clients/hermes';
import { programsOnPath, type UserMachine } from '../clients/machine';
import { posixWord } from '../clients/quoting';
import { clientKindNamed } from '../clients/registry';
import { serverNameOf } from '../install/config-entries';
import { InstallSession } from '../install/install-session';

type Added = Awaited<ReturnType<typeof addRecipe.run>>;

/** Shell lines that register a schedule. Null for one with no cron expression. */
export function registration(
  { id, name, owner, cron, needsWeb }: Added,
  vault: string,
  machine: UserMachine,
) {
  if (!cron) return null;
  const folder = posixWord(vault);
  const prompt = `"$(signoff --vault ${folder} schedule show ${posixWord(id)} --prompt)"`;
  const server = serverNameOf(new InstallSession(machine, machine.realPath(vault), true));
  const job = { agent: owner, server, needsWeb };
  const agent = clientKindNamed(owner.replace(/[/-].*/, ''))?.promptCommand?.(job) ?? ['YOUR-AGENT'];
  const line = (words: readonly string[]) => words.map(posixWord).join(' ');
  // Cron's own PATH is little more than /usr/bin.
  const programs = ['signoff', agent[0], 'node'].flatMap((each) => programsOnPath(machine, each)[0] ?? []);
  const path = [...new Set(programs.map(dirname))].map((each) => `${posixWord(each)}:`).join('');
  return {
    // Without a workdir, Hermes loads no AGENTS.md.
    hermes: `${line(hermesCommand(owner))} cron create ${posixWord(cron)} ${prompt} --name ${posixWord(name)} --workdir ${folder}`,
    // In a crontab, a bare % ends the command.
    cron: `${cron} cd ${folder} && ${path && `PATH=${path}$PATH && `}${line(agent)} ${prompt}`.replaceAll(
      '%',
      '\\%',
    ),
  };
}

export function adviceLines(
  added: Added,
  lines: ReturnType<typeof registration>,
  machineZone: string,
): string[] {
  const { id, owner, timezone = machineZone, closedRoutes } = added;
  const now = new Date();
  return [
    '',
    ...(lines
      ? [
          'Nothing runs it yet. Register it with Hermes, adding --deliver telegram or the like to get its reply:',
          `  ${lines.hermes}`,
          'Or add this with crontab -e. Allow the agent any other server that it needs, since nobody is there to ask:',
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
