import type { Codec } from '../../src/core/vault/ports';

// These modules take some milliseconds to load, and most commands need neither.
const crypto = () => process.getBuiltinModule('node:crypto');
const zlib = () => process.getBuiltinModule('node:zlib');

export const nodeCodec: Codec = {
  hash: async (bytes) => crypto().hash('sha256', bytes).slice(0, 16),
  gzip: async (bytes, level) => zlib().gzipSync(bytes, { level, chunkSize: 2 ** 18 }),
  gunzip: async (bytes) => zlib().gunzipSync(bytes, { chunkSize: 2 ** 18 }),
};
