import { control } from './control';
import { files } from './files';
import { health } from './health';
import { input } from './input';
import { jobs } from './jobs';
import { notes } from './notes';
import { records } from './records';

export const en = { control, files, health, input, jobs, notes, records };
