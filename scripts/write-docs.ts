import { writeFileSync } from 'node:fs';
import { referencePages } from './reference';

void referencePages().then((pages) => {
  for (const [path, text] of Object.entries(pages)) writeFileSync(path, text);
});
