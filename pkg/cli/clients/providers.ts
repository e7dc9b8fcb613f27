const PROVIDERS = {
  anthropic: /anthropic\.com$/,
  openai: /openai\.com$/,
  google: /googleapis\.com$/,
  deepseek: /deepseek\.com$/,
  moonshot: /(?:moonshot\.(?:cn|ai)|kimi\.com)$/,
  zhipu: /(?:bigmodel\.cn|\.z\.ai)$/,
  minimax: /minimaxi?\.(?:com|io)$/,
  alibaba: /aliyuncs\.com$/,
  volcengine: /volces\.com$/,
  siliconflow: /siliconflow\.(?:cn|com)$/,
  openrouter: /openrouter\.ai$/,
  local: /^(?:localhost|127\.0\.0\.1|\[::1\])$/,
};

/** A name of ours for a base URL. Any part of the URL itself may be a key, even its host. */
export function providerAt(url: unknown): string | undefined {
  if (typeof url !== 'string' || url === '') return undefined;
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  return Object.entries(PROVIDERS).find(([, pattern]) => pattern.test(host))?.[0] ?? 'custom';
}
