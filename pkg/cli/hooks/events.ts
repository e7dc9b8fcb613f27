/** The clients that `signoff hook` answers. Public. */
export const HOOK_CLIENTS = ['claude', 'codex', 'gemini', 'hermes'] as const;
export type HookClient = (typeof HOOK_CLIENTS)[number];

/** When a hook runs: as work begins, around a file tool, and when the agent means to end its turn. */
export type Moment = 'start' | 'before' | 'after' | 'stop';

export interface HookEvent {
  /** As the client calls it, both in its config and on standard input. */
  readonly name: string;
  readonly moment: Moment;
  /** The client's file tools, in its own matcher syntax. Only events about a tool have one. */
  readonly matcher?: string;
}

/** Longer than the wait for the vault's lock. Gemini CLI counts in milliseconds, the others in seconds. */
export const HOOK_TIMEOUT_SECONDS = 90;

const CLAUDE_TOOLS = 'Write|Edit|MultiEdit|NotebookEdit';
const CODEX_TOOLS = 'apply_patch';
/** Anchored, since Gemini CLI would also find these names inside those of MCP tools. */
const GEMINI_TOOLS = '^(write_file|replace)$';
const HERMES_TOOLS = 'write_file|patch';

/** What an installer registers, each with the same command: `signoff hook CLIENT --vault DIR --agent NAME`. */
export const HOOK_EVENTS: Readonly<Record<HookClient, readonly HookEvent[]>> = {
  claude: [
    { name: 'SessionStart', moment: 'start' },
    { name: 'PreToolUse', moment: 'before', matcher: CLAUDE_TOOLS },
    { name: 'PostToolUse', moment: 'after', matcher: CLAUDE_TOOLS },
    { name: 'Stop', moment: 'stop' },
  ],
  codex: [
    { name: 'SessionStart', moment: 'start' },
    { name: 'PreToolUse', moment: 'before', matcher: CODEX_TOOLS },
    { name: 'PostToolUse', moment: 'after', matcher: CODEX_TOOLS },
    { name: 'Stop', moment: 'stop' },
  ],
  gemini: [
    { name: 'SessionStart', moment: 'start' },
    { name: 'BeforeTool', moment: 'before', matcher: GEMINI_TOOLS },
    { name: 'AfterTool', moment: 'after', matcher: GEMINI_TOOLS },
    { name: 'AfterAgent', moment: 'stop' },
  ],
  hermes: [
    // Hermes ignores what `on_session_start` answers. This one fires before every turn.
    { name: 'pre_llm_call', moment: 'start' },
    { name: 'pre_tool_call', moment: 'before', matcher: HERMES_TOOLS },
    { name: 'post_tool_call', moment: 'after', matcher: HERMES_TOOLS },
    // Fires only in a turn that used a file tool.
    { name: 'pre_verify', moment: 'stop' },
  ],
};
