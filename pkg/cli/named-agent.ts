/** By `--agent`, else by the environment. */
export function namedAgent(option: string | undefined): string | undefined {
  return option?.trim() || process.env.SIGNOFF_AGENT?.trim() || undefined;
}
