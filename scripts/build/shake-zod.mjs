import { readFile } from 'node:fs/promises';

/**
 * An esbuild plugin that lets zod's unused helpers be dropped. `z.catch` reaches one of them as `core.util.x`, and
 * esbuild keeps the whole of a namespace that is used through another. The same file imports it as `util` too.
 */
export const shakeZod = {
  name: 'shake-zod',
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]zod[\\/]v4[\\/]mini[\\/]schemas\.js$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!source.includes('import * as util from "../core/util.js"')) return undefined;
      return { contents: source.replaceAll('core.util.', 'util.') };
    });
  },
};
