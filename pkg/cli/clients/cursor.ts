import { membersOf, type JsonObject } from '../../../src/core/base/json';
import { itemsOf } from '../install/config/format';
import { commandAndArgs, type ClientKind } from './client';
import { HOOK_TIMEOUT_SECONDS, requiredText, writeReader } from './hook-protocol';
import { joinOn } from './machine';
import { shellLine } from './quoting';

export const cursor: ClientKind = {
  name: 'cursor',
  hooks: {
    events: {
      start: 'sessionStart',
      before: 'preToolUse',
      after: 'postToolUse',
      failed: 'postToolUseFailure',
      stop: 'stop',
    },
    shellTools: ['Shell'],
    // The name does not say which server, so the tools of our own are watched too.
    serverTools: 'MCP:.+',
    fileTools: {
      // An edit also comes as `Write`, with the whole new text.
      Write: writeReader('file_path'),
      Delete: (input) => [{ file: requiredText(input, 'file_path'), edit: { kind: 'remove' } }],
    },
    newFile: '{\n  "version": 1\n}\n',
    entry: ({ matcher }, argv, machine) => ({
      command: shellLine(machine, argv),
      ...(matcher && { matcher: `^(${matcher})$` }),
      timeout: HOOK_TIMEOUT_SECONDS,
    }),
    standardFields,
    contextReply: (text) => ({ additional_context: text }),
    denialReply: (reason) => ({ permission: 'deny', user_message: reason, agent_message: reason }),
    stopReply: (reason) => ({ followup_message: reason }),
  },
  find(machine) {
    const home = joinOn(machine, machine.home, '.cursor');
    return [
      {
        program: 'cursor',
        markerPaths: [home],
        servers: [{ file: joinOn(machine, home, 'mcp.json'), keys: ['mcpServers'] }],
        serverEntry: commandAndArgs,
        hooksFile: joinOn(machine, home, 'hooks.json'),
        skills: joinOn(machine, home, 'skills'),
        instructionsFix: () => undefined,
      },
    ];
  },
};

/** Cursor runs the hooks in Claude Code's settings too, but sends them its own events. */
export function isFromCursor(fields: JsonObject): boolean {
  return 'cursor_version' in fields;
}

function standardFields(fields: JsonObject): JsonObject {
  const { cwd, working_directory: folder } = membersOf(fields.tool_input);
  // A hook runs in Cursor's own folder, and `cwd` is often empty. On Windows a root is written `/C:/…`.
  const [place] = [folder, cwd, fields.cwd, ...itemsOf(fields.workspace_roots)].filter(Boolean);
  return {
    session_id: fields.conversation_id,
    cwd: typeof place === 'string' ? place.replace(/^\/(?=[a-z]:)/i, '') : undefined,
    // A follow-up would start the agent again after the person has stopped it.
    stop_hook_active: Number(fields.loop_count) > 0 || fields.status !== 'completed',
  };
}
