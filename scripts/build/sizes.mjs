/** What a bundle is made of, by package and by folder of the source, as lines of kilobytes. */
export function sizesOf({ outputs }) {
  const bytes = new Map();
  for (const [path, { bytesInOutput }] of Object.values(outputs).flatMap(({ inputs }) =>
    Object.entries(inputs),
  )) {
    const isPackage = path.startsWith('node_modules/');
    const part = /^(?:node_modules\/(?:@[^/]+\/)?[^/]+|src\/(?:(?:core|locales)\/)?[^/]+(?=\/))/.exec(
      path,
    )?.[0];
    for (const key of [isPackage ? 'all packages' : 'all source', part ?? 'other source'])
      bytes.set(key, (bytes.get(key) ?? 0) + bytesInOutput);
  }
  return [...bytes]
    .sort(([, a], [, b]) => b - a)
    .map(([part, size]) => `${(size / 1000).toFixed(1).padStart(7)} KB  ${part}\n`)
    .join('');
}
