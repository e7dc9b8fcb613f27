// The baseline: the least that it takes to see whether a vault has changed.
const { readdirSync, statSync } = process.getBuiltinModule('node:fs');

function listAndStat(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) listAndStat(`${folder}/${entry.name}`);
    else statSync(`${folder}/${entry.name}`);
  }
}

listAndStat(process.argv[2]);
