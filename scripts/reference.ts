import type { Command } from 'commander';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ALL_COMMANDS } from '../pkg/cli/commands/registry';
import { programOn } from '../pkg/cli/program/program';

interface Tool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: {
    readonly required?: readonly string[];
    readonly properties?: Record<string, { type?: string; enum?: string[]; description?: string }>;
  };
}

const GENERATED = '<!-- Written by `npm run docs`. Change the source, and run that. -->';
const sentence = (text: string) =>
  text.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/[^.]$/, '$&.');
const plain = (text: string) => text.replace(/[<>*]/g, '\\$&');

/** The pages that come from the product itself, by their paths. The command must be built. */
export function referencePages(): Record<string, string> {
  const program = programOn(process, ALL_COMMANDS);
  const cli = [
    '# Every command and option',
    GENERATED,
    'What all commands share, their exit codes and their JSON are in [The `signoff` command](command.md).',
    ...program.commands.flatMap((command, at, all) => [
      ...(command.helpGroup() === all[at - 1]?.helpGroup()
        ? []
        : [`## ${command.helpGroup().replace(/:$/, '')}`]),
      ...commandBlocks(command, 'signoff'),
    ]),
  ];
  const mcp = [
    '# Every MCP tool',
    GENERATED,
    'The tools of [the MCP server](mcp.md), in the words that a model is given.',
    ...listTools().flatMap(toolBlocks),
  ];
  return {
    'docs/reference/options.md': `${cli.join('\n\n')}\n`,
    'docs/reference/tools.md': `${mcp.join('\n\n')}\n`,
  };
}

function commandBlocks(command: Command, parent: string): string[] {
  const name = `${parent} ${command.name()}`;
  const help = command.createHelp();
  const usage = command.registeredArguments.map((argument) => {
    const term = argument.name().toUpperCase() + (argument.variadic ? '...' : '');
    return argument.required ? term : `[${term}]`;
  });
  const items = [
    ...help
      .visibleArguments(command)
      .map((each) => [each.name().toUpperCase(), help.argumentDescription(each)]),
    ...command.options
      .filter(({ hidden }) => !hidden)
      .map((each) => [each.flags, help.optionDescription(each)]),
  ].map(([term = '', text = '']) => `- \`${term}\`${text && `: ${plain(text)}`}`);
  return [
    `${parent === 'signoff' ? '###' : '####'} \`${[name, ...usage].join(' ')}\``,
    plain(sentence(command.description())),
    ...(items.length > 0 ? [items.join('\n')] : []),
    ...command.commands.flatMap((each) => commandBlocks(each, name)),
  ];
}

function toolBlocks({ name, description, inputSchema: { properties = {}, required = [] } }: Tool): string[] {
  const items = Object.entries(properties).map(([key, field]) => {
    const kind = [field.enum?.join(', ') ?? field.type ?? [], required.includes(key) ? 'required' : []]
      .flat()
      .join('; ');
    return `- \`${key}\`${kind && ` (${kind})`}${field.description ? `: ${plain(field.description)}` : ''}`;
  });
  return [`## \`${name}\``, plain(description), ...(items.length > 0 ? [items.join('\n')] : [])];
}

/** Asks the server, on a scratch vault whose policy lets the caller relay, since that adds a tool. */
function listTools(): Tool[] {
  const vault = mkdtempSync(join(tmpdir(), 'signoff-reference-'));
  try {
    writeFileSync(
      join(vault, 'routes.json'),
      JSON.stringify({ policy: { relay: { hermes: ['proposal'] } } }),
    );
    const client = {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 'hermes', version: '1' },
    };
    const messages = [
      { id: 0, method: 'initialize', params: client },
      { method: 'notifications/initialized' },
      { id: 1, method: 'tools/list' },
    ];
    const { stdout } = spawnSync(
      process.execPath,
      [join(__dirname, '../dist/signoff.js'), 'mcp', '--vault', vault],
      {
        env: { HOME: vault, USERPROFILE: vault },
        input: messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''),
        encoding: 'utf8',
      },
    );
    return (JSON.parse(stdout.trim().split('\n').pop() ?? '') as { result: { tools: Tool[] } }).result.tools;
  } finally {
    rmSync(vault, { recursive: true });
  }
}
