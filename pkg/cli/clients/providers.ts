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

/** Names the provider behind a base URL. The URL itself is never shown, since any part of it may hold an API key. */
export function providerAt(url: unknown): string | undefined {
  if (typeof url !== 'string' || url === '') return undefined;
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  return Object.entries(PROVIDERS).find(([, pattern]) => pattern.test(host))?.[0] ?? 'custom';
}
