// The baseline: the least that any check of a vault has to do.
const { readdirSync, readFileSync } = process.getBuiltinModule('node:fs');

function walkAndRead(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) walkAndRead(`${folder}/${entry.name}`);
    else if (entry.name.endsWith('.md')) readFileSync(`${folder}/${entry.name}`, 'utf8');
  }
}

walkAndRead(process.argv[2]);
